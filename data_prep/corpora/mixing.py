"""Balance languages by how often examples are drawn, not by copying rows (Mathur et al., section 6.2)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def oversampling_repeats(languages: ArrayLike, copied: ArrayLike) -> NDArray[np.float64]:
    """How often an epoch draws each example, so that every language has as many as the largest.

    Copied monolingual lines are drawn once and count for no language: they must not crowd out its real titles.
    """
    parallel = ~np.asarray(copied, dtype=bool)
    _, groups, sizes = np.unique(np.asarray(languages)[parallel], return_inverse=True, return_counts=True)
    repeats = np.ones(len(parallel))
    repeats[parallel] = sizes.max(initial=0) / sizes[groups]
    return repeats


def draw(repeats: NDArray[np.floating], random: np.random.Generator) -> NDArray[np.int64]:
    """One epoch's indices, by systematic sampling: each comes its number of times, rounded up or down."""
    ends = np.cumsum(repeats)
    size = round(float(repeats.sum()))
    return np.searchsorted(ends, (np.arange(size) + random.random()) * ends[-1] / size).astype(np.int64)
