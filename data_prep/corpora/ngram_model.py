"""The one n-gram language model: interpolated Kneser-Ney."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Self

# No token holds a space, so these cannot clash with text.
START, END = " <s>", " </s>"
DISCOUNT = 0.75

Gram = tuple[str, ...]


class NgramModel:
    def __init__(self, order: int, longest_counts: Counter[Gram]) -> None:
        self.order = order
        self.start: Gram = (START,) * (order - 1)
        self._longest_counts = longest_counts
        # A shorter n-gram counts the different words that it follows, not its occurrences.
        self._counts = dict(longest_counts)
        level: Iterable[Gram] = longest_counts
        for _ in range(order - 1):
            level = shorter = Counter(gram[1:] for gram in level)
            self._counts |= shorter
        self._totals: Counter[Gram] = Counter()
        self._kinds: Counter[Gram] = Counter()
        for gram, count in self._counts.items():
            self._totals[gram[:-1]] += count
            self._kinds[gram[:-1]] += 1
        self.log_probability = lru_cache(maxsize=1 << 18)(self._log_probability)

    @classmethod
    def learn(cls, sentences: Iterable[Sequence[str]], order: int = 3) -> Self:
        counts: Counter[Gram] = Counter()
        for sentence in sentences:
            padded = (*[START] * (order - 1), *sentence, END)
            counts.update(padded[index : index + order] for index in range(len(sentence) + 1))
        return cls(order, counts)

    def _log_probability(self, context: Gram, token: str) -> float:
        probability = 1 / (self._kinds[()] + 1)  # all unknown tokens are one more word
        for start in range(len(context), -1, -1):
            history = context[start:]
            if not (total := self._totals.get(history)):
                break
            discounted = max(self._counts.get((*history, token), 0) - DISCOUNT, 0)
            probability = (discounted + DISCOUNT * self._kinds[history] * probability) / total
        return math.log(probability)

    def extend(self, context: Gram, tokens: Iterable[str]) -> tuple[float, Gram]:
        """The log-probability of tokens after a context, and the context after them."""
        total = 0.0
        for token in tokens:
            total += self.log_probability(context, token)
            context = (*context, token)[1:]
        return total, context

    def perplexity(self, sentence: Sequence[str]) -> float:
        return math.exp(-self.extend(self.start, (*sentence, END))[0] / (len(sentence) + 1))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps({"order": self.order, "counts": list(self._longest_counts.items())}))

    @classmethod
    def load(cls, path: Path) -> Self:
        stored = json.loads(path.read_bytes())
        return cls(stored["order"], Counter({tuple(gram): count for gram, count in stored["counts"]}))
