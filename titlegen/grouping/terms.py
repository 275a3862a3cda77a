"""A pile of offers as sparse matrices of the terms that each has.

A term is a word's sense, a run of digits, or three characters of a code. The last two let `KGN36NL30` be like
`KGN36NL30G`.
"""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice
from sys import intern
from typing import Any

import numpy as np
from scipy.sparse import csr_array, hstack

from titlegen.grouping.claims import Claims, add_absences
from titlegen.grouping.offers import Offer
from titlegen.grouping.reading import CODES, LONGEST_CODE, Kind, Term, read_offers

Array = np.ndarray[Any, Any]

HALF_EMPHASIS = 12  # the place at which a word counts half as much as the first
PAIRED_WORDS = 9
MOST_PIECES = 6
SMALL_PILE = 20  # offers

_RUN = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")
_DIGITS = re.compile(r"\d+")


@dataclass
class Pile:
    says: csr_array  # [offers, terms]: more for an early term, 1 at most
    covers: csr_array  # [offers, terms]: 1 for those, and for what it says in other spacing
    kinds: Array  # [terms]
    families: Array  # [terms]: terms with one number stand in each other's place; 0 for none
    everyday: Array  # [terms]: the Zipf value
    is_head: Array  # [terms]: whether it says what a product is
    claims: list[Claims]
    senses: list[tuple[str, ...]]  # of each offer's words, in their order
    kind_of: dict[str, int]  # by sense

    @property
    def size(self) -> int:
        return len(self.claims)

    @property
    def smallness(self) -> float:
        """From 1 to 0. In a small pile, how often a term comes says little."""
        return SMALL_PILE / (SMALL_PILE + self.size)

    @cached_property
    def has_code(self) -> Array:
        """[offers]: whether it has a number that may name a model."""
        return self.says @ np.isin(self.kinds, list(CODES)).astype(np.float32) > 0


def read_pile(offers: Sequence[Offer], split_colours: bool = False, workers: int = 1) -> Pile:
    vocabulary = _Vocabulary()
    senses, claims = [], []
    for batch in read_offers(offers, workers):
        vocabulary.add(batch.terms.values())
        senses += [tuple(map(intern, own)) for own in batch.senses]
        claims += batch.claims
    if split_colours:
        for own_claims in claims:
            own_claims.pop("device", None)
    add_absences(claims, senses)

    words, places, lengths = array("i"), array("i"), array("i")
    for own in senses:
        found = vocabulary.places(own)
        words.extend(found)
        places.extend(found.values())
        lengths.append(len(found))
    has = _matrix(_emphasis(np.array(places)), words, lengths, len(vocabulary.numbers))
    parts, covered = vocabulary.parts()
    says, covers = has @ parts, (has @ covered).sign()
    says.data.clip(max=1, out=says.data)
    says.sort_indices()
    covers.sort_indices()
    kinds, families, everyday = map(np.array, (vocabulary.kinds, vocabulary.families, vocabulary.everyday))
    pairs, pair_kinds = _pairs(has, kinds)
    says, covers = (hstack(both, format="csr") for both in ((says, pairs), (covers, pairs.sign())))
    families, everyday = (np.pad(column, (0, len(pair_kinds))) for column in (families, everyday))
    kind_of = dict(zip(islice(vocabulary.numbers, has.shape[1]), vocabulary.kinds, strict=False))
    is_head = np.zeros(len(families), bool)
    is_head[vocabulary.heads] = True
    return Pile(says, covers, np.append(kinds, pair_kinds), families, everyday, is_head, claims, senses, kind_of)


def _pairs(has: csr_array, kinds: Array) -> tuple[csr_array, Array]:
    """[offers, pairs] and their kinds, from each offer's words in their order."""
    rows = np.repeat(np.arange(has.shape[0], dtype=np.int32), np.diff(has.indptr))
    is_early = has.data[1:] > _emphasis(PAIRED_WORDS)
    firsts = np.flatnonzero((rows[1:] == rows[:-1]) & (has.data[1:] < has.data[:-1]) & is_early)
    keys, pairs = np.unique(has.indices[firsts].astype(np.int64) << 32 | has.indices[firsts + 1], return_inverse=True)
    matrix = csr_array((has.data[firsts], (rows[firsts], pairs.astype(np.int32))), shape=(has.shape[0], len(keys)))
    return matrix, np.where(kinds[keys >> 32] >= Kind.NUMBER, Kind.SUFFIX, Kind.PAIR).astype(np.int8)


def _emphasis(place: Any) -> Any:
    return np.float32(HALF_EMPHASIS / (HALF_EMPHASIS + place))


def _matrix(values: Array, columns: Sequence[int], lengths: Sequence[int], width: int) -> csr_array:
    starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    return csr_array((values, np.array(columns, np.int32), starts), shape=(len(lengths), width))


class _Vocabulary:
    """Numbers the terms: first the words, then their parts."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.kinds, self.families, self.everyday = array("b"), array("i"), array("f")
        self.heads: list[int] = []
        self._terms: list[str] = []
        self._spellings: list[str] = []  # with its marks and unit, as first seen
        self._families = {"": 0}

    def add(self, terms: Iterable[Term]) -> None:
        for sense, spelling, kind, family, everyday, is_head in terms:
            if sense not in self.numbers:
                self._spellings.append(spelling)
                number = self._number(sense, kind, family, everyday)
                if is_head:
                    self.heads.append(number)

    def _number(self, term: str, kind: int, family: str = "", everyday: float = 0.0) -> int:
        if term not in self.numbers:
            self.numbers[term] = len(self.numbers)
            self._terms.append(term)
            self.kinds.append(kind)
            self.families.append(self._families.setdefault(family, len(self._families)))
            self.everyday.append(everyday)
        return self.numbers[term]

    def places(self, senses: tuple[str, ...]) -> dict[int, int]:
        """Each word's first place. Neighbours that some offer writes as one word are that word too."""
        numbers, found = self.numbers, dict[int, int]()
        joined = last = ""
        for place, sense in enumerate(senses):
            found.setdefault(numbers[sense], place)
            three, joined, last = joined + sense, last + sense, sense
            if joined in numbers and len(joined) > 2:
                found.setdefault(numbers[joined], place)
            if three in numbers and len(three) > 2:
                found.setdefault(numbers[three], place)
        return found

    def parts(self) -> tuple[csr_array, csr_array]:
        """[words, terms], twice: the terms that a word has, and those with the other words inside it."""
        words = len(self.numbers)
        own, own_lengths, inner, inner_lengths = array("i"), array("i"), array("i"), array("i")
        for number in range(words):
            terms = {number, *self._parts(number)}
            inside = terms.union(at for text in self._inside(number) if (at := self.numbers.get(text, words)) < words)
            own.extend(terms)
            own_lengths.append(len(terms))
            inner.extend(inside)
            inner_lengths.append(len(inside))
        width = len(self.numbers)
        return (
            _matrix(np.ones(len(own), np.float32), own, own_lengths, width),
            _matrix(np.ones(len(inner), np.float32), inner, inner_lengths, width),
        )

    def _parts(self, number: int) -> Iterator[int]:
        kind, sense = self.kinds[number], self._terms[number][:LONGEST_CODE]
        if kind >= Kind.MEASURE:
            for digits in _DIGITS.findall(self._spellings[number]):
                yield self._number(f"#{digits.lstrip('0')}", Kind.DIGITS)
        if kind in (Kind.NAME, Kind.SHORT_CODE, Kind.LONG_CODE, Kind.NUMBER):
            for start in range(len(sense) - 2):
                yield self._number(f"~{sense[start : start + 3]}", Kind.TRIGRAM)

    def _inside(self, number: int) -> Iterator[str]:
        """`MS-880` has `MS` and `880`, `KGN36NL30G` has `KGN36NL30`, and `Kühlschrank` has `Schrank`."""
        kind, sense = self.kinds[number], self._terms[number][:LONGEST_CODE]
        if kind >= Kind.MEASURE:
            runs = _RUN.findall(self._spellings[number])
            for start in range(len(runs)):
                yield from accumulate(runs[start : start + MOST_PIECES])
        if kind in (Kind.NAME, Kind.WORD, Kind.LONG_CODE):
            for cut in range(4 + (kind == Kind.LONG_CODE), len(sense)):
                yield from (sense[:cut], sense[-cut:])
