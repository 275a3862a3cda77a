"""A batch of sets as one table, with a row for each word of each listing. A fact is a sense within one set."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from data_prep.languages import lexicon
from data_prep.languages.lexicon import Role
from data_prep.text.goods import LONGEST_BRAND, brand_length
from data_prep.text.meaning import bonds
from data_prep.text.words import Word
from titlegen.listings.consensus import hints
from titlegen.listings.listing_set import Listing, total_weight
from titlegen.listings.offers import Offers

MOST_LISTINGS = 10  # of a set; the others only vote on variants
LONGEST_PHRASE = 4  # words between two marks that a title has all or none of
SHORTEST_INSIDE = 3  # letters of a word that another one can hold: `Uhr` in `Herrenuhr`
OUTVOTED, DISPUTED, WINNER, MODEL, VITAL = (1 << bit for bit in range(5))

_GOVERNED = {Role.INCLUSION: 1, Role.WIDE_NEGATION: 2, Role.COMPATIBILITY: 3, Role.COMPATIBILITY_ALONE: 3}

Array = NDArray[Any]


class Said:
    """What some words say, to ask whether another would add anything."""

    __slots__ = ("senses", "text")

    def __init__(self, words: Sequence[Word]) -> None:
        self.senses: set[str] = set().union(*[word.says for word in words])
        self.text = "".join([word.sense for word in words if not word.is_bound])

    def __contains__(self, word: Word) -> bool:
        if word.says <= self.senses:
            return True
        return len(word.sense) >= SHORTEST_INSIDE + word.is_number and word.sense in self.text

    def add(self, word: Word) -> None:
        self.senses |= word.says
        self.text += "" if word.is_bound else word.sense


@dataclass
class Table:
    sets: Sequence[Offers]
    listings: list[Listing]
    words: list[Word]
    gaps: list[str]  # before each word
    set_starts: Array  # each set's first listing, and then the number of listings
    listing_starts: Array  # each listing's first row, and then the number of rows
    facts: Array  # each row's
    bonds: Array  # each row's with the one before
    governed: Array
    twins: Array  # for each row, how far before it in its listing a word says some of the same; else 0
    tellers: Array  # for each fact, a bit for each of its set's listings that says it, in any words
    marks: Array  # for each fact

    @classmethod
    def of(cls, sets: Sequence[Offers]) -> "Table":
        listings: list[Listing] = []
        facts: list[int] = []
        twins: list[int] = []
        tellers: list[int] = []
        set_starts, marks = [0], []
        for offers in sets:
            own = _sample(offers)
            distinct: dict[str, Word] = {word.sense: word for listing in own for word in listing.words}
            numbers = dict(zip(distinct, range(len(tellers), len(tellers) + len(distinct)), strict=True))
            told = dict.fromkeys(distinct, 0)
            for bit, listing in enumerate(own):
                mask, said, senses = 1 << bit, Said(listing.words), [word.sense for word in listing.words]
                for sense in senses:
                    told[sense] |= mask
                for sense, word in distinct.items():
                    # The first two tests are only quick ways to a no.
                    if not told[sense] & mask and (sense in said.text or word.says <= said.senses) and word in said:
                        told[sense] |= mask
                facts += map(numbers.__getitem__, senses)
                twins += _twins(listing.words, said)
                listings.append(listing)
            tellers += told.values()
            marks += _marks(offers, distinct)
            set_starts.append(len(listings))
        governed = chain.from_iterable(map(_governed, listings))
        return cls(
            sets,
            listings,
            list(chain.from_iterable([listing.words for listing in listings])),
            list(chain.from_iterable([listing.gaps[:-1] for listing in listings])),
            np.array(set_starts),
            np.cumsum([0, *[len(listing.words) for listing in listings]]),
            np.array(facts),
            np.fromiter(chain.from_iterable(map(bonds, listings)), np.int8, len(facts)),
            np.fromiter(governed, np.int8, len(facts)),
            np.array(twins),
            np.array(tellers),
            np.array(marks),
        )

    @cached_property
    def listing_of(self) -> Array:
        return owners(self.listing_starts)

    @cached_property
    def set_of_listing(self) -> Array:
        return owners(self.set_starts)

    @cached_property
    def set_of(self) -> Array:
        return self.set_of_listing[self.listing_of]

    @cached_property
    def set_of_fact(self) -> Array:
        found = np.empty(len(self.marks), np.int64)
        found[self.facts] = self.set_of
        return found

    @cached_property
    def is_first(self) -> Array:
        return np.diff(self.listing_of, prepend=-1) > 0

    @cached_property
    def is_last(self) -> Array:
        return np.roll(self.is_first, -1)

    @cached_property
    def seats(self) -> Array:
        """Each listing's number within its set."""
        return np.arange(len(self.listings)) - self.set_starts[self.set_of_listing]

    @cached_property
    def tells(self) -> Array:
        """`tellers` as [facts, seats]."""
        return self.tellers[:, None] >> np.arange(self.seats.max() + 1) & 1 > 0

    @cached_property
    def word_hints(self) -> Array:
        return np.frombuffer(b"".join(map(hints.word_hints, self.words)), hints.WORD)

    @cached_property
    def gap_hints(self) -> Array:
        return np.frombuffer(b"".join(map(hints.gap_hints, self.gaps)), hints.GAP)

    def hint(self, name: str) -> Array:
        return self.word_hints["hints"][:, hints.COLUMNS[name]] / np.float32(hints.SCALE)

    def has(self, *names: str) -> Array:
        """Whether each row has any of these hints."""
        return np.any([self.word_hints["hints"][:, hints.COLUMNS[name]] for name in names], axis=0)

    def gap_has(self, name: str) -> Array:
        return self.gap_hints["marks"][:, hints.GAP_COLUMNS[name]] > 0

    @cached_property
    def lengths(self) -> Array:
        """Each word's, with the gap before it."""
        return self.word_hints["length"] + self.gap_hints["length"]

    @cached_property
    def is_plain(self) -> Array:
        """A word that is no link, measure, code or colour. Only its neighbours tell what it does."""
        return ~self.has("is_link", "is_measure", "is_code", "colour")

    @cached_property
    def is_head(self) -> Array:
        """A word that says what a product is, in its set's language."""
        return self.word_hints["heads"][np.arange(len(self.words)), self.languages[self.set_of]]

    @cached_property
    def brand_places(self) -> Array:
        """Each row's place in a maker's name, from 1; 0 outside one."""
        found, ends = self.has("brand").astype(np.int8), self.listing_starts[self.listing_of + 1]
        for row in np.flatnonzero(self.has("opens brand")).tolist():
            length = brand_length(self.words[row : min(row + LONGEST_BRAND, ends[row])])
            found[row + 1 : row + length], found[row] = range(2, length + 1), found[row] or length > 0
        return found

    @cached_property
    def names(self) -> list[Array]:
        """The rows that name the product: by its maker, its kind and its model number."""
        kinds = self.brand_places > 0, self.is_head, self.has("is_model_number")
        return [kind & (self.governed == 0) for kind in kinds]

    @cached_property
    def silent(self) -> Array:
        """[rows, seats]: the listings of a row's set that don't say its fact."""
        seated = np.arange(self.tells.shape[1]) < np.diff(self.set_starts)[self.set_of, None]
        return seated & ~self.tells[self.facts]

    @cached_property
    def begins_part(self) -> Array:
        """Whether a mark parts a row from the one before. `7,6 cm (3 Zoll) Display` is one part."""
        converts = self.gap_has("opens") & self.has("is_measure") & np.roll(self.has("is_measure"), 1)
        goes_on = np.roll(converts, 1) & (self.gap_hints["length"] == len(") "))
        return self.is_first | (self.gap_has("parts") & ~converts & ~goes_on)

    @cached_property
    def ties(self) -> Array:
        """Whether a row is of one phrase with the one before: `4x optical zoom` between commas, `with soft straps`."""
        part = np.cumsum(self.begins_part) - 1
        is_short = (np.bincount(part) <= LONGEST_PHRASE) & ~self.is_first[self.begins_part]
        is_governed = (self.governed > 0) & ~self.has("is_link", "is_measure", "colour")
        return ~self.begins_part & (is_short[part] | is_governed)

    @cached_property
    def languages(self) -> Array:
        """Each set's, by its place in `lexicon.CODES`."""
        codes = (offers.language for offers in self.sets)
        return np.array([lexicon.CODES.index(code if code in lexicon.CODES else lexicon.FOREIGN) for code in codes])

    @cached_property
    def pairs(self) -> tuple[Array, Array]:
        """The distinct pairs of neighbouring facts, sorted, and the one that each row ends. A first row has its own."""
        return np.unique(
            self._pair_key(np.where(self.is_first, -1, np.roll(self.facts, 1)), self.facts), return_inverse=True
        )

    def find_pairs(self, first: Array, second: Array) -> Array:
        """Each pair of facts as one of `pairs`; -1 if no listing has it."""
        keys = self._pair_key(first, second)
        nearest = self.pairs[0].searchsorted(keys).clip(max=len(self.pairs[0]) - 1)
        return np.where(self.pairs[0][nearest] == keys, nearest, -1)

    def by_pair(self, values: Array) -> Array:
        """The rows' mean for each of `pairs`, and a last 0 for a pair that no listing has."""
        return np.append(mean_by(self.pairs[1], values), 0).astype(np.float32)

    def _pair_key(self, first: Array, second: Array) -> Array:
        return second * (len(self.marks) + 1) + first + 1


def owners(starts: Array) -> Array:
    """For runs that begin at these places, the run that each place is in."""
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def so_far(starts: Array, values: Array) -> Array:
    """The sum up to each place, within its run."""
    sums = np.cumsum(values, dtype=np.int64)
    return sums - np.repeat((sums - values)[starts[:-1]], np.diff(starts))


def mean_by(groups: Array, values: Array) -> Array:
    return np.bincount(groups, values) / np.bincount(groups).clip(1)


def _sample(offers: Offers) -> list[Listing]:
    """Their order is by a hash, so the first ones are a fair sample. Foreign ones and one seller's copies come last."""
    listings = offers.variants.without_strays(offers.listings)
    if len(listings) <= MOST_LISTINGS:
        return listings
    return nlargest(MOST_LISTINGS, listings, lambda one: (not one.is_foreign(offers.record.lang), one.weight))


def _marks(offers: Offers, facts: dict[str, Word]) -> list[int]:
    variants = offers.variants
    by_key = {variants.model: MODEL}
    if len(offers.listings) > MOST_LISTINGS:  # the sample cannot show that a stock number is one seller's in fifty
        few = total_weight(offers.listings) / 4
        by_key |= {word.key: OUTVOTED for word in facts.values() if word.is_code and offers.votes[word.key] < few}
    for keys, mark in ((variants.outvoted, OUTVOTED), (variants.disputed, DISPUTED), (variants.winners, WINNER)):
        for key in keys:
            by_key[key] = by_key.get(key, 0) | mark
    return [by_key.get(word.key, 0) | (VITAL if sense in offers.vital else 0) for sense, word in facts.items()]


def _twins(words: Sequence[Word], said: Said) -> list[int]:
    """Short words may come twice."""
    found = [0] * len(words)
    if len(said.senses) < sum([len(word.says) for word in words]):
        firsts: dict[str, int] = {}
        for place, word in enumerate(words):
            for sense in word.says:
                if len(sense) > SHORTEST_INSIDE:
                    found[place] = max(found[place], place - firsts.setdefault(sense, place))
    return found


def _governed(listing: Listing) -> Sequence[int]:
    if not listing.governors:
        return bytes(len(listing.words))
    return [_GOVERNED[governor.role] if governor and governor.role else 0 for governor in listing.governors]
