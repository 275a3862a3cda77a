"""What the listings say of each candidate and each pair of them, counted for a whole batch at once."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from titlegen.listings.fusion.forms import Trait
from titlegen.listings.fusion.occurrences import OCCURRENCE_BITS

SINGLE_FEATURES = 2 * OCCURRENCE_BITS + 18
PAIR_FEATURES = 7
# How a candidate stands to another in the listings.
JUST_BEFORE, JUST_AFTER, NEAR_BEFORE, BEFORE, AFTER, TOGETHER, OVERLAPPING = range(PAIR_FEATURES)
NEARNESS = 0.6  # what is left of a skip-bigram's count for each atom skipped

Indices = NDArray[np.int64]
Floats = NDArray[np.float32]

_NEAR = (NEARNESS ** np.arange(31)).astype(np.float32)
_FLAGS = (np.arange(1 << OCCURRENCE_BITS)[:, None] >> np.arange(OCCURRENCE_BITS) & 1).astype(np.float32)


class Evidence(NamedTuple):
    share: Floats  # [sets, candidates]: of the listings' votes; 0 for padding
    singles: Floats  # [sets, candidates, SINGLE_FEATURES]
    pairs: Floats  # [sets, PAIR_FEATURES, first, second]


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

    def distinct(self, positions: Indices) -> Indices:
        """One occurrence for each candidate at each of these positions, in their order."""
        keys = positions * self.count + self.column
        order = keys.argsort(kind="stable")  # which is quick for keys that are nearly sorted
        return order[np.diff(keys[order], prepend=-1) > 0]

    def in_order(self) -> tuple[Indices, Indices, Floats]:
        """Each two occurrences of which the first ends before the second starts, with their listing's vote."""
        firsts, seconds = self.distinct(self.end), self.distinct(self.start)
        ends, starts, listing = self.end[firsts], self.start[seconds], self.listing[firsts]
        # The boundary ends where the next listing opens, and so counts for that one if its set has one.
        listing = np.minimum(listing + (ends > self.closings[listing]), len(self.closings) - 1)
        last = np.where(self.openings[listing] <= ends, self.closings[listing], 0)
        first, second = _ranges(starts.searchsorted(ends), starts.searchsorted(last, "right"))
        return firsts[first], seconds[second], self.votes.ravel()[listing][first]

    def overlapping(self) -> tuple[Indices, Indices]:
        """Each two occurrences of which the second starts within the first."""
        seconds = self.distinct(self.start)
        first, second = _ranges(*self.start[seconds].searchsorted([self.start, self.end]))
        return first, seconds[second]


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
    pairs = np.zeros((sets, PAIR_FEATURES, count, count), np.float32)
    rows = found.candidate // count * pairs[0].size + found.column * count  # where each one's row begins

    def add(feature: int, first: Indices, second: Indices, weights: Floats | np.float32) -> None:
        np.add.at(pairs.ravel()[feature * count * count :], rows[first] + found.column[second], weights)

    scale = 1 / np.maximum(share, 1e-3)  # some features are shares of the first one's votes
    scales = scale.ravel()[found.candidate]
    first, second, votes = found.in_order()
    skipped = found.start[second] - found.end[first]
    add(NEAR_BEFORE, first, second, votes * scales[first] * _NEAR.take(skipped, mode="clip"))
    add(BEFORE, first, second, votes)
    add(AFTER, second, first, votes)
    touching = np.flatnonzero(skipped == 0)
    first, second, votes = first[touching], second[touching], votes[touching]
    add(JUST_BEFORE, first, second, votes * scales[first])
    add(JUST_AFTER, second, first, votes * scales[second])
    for first, second in permutations(found.overlapping()):
        add(OVERLAPPING, first, second, np.float32(1))
    np.multiply(together, scale[:, :, None], out=pairs[:, TOGETHER])
    return np.minimum(pairs, 1, out=pairs)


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
