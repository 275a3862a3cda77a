"""A draft is one real listing with the phrases that it lacks put in from the others. A title is a choice of its words."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
from rapidfuzz.fuzz import ratio

from data_prep.text.meaning import NEEDS_NEXT, NEEDS_PREVIOUS
from data_prep.text.words import Word
from titlegen.listings.consensus.networks import Beliefs
from titlegen.listings.consensus.table import DISPUTED, OUTVOTED, SHORTEST_INSIDE, VITAL, Array, Said, Table, owners

ALIKE = 75  # per cent
DRAFTS = 3  # of a set
WORTH_OFFERING = 0.2  # the chance that a word is wanted or needed; the search would never take one below it


@dataclass
class Drafts:
    """A batch's drafts end to end. A place is a word's position there."""

    table: Table
    bases: Array  # each draft's listing
    starts: Array  # each draft's first place, and then the number of places
    rows: Array  # each place's row in the table
    bonds: Array  # each place's with the one before

    @cached_property
    def draft_of(self) -> Array:
        return owners(self.starts)

    @cached_property
    def sets(self) -> Array:
        return self.table.set_of_listing[self.bases]

    @cached_property
    def is_added(self) -> Array:
        return self.table.listing_of[self.rows] != self.bases[self.draft_of]

    @cached_property
    def marks(self) -> Array:
        return self.table.marks[self.table.facts[self.rows]]

    def total(self, values: Array) -> Array:
        """From [..., places] to [..., drafts]."""
        return np.add.reduceat(values, self.starts[:-1], axis=-1, dtype=np.float32)


def make_drafts(table: Table, beliefs: Beliefs) -> Drafts:
    listing = table.listing_of
    # How like the curated title each listing is expected to be, as an F-measure that favours recall.
    wanted, noisy = np.bincount(listing, beliefs.wanted), np.bincount(listing, beliefs.noisy)
    likeness = wanted - 0.1 * np.diff(table.listing_starts) - 0.3 * noisy - 100 * table.strays
    ranked = np.lexsort((-likeness, table.set_of_listing)).tolist()
    merger = _Merger(table, beliefs)
    bases, drafts = [], []
    for first, end in pairwise(table.set_starts.tolist()):
        order = [number for number in ranked[first:end] if not merger.strays[number]] or ranked[first:end]
        for base in order[:DRAFTS]:
            bases.append(base)
            drafts.append(merger.draft(base, order, 1 << base - first))
    rows, bonds = (np.fromiter(chain.from_iterable(column), np.int64) for column in zip(*drafts, strict=True))
    return Drafts(table, np.array(bases), np.cumsum([0, *[len(own) for own, _ in drafts]]), rows, bonds)


class _Merger:
    """It holds the table's columns as lists, which are far quicker to read one by one."""

    def __init__(self, table: Table, beliefs: Beliefs) -> None:
        marks = table.marks[table.facts]
        is_worth = np.maximum(beliefs.wanted, beliefs.missed) > WORTH_OFFERING
        is_offered = (is_worth | (marks & VITAL > 0)) & (marks & (OUTVOTED | DISPUTED) == 0)
        self.words, self.strays = table.words, table.strays.tolist()
        self.starts, self.facts = table.listing_starts.tolist(), table.facts.tolist()
        self.bonds, self.governed = [*table.bonds.tolist(), 0], table.governed.tolist()
        self.tellers, self.follows = table.tellers[table.facts].tolist(), beliefs.follows.tolist()
        self.is_offered = is_offered.tolist()
        everyone = (1 << np.diff(table.set_starts)) - 1
        offered = np.flatnonzero(is_offered & (table.tellers[table.facts] != everyone[table.set_of]))
        bounds, rows = offered.searchsorted(table.listing_starts).tolist(), offered.tolist()
        self.offers = [rows[start:end] for start, end in pairwise(bounds)]  # by listing

    def draft(self, base: int, donors: list[int], bit: int) -> tuple[list[int], list[int]]:
        """Its rows and bonds. `bit` stands for the base among a fact's tellers."""
        first, last = self.starts[base : base + 2]
        rows, bonds, words, tellers = list(range(first, last)), self.bonds[first:last], self.words, self.tellers
        added, own = Said(()), [word for word in words[first:last] if len(word.sense) > SHORTEST_INSIDE]
        variants = {word.colour or word.audience for word in words[first:last]} - {None}

        def is_new(row: int) -> bool:
            word = words[row]
            if word.is_link:
                return True
            if tellers[row] & bit or word in added or (word.colour or word.audience) in variants:
                return False
            return not _resembles(word, own)

        for donor in donors:
            low, high = self.starts[donor : donor + 2]
            end = low
            for start in self.offers[donor] if donor != base else ():
                if start < end or tellers[start] & bit or words[start].is_link or not is_new(start):
                    continue
                end = start + 1
                while end < high and is_new(end) and (self.bonds[end] & NEEDS_NEXT or self.is_offered[end]):
                    end += 1
                while start > low and is_new(start - 1) and self.bonds[start] & NEEDS_PREVIOUS:
                    start -= 1
                start -= start > low and words[start - 1].is_link and not self.bonds[start - 1] & NEEDS_PREVIOUS
                if self._insert(rows, bonds, range(start, end), range(low, high)):
                    for word in words[start:end]:
                        added.add(word)
                        own += [word] * (len(word.sense) > SHORTEST_INSIDE)
                        variants |= {word.colour or word.audience} - {None}
        return rows, bonds

    def _insert(self, rows: list[int], bonds: list[int], phrase: range, listing: range) -> bool:
        """Where the curated title is likeliest to have it: beside a neighbour from its own listing, or at the end.

        It never parts two words that are bound, and a phrase that is bound to a neighbour goes nowhere else.
        """
        facts, follows = [self.facts[row] for row in rows], self.follows
        before, after = phrase.start - 1, phrase.stop
        needs_before, needs_after = self.bonds[phrase.start] & NEEDS_PREVIOUS, self.bonds[after] & NEEDS_NEXT
        gains = {len(rows): 0.0}  # by place
        left = right = None
        if before not in listing:
            gains[0] = follows[phrase.start]
        elif self.facts[before] in facts:
            left = facts.index(self.facts[before]) + 1
            gains[left] = follows[phrase.start]
        if after in listing and self.facts[after] in facts:
            right = facts.index(self.facts[after])
            gains[right] = gains.get(right, 0.0) + follows[after]
        best, most = None, -1.0
        for place, gain in gains.items():
            if needs_before and (place != left or self.governed[rows[place - 1]] != self.governed[before]):
                continue
            if (needs_after and place != right) or (place < len(rows) and bonds[place]):
                continue
            gain -= follows[rows[place]] * (place != right) / (1 + (place == left)) if place < len(rows) else 0
            if gain > most:
                best, most = place, gain
        if best is None:
            return False
        if best < len(rows):
            bonds[best] = needs_after
        rows[best:best], bonds[best:best] = phrase, [needs_before, *self.bonds[phrase.start + 1 : after]]
        return True


def _resembles(word: Word, others: list[Word]) -> bool:
    """Whether it holds one of them, or is one of them misspelled, so that a title would seem to say a thing twice."""
    sense = word.sense
    if word.is_bound:
        return not word.denies and any(not word.says.isdisjoint(other.says) for other in others)
    return any(
        other.sense in sense or ratio(sense, other.sense) >= ALIKE or not word.says.isdisjoint(other.says)
        for other in others
    )
