"""The discriminative half: estimate each proposal's BLEU-2, so as to choose among them. And the confidence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from titlegen.evaluation.sentence_bleu import Reference, scoring_words, title_bleu2

NEGLIGIBLE = 0.02  # of the best proposal's probability
CERTAIN = 0.7  # a proposal this likely is never overruled, which saves most of the work
PRIOR_WEIGHTS = (0.5, 0.05, 0.0, 0.0)
PRIOR_PAGES = 3.0  # how strongly a small dev set is drawn to the priors
PRIOR_NEAR_MISS = 0.6

Candidate = tuple[str, float]  # a title and its probability


@dataclass
class Rescorer:
    weights: list[float] = field(default_factory=lambda: list(PRIOR_WEIGHTS))
    near_miss: float = PRIOR_NEAR_MISS  # the mean BLEU-2 of a title that is not the reference

    @classmethod
    def learn(cls, pages: Sequence[Sequence[Candidate]], references: Sequence[Sequence[str]]) -> Self:
        """Ridge regression within each page, on pages that the network did not train on."""
        gram = PRIOR_PAGES / 100 * np.eye(len(PRIOR_WEIGHTS))
        moments = gram @ PRIOR_WEIGHTS
        missed, doubt = PRIOR_PAGES * PRIOR_NEAR_MISS, PRIOR_PAGES
        for candidates, titles in zip(pages, references, strict=True):
            rivals = _rivals(candidates)
            scores = np.array([title_bleu2(text, titles) for text, _ in rivals])
            features = np.array(_features(rivals))
            features -= features.mean(axis=0)
            gram += features.T @ features
            moments += features.T @ scores
            missed += scores[0] - rivals[0][1]
            doubt += 1 - rivals[0][1]
        return cls(np.linalg.solve(gram, moments).tolist(), float(np.clip(missed / doubt, 0, 0.95)))

    def rank(self, candidates: Sequence[Candidate]) -> list[int]:
        """The candidates' places, best first. They come likeliest first."""
        rivals = _rivals(candidates)
        scores = [sum(map(float.__mul__, self.weights, row)) for row in _features(rivals)] if len(rivals) > 1 else [0]
        return sorted(range(len(rivals)), key=lambda place: -scores[place]) + list(range(len(rivals), len(candidates)))

    def confidence(self, probability: float) -> float:
        """The expected BLEU-2 of a title that is the reference with this probability."""
        return probability + (1 - probability) * self.near_miss


def _rivals(candidates: Sequence[Candidate]) -> Sequence[Candidate]:
    best = candidates[0][1]
    return candidates[:1] if best >= CERTAIN else [item for item in candidates if item[1] >= NEGLIGIBLE * best]


def _features(candidates: Sequence[Candidate]) -> list[list[float]]:
    """Agreement with the other proposals, in words and in exact spelling, then probability and length."""
    total = sum(probability for _, probability in candidates) or 1.0
    shares = [probability / total for _, probability in candidates]
    columns = []
    for split in (scoring_words, str.split):
        words = [split(text) for text, _ in candidates]
        references = list(map(Reference, words))
        columns.append(
            [sum(share * other.bleu2(own) for share, other in zip(shares, references, strict=True)) for own in words]
        )
    columns.append([math.log(share + 1e-6) / 4 for share in shares])
    columns.append([math.log(len(text)) for text, _ in candidates])
    return list(map(list, zip(*columns, strict=True)))
