"""What the listings say of each candidate and each pair of them, counted for a whole batch at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from titlegen.listings.fusion.candidates import OCCURRENCE_BITS
from titlegen.listings.fusion.forms import Trait

SINGLE_FEATURES = 2 * OCCURRENCE_BITS + 18
PAIR_FEATURES = 7
NEARNESS = 0.6  # what is left of a skip-bigram's count for each atom skipped

Indices = NDArray[np.int64]
Floats = NDArray[np.float32]

_NEAR = (NEARNESS ** np.arange(31)).astype(np.float32)
_FLAGS = (np.arange(1 << OCCURRENCE_BITS)[:, None] >> np.arange(OCCURRENCE_BITS) & 1).astype(np.float32)


class Evidence(NamedTuple):
    share: Floats  # [sets, candidates]: of the listings' votes; 0 for padding
    singles: Floats  # [sets, candidates, SINGLE_FEATURES]
    pairs: Floats  # [sets, PAIR_FEATURES, first, second]


# The pair features that also serve as marks, where they are not 0.
ADJACENT, TOGETHER, OVERLAPPING = 0, 5, 6


class _Occurrences:
    """Those of all the sets. Candidates, listings and positions are numbered through the batch."""

    def __init__(self, rows: Sequence[bytes], listings: Floats, count: int) -> None:
        table = np.frombuffer(b"".join(rows), np.int16).reshape(-1, 5)
        sets = np.repeat(np.arange(len(rows)), [len(row) // table[0].nbytes for row in rows])
        self.column, listing, start, end, self.bits = table.T.astype(np.int64)
        self.count, self.cells = count, len(rows) * count
        self.candidate, self.listing = sets * count + self.column, sets * listings.shape[1] + listing
        ends, weights, foreign = np.moveaxis(listings, 2, 0)
        self.sellers = weights.sum(1, keepdims=True)
        self.votes = weights / self.sellers  # [sets, listings]
        self.vote, self.foreign = self.votes.ravel()[self.listing], foreign.ravel()[self.listing]
        origins = (int(end.max()) + 1) * np.arange(len(rows))[:, None]
        closings = ends.astype(np.int64) + origins
        self.openings = np.concatenate([origins, closings[:, :-1]], 1).ravel() + 1
        self.closings = closings.ravel()
        self.start, self.end = start + origins[sets, 0], end + origins[sets, 0]


def count_evidence(occurrences: Sequence[bytes], listings: Floats, traits: Indices) -> Evidence:
    """`listings` is [sets, listings, (end, weight, foreign)], and `traits` [sets, candidates]."""
    sets, count = traits.shape
    found = _Occurrences(occurrences, listings, count)
    holders = np.zeros((sets, count, listings.shape[1]), np.float32)
    holders.reshape(found.cells, -1)[found.candidate, found.listing % listings.shape[1]] = 1
    together = (holders * found.votes[:, None]) @ holders.transpose(0, 2, 1)
    share = together.diagonal(axis1=1, axis2=2).copy()
    return Evidence(share, _singles(found, share, traits), _pairs(found, share, together))


def _pairs(found: _Occurrences, share: Floats, together: Floats) -> Floats:
    sets, count = share.shape
    # A candidate counts once at a place, however many of its forms begin or end there.
    starts, seconds = np.divmod(_distinct(found.start * count + found.column), count)
    order = _firsts(found.end * count + found.column)
    ends, firsts = found.end[order], found.candidate[order]
    # The boundary ends where the next listing opens. After a set's last listing, that is none of its own.
    listing = found.listing[order]
    listing = np.minimum(listing + (ends > found.closings[listing]), len(found.closings) - 1)
    votes = found.votes.ravel()[listing] * (found.openings[listing] <= ends)
    low = starts.searchsorted(ends)
    first, second = _ranges(low, np.where(votes > 0, starts.searchsorted(found.closings[listing], "right"), low))
    skipped, votes, one, other = starts[second] - ends[first], votes[first], firsts[first], seconds[second]
    own, column = (firsts // count)[first], found.column[order][first]
    pairs = np.zeros((sets, PAIR_FEATURES, count, count), np.float32)
    scale = 1 / np.maximum(share.ravel(), 1e-3)
    forward, backward = (own * pairs[0].size + cell for cell in (column * count + other, other * count + column))
    touching = np.flatnonzero(skipped == 0)
    counted = (
        (forward[touching], votes[touching] * scale[one[touching]]),
        (backward[touching], votes[touching] * scale[(one - column + other)[touching]]),
        (forward, votes * scale[one] * _NEAR.take(skipped, mode="clip")),
        (forward, votes),
        (backward, votes),
    )
    for plane, (cells, weights) in enumerate(counted):
        np.add.at(pairs.ravel()[plane * count * count :], cells, weights)
    np.multiply(together, scale.reshape(sets, count, 1), out=pairs[:, TOGETHER])
    first, second = _ranges(starts.searchsorted(found.start), starts.searchsorted(found.end))
    own, one, other = found.candidate[first] // count, found.column[first], seconds[second]
    pairs[own, OVERLAPPING, one, other] = pairs[own, OVERLAPPING, other, one] = 1
    return np.minimum(pairs, 1, out=pairs)


def _distinct(keys: Indices) -> Indices:
    return keys[_firsts(keys)]


def _firsts(keys: Indices) -> Indices:
    """One place for each distinct key, in the keys' order. They are nearly sorted, which this sort is quick for."""
    order = keys.argsort(kind="stable")
    return order[np.diff(keys[order], prepend=-1) > 0]


def _ranges(low: Indices, high: Indices) -> tuple[Indices, Indices]:
    """Every number of every range: the range's place, and the number."""
    lengths = np.maximum(high - low, 0)
    places = np.repeat(np.arange(len(low)), lengths)
    return places, np.arange(len(places)) + (low + lengths - lengths.cumsum())[places]


def _singles(found: _Occurrences, share: Floats, traits: Indices) -> Floats:
    opening, closing = found.openings[found.listing], found.closings[found.listing]
    offset = np.maximum(found.start - opening, 0).astype(np.float32)
    length, earliness = np.maximum(closing - opening, 1).astype(np.float32), 1 / (1 + offset / 3)
    places = [offset == 0, earliness, offset / length, found.end == closing, (found.end - found.start) / 4]
    places += [4 / (4 + length), found.foreign, np.ones_like(offset)]
    measured = np.concatenate([_FLAGS[found.bits], np.array(places, np.float32).T], 1) * found.vote[:, None]
    zeros = torch.zeros(found.cells, measured.shape[1])  # numpy has no quick way to add up rows
    sums = zeros.index_add_(0, torch.from_numpy(found.candidate), torch.from_numpy(measured)).numpy()
    earliest = np.zeros(found.cells, np.float32)
    np.maximum.at(earliest, found.candidate, earliness)
    sellers, shares = np.maximum(found.sellers, 1).repeat(share.shape[1]), share.ravel()
    marks = [(traits.ravel() & int(trait)) > 0 for trait in (Trait.GOVERNED, Trait.CONTESTED, Trait.DISPUTED)]
    supporters = np.log1p(share * found.sellers).ravel() / 2
    others = [shares, shares > 0.999, shares > 0.501, supporters, earliest, sums[:, 0] > 0, *marks]
    columns = np.array([*others, 1 / sellers, np.log(sellers) / 2], np.float32).T
    means = sums[:, :-1] / np.maximum(sums[:, -1:], 1e-6)
    return np.concatenate([np.minimum(sums[:, :OCCURRENCE_BITS], 1.5), means, columns], 1).reshape(*share.shape, -1)
