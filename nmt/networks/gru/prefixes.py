"""The distinct prefixes of a batch's sequences, as a tree. A recurrence has the same state after the same prefix."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nmt.hardware import rounded_up

Indices = NDArray[np.int64]


class Prefixes(NamedTuple):
    """They are in the order of their length, and numbered from 1. Those of a length have spare ones after them."""

    tokens: Indices  # each one's last
    parents: Indices  # each one without that token, by its place among those of that length
    counts: list[int]  # how many there are of each length, rounded up
    places: Indices  # [batch, length]: the number of the one that ends there, and 0 for padding


def find_prefixes(tokens: Indices, lengths: Indices) -> Prefixes:
    """`tokens` is [batch, length], and may have anything beyond a row's length."""
    is_real = np.arange(tokens.shape[1]) < lengths[:, None]
    order = np.lexsort(np.where(is_real, tokens, -1).T[::-1])
    ordered, is_real = tokens[order].T, is_real[order].T  # [length, batch], with equal prefixes side by side
    differs = np.ones_like(is_real)
    differs[:, 1:] = (ordered[:, 1:] != ordered[:, :-1]) | ~is_real[:, :-1]
    is_new = np.logical_or.accumulate(differs) & is_real
    ranks = is_new.cumsum(1) - 1
    counts = [rounded_up(count) for count in is_new.sum(1).tolist()]
    numbers = ranks + np.cumsum([0, *counts[:-1]])[:, None]
    last_tokens, parents = np.zeros((2, sum(counts)), np.int64)
    last_tokens[numbers[is_new]] = ordered[is_new]
    parents[numbers[1:][is_new[1:]]] = ranks[:-1][is_new[1:]]
    return Prefixes(last_tokens, parents, counts[: lengths.max()], ((numbers + 1) * is_real).T[order.argsort()])


def find_suffixes(tokens: Indices, lengths: Indices) -> Prefixes:
    """The prefixes of the sequences read backwards. A place has the one that ends at that token."""
    mirrored = np.arange(len(tokens))[:, None], lengths[:, None] - 1 - np.arange(tokens.shape[1])
    found = find_prefixes(tokens[mirrored], lengths)
    return found._replace(places=found.places[mirrored])
