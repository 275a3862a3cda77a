"""Titles that are the same but for some words in one place are a seller's siblings: another flavour or brand."""

from collections.abc import Mapping
from itertools import product

import numpy as np
from rapidfuzz import fuzz

from data_prep.languages import lexicon
from titlegen.grouping.links import in_chunks
from titlegen.grouping.reading import CODES, Kind
from titlegen.grouping.terms import Array, Pile

Words = tuple[str, ...]

LONGEST_SWAP = 2  # words; more only before an equal end, in titles with no model number
SHORTEST_FRAME = 2  # words that the two share around it
RESPELLED = 80  # out of 100: words this alike are one

_TELLING = CODES | {Kind.NAME, Kind.WORD, Kind.LETTERS, Kind.COLOUR, Kind.VARIANT}
_MARKS = lexicon.keys("negation_prefixes", "sorts")


def are_siblings(pile: Pile, links: Array) -> Array:
    senses, kind_of, is_device = pile.senses, pile.kind_of, ["device" in claims for claims in pile.claims]
    found = (
        _are_siblings(senses[one], senses[other], kind_of, is_device[one] or is_device[other])
        for some in in_chunks(links)
        for one, other in some.tolist()
    )
    return np.fromiter(found, bool, len(links))


def _are_siblings(ours: Words, theirs: Words, kind_of: Mapping[str, int], is_device: bool) -> bool:
    start, end = _frame(ours, theirs)
    if start + end < SHORTEST_FRAME:
        return False
    # Beside a model number, plain words only describe: one seller's `Compact` is another's `Freestanding`.
    has_code = not CODES.isdisjoint(map(kind_of.get, ours + theirs))
    is_short = max(len(ours), len(theirs)) - start - end <= LONGEST_SWAP
    if not (is_short or (not has_code and end and (start or end > SHORTEST_FRAME))):
        return False
    swapped = [words[start : len(words) - end] for words in (ours, theirs)]
    is_finish = is_device and Kind.COLOUR in map(kind_of.get, swapped[0] + swapped[1])  # `Silver` and `Space Grey`
    telling = CODES if has_code or is_finish else _TELLING
    own, other = ([word for word in words if kind_of[word] in telling] for words in swapped)
    first, second = map("".join, swapped)
    if has_code:
        pairs = [pair for pair in product(own, other) if pair[0].isdecimal() == pair[1].isdecimal()]
        if not pairs or any(_is_respelled(*pair) for pair in ((first, second), *product(own, other))):
            return False
    return _one_is_marked(first, second) or (_has_own(own, theirs) and _has_own(other, ours))


def _one_is_marked(first: str, second: str) -> bool:
    """`unsalted` beside `salted`, `halbtrocken` beside `trocken`, and `Organic` beside nothing."""
    return not _MARKS.isdisjoint((first.removesuffix(second), second.removesuffix(first)))


def _has_own(words: list[str], others: Words) -> bool:
    """Whether one of the words is none of the others, however that is spelled or spaced."""
    all_others = "".join(others)
    return any(
        not ((len(word) > 3 and word in all_others) or any(_is_respelled(word, other) for other in others))
        for word in words
    )


def _frame(ours: Words, theirs: Words) -> tuple[int, int]:
    """How many words they share at the start, and how many more at the end."""
    start, end, shorter = 0, 0, min(len(ours), len(theirs))
    while start < shorter and ours[start] == theirs[start]:
        start += 1
    while start + end < shorter and ours[-1 - end] == theirs[-1 - end]:
        end += 1
    return start, end


def _is_respelled(first: str, second: str) -> bool:
    if min(len(first), len(second)) < 4:  # `AA` is not `AAA`
        return first == second
    return first in second or second in first or (first.isalpha() and fuzz.ratio(first, second) >= RESPELLED)
