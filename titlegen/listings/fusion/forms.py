"""The forms in which a title may write a listing's words: as they are, respelled, split and joined."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from struct import Struct

from data_prep.corpora.embeddings import Embeddings
from data_prep.languages import lexicon
from data_prep.memo import memoized
from data_prep.text.words import Word, read_word
from titlegen.listings.fusion.features import FEATURES, features_of, hash_of, kind_of, masked
from titlegen.listings.fusion.house_style import HouseStyle, figure_key, pieces_of

MOST_ATOMS_SPLIT, MOST_ATOMS_INSIDE = 7, 3  # an atom is a run of letters, or a number
JOINED_WORDS, LONGEST_JOIN = 8, 4  # where in a listing a join may start, and its words
LONGEST_JOINED_LETTERS, LONGEST_AFFIX = 5, 3  # of a word in a model number, and of one that follows other letters

BITS, SUMMED_BITS = 14, 8  # of an occurrence; the network reads both the sums and the means of the first ones
# A form's columns are its features, its sense, and whether it is a link, a colour, a number and a unit.
SENSE, COLUMNS = FEATURES, FEATURES + 5

_ATOM, _LONG_NUMBER = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*"), re.compile(r"\d{3,}")
_PLAIN_QUANTITY = re.compile(r"\d(?:[^\W_]|[ .,-])*")  # with no sign or symbol that respelling would lose
_ANY_WORD, _ANY_CODE, _ANY_NUMBER = map(read_word, ("word", "code1", "1"))
_kind_of_made, _pack = memoized(kind_of), Struct(f"{COLUMNS}i").pack


class Bit:
    """What holds for one occurrence of a form in a listing. The bits of an enum would be slow to combine."""

    EXACT, CUT_LEFT, CUT_RIGHT, JOINED = 1, 2, 4, 8  # how the form came about
    AFTER_MARK, BEFORE_MARK, CAPITALISED, UNDER_GOVERNOR = 16, 32, 64, 128
    GOVERNED = 1 << 8  # by more than a `with`
    CONTESTED, DISPUTED, VITAL = 1 << 9, 1 << 10, 1 << 11
    TIED_LEFT, TIED_RIGHT = 1 << 12, 1 << 13  # it needs that neighbour


@dataclass(slots=True)
class Form:
    key: str  # forms with one key are one candidate
    text: str  # in small letters, with a listing's punctuation
    word: Word  # what it spells, or for a split or join any word of its kind
    row: bytes  # its columns
    vector: bytes = b""  # only a listed word of letters has one; a number's says nothing that its shape doesn't


Span = tuple[Form, int, int, int]  # with its first atom, the one after its last, and its bits


@dataclass(slots=True)
class WordForms:
    atoms: int
    spans: list[Span]
    with_splits: list[Span]
    whole: Form | None  # as it is listed, unless that is in parts
    in_code: str  # its letters and digits, if it could be part of a model number that a seller spaced out
    in_compound: str  # its letters, if it could be part of a word


def form_key(text: str) -> str:
    """`dsc w350`, for `dsc-w350` too. A sign stays: `-2.50` is not `2.50`."""
    return text if text.isalnum() or not text[0].isalnum() else " ".join(pieces_of(text)) or text


class Forms:
    """Those of a house style, which must not change meanwhile."""

    def __init__(self, style: HouseStyle, embeddings: Embeddings) -> None:
        self._style, self._embeddings = style, embeddings
        self.of = memoized(self._of)

    def joins(self, words: Sequence[WordForms], bits: Sequence[int]) -> Iterator[tuple[Form, int, int]]:
        """Neighbours that may be one model number, or that references write as one, with their first and last word."""
        known = self._style.spellings
        for first, (one, following) in enumerate(pairwise(words[: JOINED_WORDS + 1])):
            if not (one.in_code and following.in_code):
                joined = one.in_compound and following.in_compound and one.in_compound + following.in_compound
                if joined in known:
                    yield made_form(joined), first, first + 1
                continue
            joined = one.in_code
            for last in range(first + 1, min(first + LONGEST_JOIN, len(words))):
                added = words[last].in_code
                digits = joined[-1].isdecimal() + added[:1].isdecimal()
                if not added or digits == 2 or bits[last] & Bit.AFTER_MARK:  # two numbers would run into a new one
                    break
                joined, fits_code = joined + added, digits or len(added) <= LONGEST_AFFIX
                if (fits_code and not joined.isalpha()) or joined in known:
                    yield made_form(joined), first, last
                elif not fits_code:
                    break

    def _of(self, word: Word) -> WordForms:
        text = word.text.lower()
        atoms = [text] if text.isalpha() or text.isdecimal() else _ATOM.findall(text) or [text]
        spans, splits, whole = [], [], None
        if word.parts and not word.is_bound:
            at = 0
            for part in map(self.of, word.parts):
                spans += [(form, at + start, at + end, bits) for form, start, end, bits in part.spans]
                splits += [
                    (form, at + start, at + end, bits) for form, start, end, bits in part.with_splits[len(part.spans) :]
                ]
                at += part.atoms
        else:
            spans.append((whole := self._form(text, word), 0, len(atoms), Bit.EXACT))
            if word.is_code and not word.is_bound and 1 < len(atoms) <= MOST_ATOMS_SPLIT:
                cuts = _splits(masked(text).replace("#", "0"))  # the same for all codes with these letters
                splits += [(made_form(text[part]), start, end, bits) for part, start, end, bits in cuts]
        for other, bits in self._respellings(word, atoms) if len(atoms) > 1 else ():
            if all(form_key(other) != form.key for form, *_ in spans):
                spans.append((self._form(other, word), 0, len(atoms), bits))
        is_plain = word.key.isalpha() and not (word.role or word.denies)
        return WordForms(len(atoms), spans, spans + splits, whole, _in_code(word), word.key if is_plain else "")

    def _respellings(self, word: Word, atoms: list[str]) -> Iterator[tuple[str, int]]:
        text = word.text.lower()
        if word.colour or word.role or (word.is_bound and not _PLAIN_QUANTITY.fullmatch(text)):
            return
        glued = text if text.isalnum() else _glue(atoms)
        if glued and glued != text and not text.endswith("+"):
            if not glued.isalpha() or glued in self._style.spellings:  # `Coca-Cola` is not `Cocacola`
                yield glued, Bit.JOINED
        elif word.quantity and len(atoms) == 2:
            yield " ".join(atoms), 0
        if word.quantity:
            yield from ((figure, 0) for figure in self._style.figures.get(figure_key(word.key), ()))

    def _form(self, text: str, word: Word) -> Form:
        key, vector = form_key(text), b""
        if key.isalpha():
            values = self._embeddings.vector(key)
            vector = (values / max(values.dot(values) ** 0.5, 1e-6)).tobytes()
        return Form(key, text, word, _row(key, word, kind_of(word), word.colour or word.sense), vector)


@memoized
def made_form(text: str) -> Form:
    """A split or a join."""
    key = text if text.isalnum() else form_key(text)
    if key.isalpha():
        word = read_word(key) if key in lexicon.COLOURS or key in lexicon.UNITS else _ANY_WORD
    else:
        word = _ANY_NUMBER if key.replace(".", "").isdecimal() else _ANY_CODE
    return Form(key, text, word, _row(key, word, _kind_of_made(word), word.colour or key))


def _row(key: str, word: Word, kind: int, sense: str) -> bytes:
    """No title has two forms of one sense."""
    if word.is_code:  # `dsc-w350` and `w350b` name one model
        sense = number[0] if (number := _LONG_NUMBER.search(key)) else key.replace(" ", "")
    features, is_unit = features_of(key, kind, word.is_code), word.key in lexicon.UNITS
    return _pack(*features, hash_of(sense), word.is_link, word.colour is not None, word.is_number, is_unit)


@memoized
def _splits(code: str) -> list[tuple[slice, int, int, int]]:
    """Its beginnings and ends, and the numbers and short runs inside it. Letters stay tied to the rest of it."""
    atoms, splits = [atom.span() for atom in _ATOM.finditer(code)], []
    for start, (low, _) in enumerate(atoms):
        for end, (_, high) in enumerate(atoms[start:], start + 1):
            text, bits = code[low:high], Bit.CUT_LEFT * (start > 0) | Bit.CUT_RIGHT * (end < len(atoms))
            is_telling = end - start <= MOST_ATOMS_INSIDE and len(text) >= 3 and text[0].isdecimal()
            if bits and (is_telling or bits != Bit.CUT_LEFT | Bit.CUT_RIGHT) and text not in lexicon.ROLES:
                ties = Bit.TIED_LEFT * (start > 0) | Bit.TIED_RIGHT * (end < len(atoms)) if text.isalpha() else 0
                splits.append((slice(low, high), start, end, bits | ties))
    return splits


def _glue(parts: list[str]) -> str:
    """The parts with nothing between them, unless two numbers would run into a new one."""
    return "" if any(one[-1].isdecimal() and two[0].isdecimal() for one, two in pairwise(parts)) else "".join(parts)


def _in_code(word: Word) -> str:
    text = word.key if word.text.isalnum() else _glue(word.text.lower().split())
    if word.role or word.denies or word.colour or not text.isalnum():
        return ""
    if word.is_measure:
        return text if text[-2:-1].isdecimal() else ""  # `1240L`, `5D`
    return text if word.is_code or (len(text) <= LONGEST_JOINED_LETTERS and not word.language) else ""
