"""What the listings say of each candidate, and of each pair of them, counted for a batch of sets at once."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from titlegen.listings.fusion.forms import BITS, SUMMED_BITS

Array = NDArray[Any]

SINGLE_FEATURES, PAIR_FEATURES = 34, 7
# How a candidate stands to another in the listings.
JUST_BEFORE, JUST_AFTER, NEAR_BEFORE, BEFORE, AFTER, TOGETHER, OVERLAPPING = range(PAIR_FEATURES)
NEARNESS = 0.6  # what is left of a skip-bigram's count for each atom skipped

_NEAR = (NEARNESS ** np.arange(31)).astype(np.float32)


class Evidence:
    def __init__(self, occurrences: Array, owners: Array, listings: Array, count: int) -> None:
        """From all sets' occurrences, the set of each, [sets, listings, (weight, is foreign)], and the padded size."""
        lines = owners * listings.shape[1] + occurrences[:, 1]
        order = np.argsort((lines << 16) + occurrences[:, 2], kind="stable")  # by listing, and then by start
        owners, lines = owners[order], lines[order]
        self.candidate, self.listing, self.start, self.end, self.bits = occurrences[order].T.copy()
        self.cell = owners * count + self.candidate  # each occurrence's place in a table of [sets, candidates]
        self.closing = lines.searchsorted(lines, "right") - 1  # the boundary that ends its listing
        self.sellers = listings[:, :, 0].sum(1, keepdims=True)
        votes = listings[:, :, 0] / self.sellers
        self.vote, self.is_foreign = votes[owners, self.listing], listings[owners, self.listing, 1]
        holders = np.zeros((*votes.shape, count), np.float32)
        holders[owners, self.listing, self.candidate] = 1
        self.share = (votes[:, None] @ holders)[:, 0]  # [sets, candidates], of the votes; 0 for padding
        self.together = holders.swapaxes(1, 2) @ (holders * votes[:, :, None])

    def pairs(self) -> Array:
        """[sets, PAIR_FEATURES, first, second]"""
        pairs, row = np.zeros((PAIR_FEATURES, *self.together.shape), np.float32), self.cell * self.share.shape[1]
        later = self.closing - np.arange(len(row))  # each occurrence is paired with those after it in its listing
        second = np.arange(later.sum()) + (self.closing + 1 - later.cumsum()).repeat(later)
        places, skipped = row.repeat(later) + self.candidate[second], self.start[second] - self.end.repeat(later)
        votes = self.vote.repeat(later) * (skipped >= 0)
        np.add.at(pairs[BEFORE].ravel(), places, votes)
        np.add.at(pairs[NEAR_BEFORE].ravel(), places, votes * _NEAR.take(skipped, mode="clip"))
        np.add.at(pairs[JUST_BEFORE].ravel(), places, votes * (skipped == 0))
        pairs[OVERLAPPING].put(np.append(places[skipped < 0], row + self.candidate), 1)
        pairs[OVERLAPPING] += pairs[OVERLAPPING].swapaxes(1, 2)
        pairs[JUST_AFTER], pairs[AFTER] = pairs[JUST_BEFORE].swapaxes(1, 2), pairs[BEFORE].swapaxes(1, 2)
        scale = 1 / np.maximum(self.share, 1e-9)[:, :, None]  # these are shares of the first one's votes
        pairs[: NEAR_BEFORE + 1] *= scale
        pairs[TOGETHER] = self.together * scale
        return np.minimum(pairs.swapaxes(0, 1), 1, order="C")

    def singles(self) -> tuple[Array, Array]:
        """[sets, candidates, SINGLE_FEATURES], and [sets, (is contested, vital, tied left, tied right), candidates]"""
        start, end, share = self.start, self.end, self.share
        offset, length = np.maximum(start, 0), np.maximum(start[self.closing], 1)
        earliness, earliest = (1 / (1 + offset / 3)).astype(np.float32), np.zeros_like(share)
        np.maximum.at(earliest.ravel(), self.cell, earliness)
        place = offset == 0, earliness, offset / length, end == length, (end - start) / 4, 4 / (4 + length)
        bits = self.bits >> np.arange(BITS)[:, None] & 1
        values = np.array([*bits, *place, self.is_foreign, np.ones_like(start)], np.float32)
        values *= self.vote * ((start >= 0) | (self.listing == 0))  # one boundary counts between two listings
        totals = torch.zeros(len(values), share.size).index_add_(1, torch.as_tensor(self.cell), torch.as_tensor(values))
        sums = totals.numpy().reshape(-1, *share.shape)
        means, sellers = sums[:-1] / np.maximum(sums[-1], 1e-9), np.maximum(self.sellers, 1)
        governed, contested, disputed, vital, tied_left, tied_right = means[SUMMED_BITS:BITS]
        singles = [*np.minimum(sums[:SUMMED_BITS], 1.5), *means[:SUMMED_BITS], *means[BITS:], share, share > 0.999]
        singles += share > 0.501, np.log1p(share * sellers) / 2, earliest, sums[0] > 0, governed > 0.499, contested > 0
        singles += disputed > 0, (share > 0) / sellers, (share > 0) * np.log(sellers) / 2
        marks = contested > 0, vital > 0, tied_left > 0.499, tied_right > 0.499
        return np.stack(singles, -1, dtype=np.float32), np.stack(marks, 1)
