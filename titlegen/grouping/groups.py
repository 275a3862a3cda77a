"""Offers in groups that only ever merge, and never against a claim. A group's number is that of its first offer."""

import numpy as np
from scipy.sparse import csr_array

from titlegen.grouping.claims import Claims, combined, conflict
from titlegen.grouping.links import in_chunks, keys
from titlegen.grouping.terms import Array


class Groups:
    def __init__(self, claims: list[Claims]) -> None:
        self.of = np.arange(len(claims), dtype=np.int32)  # each offer's group, as of the last `settle`
        self.sizes: Array = np.ones(len(claims), np.int32)
        self.confidence = np.ones(len(claims), np.float32)  # by offer: the least sure merge that took it along
        self._claims = list(claims)
        self._likeness = np.zeros(len(claims), np.float32)  # summed over each group's merges
        self._apart: Array = np.zeros((0, 2), np.int32)
        self._is_restricted = np.zeros(len(claims), bool)  # whether a member is in one of those pairs
        self._parents: dict[int, int] = {}  # of the groups that have merged since the last `settle`
        self._doubts: dict[int, float] = {}

    @property
    def cohesion(self) -> Array:
        return self._likeness / (self.sizes - 1).clip(min=1)

    def members(self) -> csr_array:
        """[groups, offers]: each offer's share of its group."""
        shares = (1 / self.sizes[self.of]).astype(np.float32)
        return csr_array((shares, (self.of, np.arange(len(self.of), dtype=np.int32))), (len(self.of), len(self.of)))

    def keep_apart(self, offers: Array) -> None:
        """Pairs of offers that must never be in one group, beside those whose claims conflict."""
        self._apart = offers
        self._is_restricted[self.of[offers]] = True

    def may_merge(self, links: Array) -> Array:
        claims, pairs = self._claims, (pair for some in in_chunks(links) for pair in some.tolist())
        is_asked = np.zeros(len(self.of), bool)
        is_asked[links] = True
        apart = self.of[self._apart]
        is_allowed = (one != other and not conflict(claims[one], claims[other]) for one, other in pairs)
        is_apart = np.isin(keys(links), keys(apart[is_asked[apart].all(axis=1)]))
        return np.fromiter(is_allowed, bool, len(links)) & ~is_apart

    def has_merged(self, group: int) -> bool:
        return group in self._parents

    def merge(self, ends: list[int], sure: float, likeness: float, *, have_one_gtin: bool = False) -> bool:
        """Whether the two are one group now."""
        first, second = map(self._root, ends)
        if first != second:
            # Whether a group that has just grown must be kept from another is only known after `settle`.
            if self._is_restricted[first] and self._is_restricted[second] and any(map(self.has_merged, ends)):
                return False
            if conflict(self._claims[first], self._claims[second], have_one_gtin=have_one_gtin):
                return False
            self.join(ends, sure, likeness)
        return True

    def join(self, ends: list[int], sure: float, likeness: float) -> None:
        """Merge two different groups, whatever they claim."""
        kept, lost = sorted(map(self._root, ends))
        self._parents[kept] = self._parents[lost] = kept
        self._claims[kept], self._claims[lost] = combined(self._claims[kept], self._claims[lost]), {}
        self._is_restricted[kept] |= self._is_restricted[lost]
        self._likeness[kept] += self._likeness[lost] + likeness
        for end, other in (ends, ends[::-1]):
            if self.sizes[end] <= self.sizes[other]:
                self._doubts[end] = min(sure, self._doubts.get(end, 1))

    def settle(self) -> Array:
        """Move the offers of merged groups. Returns for each group whether it took part."""
        moved, sure = np.arange(len(self.of), dtype=np.int32), np.ones(len(self.of), np.float32)
        merged = list(self._parents)
        moved[merged] = list(map(self._root, merged))
        sure[list(self._doubts)] = list(self._doubts.values())
        self.confidence = np.minimum(self.confidence, sure[self.of])
        self.of = moved[self.of]
        self.sizes = np.bincount(self.of, minlength=len(self.of))
        self._parents, self._doubts = {}, {}
        return np.isin(np.arange(len(self.of)), merged)

    def doubt_singles(self, ends: Array, chances: Array) -> None:
        """An offer that stays alone is as sure of that as its best match is unlikely."""
        is_single = self.sizes[ends] == 1
        np.minimum.at(self.confidence, ends[is_single], (1 - chances).repeat(2)[is_single.ravel()])

    def _root(self, group: int) -> int:
        parents = self._parents
        while (parent := parents.get(group, group)) != group:
            parents[group] = parents[parent]
            group = parent
        return group
