"""Put the phrases that a listing lacks into it, where the sellers who have them would."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from data_prep.text.meaning import NEEDS_NEXT, NEEDS_PREVIOUS
from data_prep.text.words import Word
from titlegen.listings.consensus.networks import Beliefs
from titlegen.listings.consensus.table import DISPUTED, OUTVOTED, SHORTEST_INSIDE, VITAL, Said, Table

WORTH_OFFERING = 0.25  # the chance that a word is wanted or needed; the search next to never takes one below it
ALIKE = 80  # per cent, for a word and its misspelling

_NOT_DIGITS = re.compile(r"\D+")


class Draft(NamedTuple):
    rows: list[int]
    bonds: list[int]


class _Held(Said):
    """What a draft says, to ask whether another word would seem to say some of it again."""

    __slots__ = ("denied", "figures", "matters", "stems")

    def __init__(self, words: list[Word]) -> None:
        super().__init__(words)
        self.matters, self.denied = set(map(_matter, words)), {word.denies for word in words}
        self.figures = {_NOT_DIGITS.sub("", word.key) for word in words if word.is_number or word.is_measure}
        self.stems = [word.sense for word in words if len(word.sense) > SHORTEST_INSIDE and not word.is_bound]

    def lacks(self, word: Word) -> bool:
        if word in self or ((matter := _matter(word)) and matter in self.matters):
            return False
        if word.denies in self.senses or word.sense in self.denied:
            return False  # the title would say both `Sugar` and `No Sugar`
        if (word.is_number or word.is_measure) and _NOT_DIGITS.sub("", word.key) in self.figures:
            return False  # `90` and `90 cm`
        if len(word.says) > 1 and any(len(sense) > SHORTEST_INSIDE for sense in word.says & self.senses):
            return False
        if word.is_bound or len(sense := word.sense) <= SHORTEST_INSIDE:
            return True
        is_misspelled = process.extractOne(sense, self.stems, scorer=fuzz.ratio, score_cutoff=ALIKE)
        return not (is_misspelled or any(map(sense.__contains__, self.stems)))

    def add(self, word: Word) -> None:
        super().add(word)
        self.matters.add(_matter(word))
        self.stems += [word.sense] * (len(word.sense) > SHORTEST_INSIDE and not word.is_bound)


def _matter(word: Word) -> object:
    """What a title says only once, in whatever words: a colour, an audience, a kind of measure."""
    if quantity := word.quantity:
        return quantity.measures != "storage" and (len(quantity.amounts) > 1 or quantity.measures)
    return "colour" if word.colour else word.audience and "audience"


class Merger:
    """It holds the table's columns as lists, which are far quicker to read one by one."""

    def __init__(self, table: Table, beliefs: Beliefs) -> None:
        marks, tellers = table.marks[table.facts], table.tellers[table.facts]
        is_worth = np.maximum(beliefs.wanted, beliefs.missed) > WORTH_OFFERING
        is_offered = (is_worth | (marks & VITAL > 0)) & (marks & (OUTVOTED | DISPUTED) == 0)
        self.words, self.starts, self.facts = table.words, table.listing_starts.tolist(), table.facts.tolist()
        self.bonds, self.governed = [*table.bonds.tolist(), 0], table.governed.tolist()
        # A phrase such as `for Nikon` may leave its own listing without the word before it.
        opens = (np.roll(table.governed > 0, -1) & (table.governed == 0)) | table.has("denies")
        self.needs_previous = ((table.bonds & NEEDS_PREVIOUS > 0) & ~opens).tolist()
        self.tellers, self.follows, self.is_offered = tellers.tolist(), beliefs.follows.tolist(), is_offered.tolist()
        self.begins = table.begins_part.tolist()
        everyone = (1 << np.diff(table.set_starts)) - 1
        offered = np.flatnonzero(is_offered & ~table.has("is_link") & (tellers != everyone[table.set_of]))
        bounds, rows = offered.searchsorted(table.listing_starts).tolist(), offered.tolist()
        self.offers = [rows[start:end] for start, end in pairwise(bounds)]  # by listing

    def draft(self, base: int, donors: list[int], first_listing: int) -> Draft:
        first, last = self.starts[base : base + 2]
        draft = Draft(list(range(first, last)), self.bonds[first:last])
        words, bonds, bit, held = self.words, self.bonds, 1 << base - first_listing, None
        for donor in donors:
            low, high = self.starts[donor : donor + 2]
            end, is_akin = low, self._is_akin(range(low, high), bit, self.tellers[first] >> donor - first_listing & 1)
            for start in self.offers[donor] if is_akin else ():
                if start < end or self.tellers[start] & bit:
                    continue
                held = held or _Held(words[first:last])
                if not held.lacks(words[start]):
                    continue
                end = start + 1
                while end < high and (bonds[end] & NEEDS_NEXT or self.is_offered[end]) and self._is_new(end, held):
                    end += 1
                while start > low and self.needs_previous[start] and self._is_new(start - 1, held):
                    start -= 1
                start -= start > low and words[start - 1].is_link and not self.begins[start]
                if self._insert(draft, range(start, end), range(low, high)):
                    for word in words[start:end]:
                        held.add(word)
        return draft

    def _is_akin(self, donor: range, base: int, has_start: int) -> bool:
        """Listings that begin with other names and share little may well be of other products."""
        if has_start or self.tellers[donor.start] & base:
            return True
        return 3 * sum([bool(self.tellers[row] & base) for row in donor]) >= len(donor)

    def _is_new(self, row: int, held: _Held) -> bool:
        return self.words[row].is_link or held.lacks(self.words[row])

    def _insert(self, draft: Draft, phrase: range, listing: range) -> bool:
        """Where the curated title is likeliest to have it: beside a neighbour from its own listing, or at the end.

        It never parts two words that are bound, and a phrase that is bound to a neighbour goes nowhere else.
        """
        rows, bonds = draft
        facts, follows, before, after = [self.facts[row] for row in rows], self.follows, phrase.start - 1, phrase.stop
        left = None if before in listing else 0
        if before in listing and self.facts[before] in facts:
            left = facts.index(self.facts[before]) + 1
        right = facts.index(self.facts[after]) if after in listing and self.facts[after] in facts else None
        needs_before, needs_after = NEEDS_PREVIOUS * self.needs_previous[phrase.start], self.bonds[after] & NEEDS_NEXT
        best, most = None, -1.0
        for place in (len(rows), left, right):
            if place is None or (place < len(rows) and bonds[place]) or (needs_after and place != right):
                continue
            if needs_before and (place != left or self.governed[rows[place - 1]] != self.governed[before]):
                continue
            gain = follows[phrase.start] * (place == left) + (follows[after] if place == right else 0)
            if place < len(rows) and place != right:
                gain -= follows[rows[place]] / (1 + (place == left))
            if gain > most:
                best, most = place, gain
        if best is None:
            return False
        if best < len(rows):
            bonds[best] = needs_after
        rows[best:best], bonds[best:best] = phrase, [needs_before, *self.bonds[phrase.start + 1 : after]]
        return True
