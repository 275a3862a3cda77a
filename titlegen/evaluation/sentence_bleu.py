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
    """A reference's counts, kept so that many hypotheses can be scored against it."""

    def __init__(self, words: Sequence[str]) -> None:
        self.length = len(words)
        self.unigrams: dict[Hashable, int] = dict(Counter(words))
        self.bigrams: dict[Hashable, int] = dict(Counter(pairwise(words)))

    def bleu2(self, words: Sequence[str]) -> float:
        length = len(words)
        matches = _clipped_matches(words, self.unigrams)
        if not matches:
            return 0.0
        precision = matches / length
        if length > 1:
            # Smoothing 4 puts ln(length) / (2 K), with K = 5, in place of a zero count.
            pairs = _clipped_matches(pairwise(words), self.bigrams) or math.log(length) / 10
            precision = math.sqrt(precision * pairs / (length - 1))
        return precision * min(1.0, math.exp(1 - self.length / length))


def title_bleu2(title: str, references: Iterable[str]) -> float:
    """BLEU-2 against the nearest of the references."""
    words = scoring_words(title)
    return max(Reference(scoring_words(reference)).bleu2(words) for reference in references)


def _clipped_matches(items: Iterable[Hashable], available: dict[Hashable, int]) -> int:
    left, matches = available.copy(), 0
    for item in items:
        if left.get(item):
            left[item] -= 1
            matches += 1
    return matches
