"""The distinct prefixes of a batch's sequences, as a tree. A recurrence has the same state after the same prefix."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]


class Prefixes(NamedTuple):
    """They are numbered by length and then by parent, from the empty one."""

    tokens: Indices  # each one's last
    parents: Indices  # each one without that token, by its place among those of that length
    ends: list[int]  # how many there are up to each length
    places: Indices  # [batch, length]: the one that ends there, and for padding the empty one


def find_prefixes(tokens: Indices, lengths: Indices) -> Prefixes:
    """`tokens` is [batch, length], and may have anything beyond a row's length."""
    is_real = np.arange(tokens.shape[1]) < lengths[:, None]
    order = np.lexsort(np.where(is_real, tokens, -1).T[::-1])
    ordered, is_real = tokens[order].T, is_real[order].T
    differs = np.ones_like(is_real)
    differs[:, 1:] = (ordered[:, 1:] != ordered[:, :-1]) | ~is_real[:, :-1]
    is_new = np.logical_or.accumulate(differs) & is_real
    numbers = is_new.cumsum().reshape(is_new.shape)
    parents = np.concatenate([np.zeros_like(numbers[:1]), is_new[:-1].cumsum(1) - 1])
    ends = [1, *(numbers[: lengths.max(), -1] + 1).tolist()]
    places = (numbers * is_real).T[order.argsort()]
    return Prefixes(np.append(0, ordered[is_new]), np.append(0, parents[is_new]), ends, places)


def find_suffixes(tokens: Indices, lengths: Indices) -> Prefixes:
    """The prefixes of the sequences read backwards. A place has the one that ends at that token."""
    mirrored = np.arange(len(tokens))[:, None], lengths[:, None] - 1 - np.arange(tokens.shape[1])
    found = find_prefixes(tokens[mirrored], lengths)
    return found._replace(places=found.places[mirrored])
