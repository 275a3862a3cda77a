"""The thesis's measure: sentence BLEU of order 2 with smoothing 4 (Chen and Cherry 2014), from 0 to 1."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise

_RUN = re.compile(r"[^\W_]+")


def scoring_words(text: str) -> list[str]:
    """Runs of letters and digits: the measure is blind to case and punctuation."""
    return _RUN.findall(text.casefold())


class Reference:
    """A text's n-grams, kept so that many hypotheses can be scored against it."""

    __slots__ = ("bigrams", "length", "unigrams")

    def __init__(self, words: Sequence[str]) -> None:
        self.length = len(words)
        self.unigrams: set[Hashable] = set(words)
        self.bigrams: set[Hashable] = set(pairwise(words))
        if len(self.unigrams) < self.length:
            self.unigrams.update(_repeats(words))
            self.bigrams.update(_repeats(pairwise(words)))

    def bleu2(self, words: Sequence[str]) -> float:
        return self.bleu2_of(Reference(words))

    def bleu2_of(self, hypothesis: "Reference") -> float:
        length, matches = hypothesis.length, len(self.unigrams & hypothesis.unigrams)
        if not matches:
            return 0.0
        precision = matches / length
        if length > 1:
            # Smoothing 4 puts ln(length) / (2 K), with K = 5, in place of a zero count.
            pairs = len(self.bigrams & hypothesis.bigrams) or math.log(length) / 10
            precision = math.sqrt(precision * pairs / (length - 1))
        return precision * math.exp(1 - self.length / length) if length < self.length else precision


def title_bleu2(title: str, references: Iterable[str]) -> float:
    """BLEU-2 against the nearest of the references."""
    words = scoring_words(title)
    return max(Reference(scoring_words(reference)).bleu2(words) for reference in references)


def _repeats(items: Iterable[Hashable]) -> list[Hashable]:
    """Each further occurrence as an item of its own, so that two sets intersect in the clipped matches."""
    return [(item, number) for item, count in Counter(items).items() for number in range(1, count)]
