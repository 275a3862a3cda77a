"""Confidence intervals and paired significance, by the bootstrap (Koehn 2004)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Score = Callable[[Array], Array]  # summed statistics (samples, statistics) -> scores (samples,)

RESAMPLES = 1000
LEVEL = 0.05
# Beyond this many records, random blocks of them are drawn: the variance is the same, and the time stays flat.
MOST_BLOCKS = 4000
SEED = 12345


@dataclass(frozen=True)
class Estimate:
    """A score, and the same score on each resample. Subtract two from the same records to compare them in pairs."""

    value: float
    resampled: Array
    records: int

    @property
    def interval(self) -> tuple[float, float]:
        """The middle 95% of the resamples on which the score is defined."""
        ordered = np.sort(self.resampled[np.isfinite(self.resampled)])
        tail = int(len(ordered) * LEVEL / 2)
        return float(ordered[tail]), float(ordered[-1 - tail])

    @property
    def p_value(self) -> float:
        """For a difference: how often chance alone gives one so large, in either direction. 1 for equal scores."""
        shifts = np.abs(self.resampled[np.isfinite(self.resampled)] - self.value)
        share = (1 + int((shifts >= abs(self.value) - 1e-12).sum())) / (1 + len(shifts))
        # A handful of records hardly varies when resampled, yet may all favour one system by chance.
        return max(share, 0.5 ** (self.records - 1))

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.resampled - other.resampled, max(self.records, other.records))


def estimate(statistics: Array, score: Score) -> Estimate:
    """Bootstrap a score that is computed from the sum of its records' statistics, shaped (records, statistics).

    The draws depend on the number of records alone, so systems scored on the same records are paired.
    """
    records = int(statistics.any(axis=1).sum())
    if len(statistics) > MOST_BLOCKS:
        shuffled = statistics[np.random.default_rng(SEED).permutation(len(statistics))]
        statistics = np.add.reduceat(shuffled, np.arange(MOST_BLOCKS) * len(shuffled) // MOST_BLOCKS)
    totals = np.vstack([statistics.sum(axis=0), _draws(len(statistics)) @ statistics])
    scores = score(totals)
    return Estimate(float(scores[0]), scores[1:], records)


def estimate_mean(values: Sequence[float] | Array) -> Estimate:
    """The mean of one score for each record, such as sentence BLEU-2."""
    return estimate(np.column_stack([values, np.ones(len(values))]), ratio)


def ratio(totals: Array) -> Array:
    """The first statistic over the second; not a number where that is 0."""
    with np.errstate(invalid="ignore"):
        return totals[:, 0] / totals[:, 1]


@lru_cache(maxsize=1)
def _draws(size: int) -> Array:
    """How often each resample holds each record: (resamples, records)."""
    picks = np.random.default_rng(SEED).integers(size, size=(RESAMPLES, size))
    return np.array([np.bincount(row, minlength=size) for row in picks], dtype=np.float64)
