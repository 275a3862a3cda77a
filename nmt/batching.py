"""Batches of similar length, in an order that depends only on the seed and the epoch."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

from data_prep.corpora.mixing import draw

# Sorting within pools of this many batches leaves little padding, and still mixes the batches anew each epoch.
POOL_BATCHES = 50


@dataclass(frozen=True)
class Examples:
    """Training examples, by index. `collate` turns indices into the keyword arguments of a network's `forward`."""

    lengths: NDArray[np.integer]
    collate: Callable[[NDArray[np.int64]], dict[str, Tensor]]
    repeats: NDArray[np.floating] | None = None  # how often an epoch draws each example, on average; once if None

    def epoch_size(self) -> int:
        return len(self.lengths) if self.repeats is None else round(float(self.repeats.sum()))

    def batches(self, batch_size: int, seed: int, epoch: int) -> list[NDArray[np.int64]]:
        random = np.random.default_rng([seed, epoch])
        order = random.permutation(np.arange(len(self.lengths)) if self.repeats is None else draw(self.repeats, random))
        for start in range(0, len(order), POOL_BATCHES * batch_size):
            pool = order[start : start + POOL_BATCHES * batch_size]
            pool[:] = pool[np.argsort(self.lengths[pool], kind="stable")]
        batches = np.split(order, range(batch_size, len(order), batch_size))
        return [batches[index] for index in random.permutation(len(batches))]


def by_length(lengths: ArrayLike, batch_size: int, most_cells: float = np.inf) -> Iterator[list[int]]:
    """For generation: all indices, in batches of similar length. Once padded, a batch has at most `most_cells`."""
    order, ordered = np.argsort(lengths, kind="stable"), np.sort(lengths)
    start = 0
    while start < len(order):
        window = ordered[start : start + batch_size]
        rows = max(1, int(np.sum(window * np.arange(1, len(window) + 1) <= most_cells)))
        yield order[start : start + rows].tolist()
        start += rows


def pad(rows: Sequence[ArrayLike], value: int = 0) -> Tensor:
    """Rows of different lengths as one [rows, longest, ...] tensor."""
    arrays = [np.asarray(row) for row in rows]
    longest = max(arrays, key=len)
    padded = np.full((len(arrays), *longest.shape), value, dtype=longest.dtype)
    for target, array in zip(padded, arrays, strict=True):
        target[: len(array)] = array
    return torch.from_numpy(padded)
