"""A decoder's states are rows, several to a source: a title's places in training, and the live beams in a search.

Layers work on the rows. Only a product with a source's own tensor needs them side by side.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor


@dataclass
class Layout:
    """The rows have places in a grid of [sources, width]. With none given, they fill it."""

    count: int  # of sources
    width: int
    device: torch.device
    places: NDArray[np.int64] | None = None

    @classmethod
    def of(cls, present: Tensor) -> Self:
        """A row for each true cell of a [sources, width] mask."""
        return cls(len(present), present.size(1), present.device, np.flatnonzero(present.cpu().numpy()))

    @cached_property
    def sources(self) -> Tensor:
        """Each row's source."""
        places = np.arange(self.count * self.width) if self.places is None else self.places
        return self._tensor(places // self.width)

    @cached_property
    def _places(self) -> Tensor:
        return self._tensor(self.places)

    @cached_property
    def _rows(self) -> Tensor:
        rows = np.zeros(self.count * self.width, np.int64)  # any row will do for an empty place
        rows[self.places] = np.arange(len(self._places))
        return self._tensor(rows)

    def _tensor(self, indices: NDArray[np.int64] | None) -> Tensor:
        return torch.as_tensor(indices, device=self.device)

    def spread(self, rows: Tensor) -> Tensor:
        """[rows, ...] as [sources, width, ...]"""
        cells = rows if self.places is None else rows.index_select(0, self._rows)
        return cells.view(self.count, self.width, *rows.shape[1:])

    def collect(self, grid: Tensor) -> Tensor:
        """The inverse of `spread`."""
        cells = grid.flatten(0, 1)
        return cells if self.places is None else cells.index_select(0, self._places)

    def times(self, rows: Tensor, matrices: Tensor) -> Tensor:
        """Each row times its source's matrix."""
        return self.collect(self.spread(rows).bmm(matrices))

    def own(self, table: Tensor, indices: Tensor | None = None) -> Tensor:
        """For each row its source's entry of a [sources, ...] table, or of that the one at the row's index."""
        if indices is None:
            return table.index_select(0, self.sources)
        return table.flatten(0, 1).index_select(0, indices.add(self.sources, alpha=table.size(1)))
