"""The ways in which a title may write a listing's word: whole, split between letters and digits, or joined."""

import re
import zlib
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntFlag, auto
from functools import lru_cache

from titlegen.listings import lexicon
from titlegen.listings.lexicon import Role
from titlegen.listings.words import CACHED_WORDS, Word, read_word

FEATURES = 11  # hashed features of a form
SPELLED_OUT = [0, 1, 4, 5, 7, 8, 9]  # those that tell its letters, rather than its kind
BY_BRAND = [1, 2, 8, 9, 10]  # those that also count paired with the set's brand
MOST_ATOMS_SPLIT = 7
LONGEST_JOINED_LETTERS = 5

PIECE = re.compile(r"[^\W_]+(?:(?<=\d)[.,](?=\d)[^\W_]+)*\+*")
_ATOM = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*")
_DIGIT, _LETTERS, _LONG_NUMBER = re.compile(r"\d"), re.compile(r"[^\W\d_]+"), re.compile(r"\d{3,}")


class Trait(IntFlag):
    """What the search's constraints know of a candidate. The last four depend on its set."""

    LINK = auto()
    COLOUR = auto()
    NUMBER = auto()
    UNIT = auto()
    CODE = auto()
    GOVERNOR = auto()
    GOVERNED = auto()
    CONTESTED = auto()
    DISPUTED = auto()
    REQUIRED = auto()


# How a form came from a listing's words, as bits.
EXACT, CUT_LEFT, CUT_RIGHT, JOINED = 1, 2, 4, 8


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    key: str  # its pieces in small letters, with a space between each two: `dsc w350`
    text: str  # with a listing's punctuation: `dsc-w350`
    traits: int
    hashes: bytes  # int32: its features, then what it means (forms that mean the same are never both written)


Span = tuple[Form, int, int, int]  # a form, its first atom, the one after its last, and how it came about


def pieces_of(text: str) -> list[str]:
    return [piece.replace(",", ".") for piece in PIECE.findall(text.lower())]


def masked(key: str) -> str:
    """`i5` as `i#`."""
    return _DIGIT.sub("#", key)


def shape(key: str) -> str:
    """`kgn33` as `aaa##`."""
    return _LETTERS.sub(lambda run: "a" * min(len(run[0]), 4), masked(key))


@lru_cache(maxsize=CACHED_WORDS)
def form_of(text: str, word: Word | None = None) -> Form:
    """`word` is given where it knows more than its text shows."""
    word = word or read_word(text)
    key = " ".join(pieces_of(text)) or text
    atoms = _ATOM.findall(key) or [key]
    kind = word.role.name if word.role else word.quantity[0] if word.quantity else "colour" if word.colour else "word"
    features = (
        f"={key}",
        f"m{masked(key)}",
        f"s{shape(key)}",
        f"k{kind}{word.is_code}{word.is_measure}{word.colour}",
        f"<{key[:2]}",
        f"[{key[:4]}",
        f">{key[-1]}{word.is_code}",
        f"]{key[-3:]}",
        f"({masked(atoms[0])}{len(atoms) > 1}",
        f"){masked(''.join(atoms[-2:] if atoms[-1].isdecimal() else atoms[-1:]))}{len(atoms) > 1}",
        f"r{''.join('9' if atom[0].isdecimal() else 'a' for atom in atoms)}{word.is_code}",
    )
    number = _LONG_NUMBER.search(key) if word.is_code else None
    sense = word.colour or word.quantity or (number[0] if number else key.replace(" ", ""))
    hashes = array("i", [zlib.crc32(str(one).encode(errors="replace")) >> 1 for one in (*features, sense)])
    return Form(key, text, _traits(word), hashes.tobytes())


def _traits(word: Word) -> int:
    is_governor = word.role in (Role.COMPATIBILITY, Role.COMPATIBILITY_ALONE, Role.WIDE_NEGATION)
    present = (
        word.is_link and word.role is not Role.COMPATIBILITY_ALONE,
        word.colour,
        word.is_number,
        word.key in lexicon.UNITS,
        word.is_code,
        is_governor,
    )
    return sum(1 << bit for bit, holds in enumerate(present) if holds)


@lru_cache(maxsize=CACHED_WORDS)
def spans_of(word: Word) -> tuple[tuple[Span, ...], int]:
    """The word's forms, and its length in atoms: runs of letters, and numbers."""
    text = word.text.lower()
    atoms = list(_ATOM.finditer(text))
    length = max(len(atoms), 1)
    spans: list[Span] = []
    if word.parts and not word.is_bound:
        start = 0
        for part in word.parts:
            part_spans, part_length = spans_of(part)
            spans += [(form, start + first, start + end, how) for form, first, end, how in part_spans]
            start += part_length
    else:
        spans.append((form_of(text, word if word.is_bound else None), 0, length, EXACT))
        if word.is_code and not word.is_bound and 1 < length <= MOST_ATOMS_SPLIT:
            spans += _splits(text, atoms)
    is_phrase = word.colour or word.role or (word.is_bound and not text[0].isdecimal())
    if length > 1 and not is_phrase:
        glued = glue([atom[0] for atom in atoms])
        if glued and glued != text and not text.endswith("+"):
            spans.append((form_of(glued), 0, length, JOINED))
        elif word.quantity and length == 2:
            spans.append((form_of(f"{atoms[0][0]} {atoms[1][0]}"), 0, length, 0))
    return tuple(spans), length


def _splits(text: str, atoms: list[re.Match[str]]) -> Iterator[Span]:
    """A model number's beginnings and ends, and the numbers and short runs inside it."""
    count = len(atoms)
    for first in range(count):
        for end in range(first + 1, count + 1):
            part = text[atoms[first].start() : atoms[end - 1].end()]
            is_inner = first > 0 and end < count
            if end - first == count or (is_inner and (end - first > 3 or len(part) < 3 or part[0].isalpha())):
                continue
            if not read_word(part).role:
                yield form_of(part), first, end, CUT_LEFT * (first > 0) | CUT_RIGHT * (end < count)


def glue(parts: list[str]) -> str | None:
    """The parts with nothing between them, unless two numbers would run into a new one."""
    text = parts[0]
    for part in parts[1:]:
        if text[-1].isdecimal() and part[0].isdecimal():
            return None
        text += part
    return text


@lru_cache(maxsize=CACHED_WORDS)
def joinable_text(word: Word) -> str | None:
    """The word's letters and digits, if it could be part of a model number that a seller spaced out."""
    text = glue(word.text.lower().split())
    if word.role or word.denies or word.colour or not text or not text.isalnum():
        return None
    is_ambiguous = word.is_measure and text[-2:-1].isdecimal()  # `1240L`, `5D`
    is_short = not word.is_measure and len(text) <= LONGEST_JOINED_LETTERS and not word.language
    return text if word.is_code or is_ambiguous or is_short else None
