"""Every form that a set's listings offer, at each place: their words' own, and splits and joins of those."""

from typing import NamedTuple

import numpy as np

from nmt.compiling import compiled
from titlegen.listings.fusion.kernels.tables import (
    AFTER_MARK,
    CUT_LEFT,
    CUT_RIGHT,
    EXACT,
    JOINED,
    NONE,
    Integers,
    Rows,
    Text,
    Trait,
)
from titlegen.listings.fusion.kernels.text import count_digits, find, is_digit, next_atom

MOST_ATOMS_SPLIT, MOST_ATOMS_INSIDE = 7, 3
LONGEST_JOIN = 4  # words
JOINED_WORDS, SPLIT_WORDS = 8, 12  # of a listing; references next to never join or split later ones
LONGEST_AFFIX = 3  # letters that may join other letters in a model number

_WHOLE = Trait.STARTS_WORD | Trait.ENDS_WORD
_APART, _CODE, _NEW_WORD = range(3)  # a new word is a form only if references write it


class Offers(NamedTuple):
    """A set's words, through all its listings."""

    sizes: Rows  # each listing's number of words
    words: Rows
    bits: Rows  # each word's, as an occurrence has them
    marks: Rows  # each word's traits in this set
    forms: Rows
    texts: Text  # each form's key and text
    bare: Text


class Mention(NamedTuple):
    key: Text
    text: Text
    form: int  # its row; a split or join has none
    source: int  # the word that it is the whole of, if any
    listing: int
    start: int
    end: int
    bits: int
    marks: int


@compiled
def find_mentions(offers: Offers, boundary: Text, spelled: Integers, links: Integers) -> list[Mention]:
    """`spelled` has the hashes of the references' words, and `links` those of the words that no split may give."""
    mentions = [Mention(boundary, boundary, NONE, NONE, 0, 0, 1, 0, _WHOLE)]
    places = np.empty(len(offers.words) + 1, np.int64)
    first = row = read = 0
    place, bare = 1, offers.bare
    for listing in range(len(offers.sizes)):
        end = first + offers.sizes[listing]
        for index in range(first, end):
            word, places[index] = offers.words[index], place
            for form in offers.forms[row : row + word["forms"]]:
                middle = read + form["key"]
                key, text = offers.texts[read:middle], offers.texts[middle : middle + form["text"]]
                starts, ends = form["start"] == 0, form["end"] == word["atoms"]
                source = index if starts and ends and form["bits"] == EXACT else NONE
                bits, marks = form["bits"] | offers.bits[index], offers.marks[index] | _edges(key, starts, ends)
                if not marks & Trait.BARRED:
                    start, stop = place + form["start"], place + form["end"]
                    mentions.append(Mention(key, text, row, source, listing, start, stop, bits, marks))
                    if form["splits"] and len(key) == len(text) and index - first < SPLIT_WORDS:
                        _add_splits(mentions, links)
                row, read = row + 1, middle + form["text"]
            place += word["atoms"]
        places[end] = place
        _add_joins(mentions, offers, listing, range(first, end), places, bare, spelled)
        bare = bare[offers.words[first:end]["bare"].sum() :]
        mentions.append(Mention(boundary, boundary, NONE, NONE, listing, place, place + 1, 0, _WHOLE))
        first, place = end, place + 1
    return mentions


@compiled
def _edges(key: Text, starts: bool, ends: bool) -> int:
    return _WHOLE if count_digits(key) else Trait.STARTS_WORD * starts | Trait.ENDS_WORD * ends


@compiled
def _add_splits(mentions: list[Mention], links: Integers) -> None:
    """Of the last one, a model number: its beginnings and ends, and the numbers and short runs inside it."""
    whole = mentions[-1]
    atoms = [next_atom(whole.key, 0)]
    while atoms[-1][0] < atoms[-1][1]:
        atoms.append(next_atom(whole.key, atoms[-1][1]))
    count = len(atoms) - 1
    if count > MOST_ATOMS_SPLIT or count != whole.end - whole.start:
        return
    for first in range(count):
        for end in range(first + 1, count + 1):
            cut = CUT_LEFT * (first > 0) | CUT_RIGHT * (end < count)
            low, high = atoms[first][0], atoms[end - 1][1]
            key, text = whole.key[low:high], whole.text[low:high]
            is_telling = end - first <= MOST_ATOMS_INSIDE and len(key) >= 3 and is_digit(key[0])
            if cut and (is_telling or cut != CUT_LEFT | CUT_RIGHT) and find(links, key) == NONE:
                start, stop, bits = whole.start + first, whole.start + end, whole.bits & ~EXACT | cut
                marks = whole.marks & ~_WHOLE | _edges(key, first == 0, end == count)
                mentions.append(Mention(key, text, NONE, NONE, whole.listing, start, stop, bits, marks))


@compiled
def _add_joins(
    mentions: list[Mention], offers: Offers, listing: int, words: range, places: Rows, bare: Text, spelled: Integers
) -> None:
    """A listing's neighbours that may be one model number, or that references write as one word."""
    for first in range(words.start, min(words.start + JOINED_WORDS, words.stop)):
        marks, size = offers.marks[first] | _WHOLE, offers.words[first]["bare"]
        for last in range(first + 1, min(first + LONGEST_JOIN, words.stop)):
            marks, size = marks | offers.marks[last], size + offers.words[last]["bare"]
            joined = bare[:size]
            seam = _seam(offers, first, last, joined)
            if seam == _APART or marks & Trait.BARRED:
                break
            if (seam == _CODE and count_digits(joined)) or find(spelled, joined) != NONE:
                start, end = places[first], places[last + 1]
                mentions.append(Mention(joined, joined, NONE, NONE, listing, start, end, JOINED, marks))
            elif seam == _NEW_WORD:
                break
        bare = bare[offers.words[first]["bare"] :]


@compiled
def _seam(offers: Offers, first: int, last: int, joined: Text) -> int:
    """What it would make to join the last word to those before it."""
    words = offers.words
    if not (words[first]["joins"] and words[first + 1]["joins"]):
        return _NEW_WORD if last == first + 1 and words[first]["compounds"] and words[last]["compounds"] else _APART
    if not words[last]["joins"] or offers.bits[last] & AFTER_MARK:
        return _APART
    size = words[last]["bare"]
    digits = count_digits(joined[-size - 1 :][:2])
    if digits == 2:
        return _APART  # two numbers would run into a new one
    return _CODE if digits or size <= LONGEST_AFFIX else _NEW_WORD
