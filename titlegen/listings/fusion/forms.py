"""The ways in which a title may write a listing's word: whole, split between letters and digits, or joined."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntFlag, auto
from functools import cache
from itertools import combinations
from zlib import crc32

from data_prep.memo import memoized
from titlegen.listings import lexicon
from titlegen.listings.lexicon import Role
from titlegen.listings.words import Word, read_word

FEATURES = 11  # hashed features of a form
SPELLED_OUT = [0, 1, 4, 5, 7, 8, 9]  # those that tell its letters, rather than its kind
BY_BRAND = [1, 2, 8, 9, 10]  # those that also count paired with the set's brand
MOST_ATOMS_SPLIT = 7
LONGEST_JOINED_LETTERS = 5

PIECE = re.compile(r"[^\W_]+(?:(?<=\d)[.,](?=\d)[^\W_]+)*\+*")
_ATOM = re.compile(r"([^\W\d_]+|\d+(?:[.,]\d+)*)")
_MASKED_ATOM = re.compile(r"[^\W\d_]+|#+(?:[.,]#+)*")
_MASK = bytes.maketrans(b"0123456789", b"#" * 10)
_HASHES = struct.Struct(f"{FEATURES + 1}I")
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


_LINK, _NUMBER, _UNIT = map(int, (Trait.LINK, Trait.NUMBER, Trait.UNIT))

# How a form came from a listing's words, as bits.
EXACT, CUT_LEFT, CUT_RIGHT, JOINED = 1, 2, 4, 8


@dataclass(slots=True, eq=False)
class Form:
    key: str  # its pieces in small letters, with a space between each two: `dsc w350`
    text: str  # with a listing's punctuation: `dsc-w350`
    traits: int
    hashes: bytes  # uint32: its features, then what it means (forms that mean the same are never both written)


Span = tuple[Form, int, int, int]  # a form, its first atom, the one after its last, and how it came about


def pieces_of(text: str) -> list[str]:
    small = text.lower()
    return [small] if small.isalnum() else [piece.replace(",", ".") for piece in PIECE.findall(small)]


def masked(key: str) -> str:
    """`i5` as `i#`."""
    return key.encode().translate(_MASK).decode() if key.isascii() else _DIGIT.sub("#", key)


@memoized
def shape(mask: str) -> str:
    """`kgn##` as `aaa##`."""
    return _LETTERS.sub(lambda run: "a" * min(len(run[0]), 4), mask)


@memoized
def form_of(text: str) -> Form:
    return _form(text, read_word(text))


def _form(text: str, word: Word) -> Form:
    key = text if text.isalnum() and text.islower() else " ".join(pieces_of(text)) or text
    is_code = word.is_code
    mask, outline, first, last, runs = _outline_hashes(masked(key))
    kind, traits = _kind(word.role, word.quantity and word.quantity[0], word.colour, is_code, word.is_measure)
    number = _LONG_NUMBER.search(key) if is_code else None
    sense = word.colour or word.quantity or (number[0] if number else key.replace(" ", ""))
    hashes = _HASHES.pack(
        crc32(f"={key}".encode()),
        mask,
        outline,
        kind,
        crc32(f"<{key[:2]}".encode()),
        crc32(f"[{key[:4]}".encode()),
        crc32(f">{key[-1]}{is_code}".encode()),
        crc32(f"]{key[-3:]}".encode()),
        first,
        last,
        runs[is_code],
        crc32(str(sense).encode()),
    )
    if word.denies:
        traits &= ~_LINK
    return Form(key, text, traits | _NUMBER * word.is_number | _UNIT * (word.key in lexicon.UNITS), hashes)


@memoized
def _outline_hashes(mask: str) -> tuple[int, int, int, int, tuple[int, int]]:
    """The features that all keys share which differ only in their digits. The last is for a word and for a code."""
    atoms = _MASKED_ATOM.findall(mask) or [mask]
    ending = "".join(atoms[-2:] if not atoms[-1].strip("#") else atoms[-1:])
    runs = "".join("9" if atom[0] == "#" else "a" for atom in atoms)
    is_mixed = len(atoms) > 1
    named = (f"m{mask}", f"s{shape(mask)}", f"({atoms[0]}{is_mixed}", f"){ending}{is_mixed}")
    whole, outline, first, last = (crc32(name.encode()) for name in named)
    return whole, outline, first, last, (crc32(f"r{runs}False".encode()), crc32(f"r{runs}True".encode()))


@cache
def _kind(
    role: Role | None, measured: str | None, colour: str | None, is_code: bool, is_measure: bool
) -> tuple[int, int]:
    """Its feature, and its traits."""
    kind = role.name if role else measured or ("colour" if colour else "word")
    present = {
        Trait.LINK: role not in (None, Role.COMPATIBILITY_ALONE),
        Trait.COLOUR: colour,
        Trait.CODE: is_code,
        Trait.GOVERNOR: role in (Role.COMPATIBILITY, Role.COMPATIBILITY_ALONE, Role.WIDE_NEGATION),
    }
    return crc32(f"k{kind}{is_code}{is_measure}{colour}".encode()), sum(trait for trait in present if present[trait])


def spans_of(word: Word) -> tuple[list[Span], int]:
    """The word's forms, and its length in atoms: runs of letters, and numbers."""
    text = word.text.lower()
    pieces = _ATOM.split(text)  # the atoms, with what stands before, between and after them
    atoms = pieces[1::2]
    length = len(atoms) or 1
    spans: list[Span] = []
    if word.parts and not word.is_bound:
        start = 0
        for part in word.parts:
            part_spans, part_length = spans_of(part)
            spans += [(form, start + first, start + end, how) for form, first, end, how in part_spans]
            start += part_length
    elif word.is_bound:
        spans.append((_form(text, word), 0, length, EXACT))
    else:
        spans.append((form_of(text), 0, length, EXACT))
        if word.is_code and 1 < length <= MOST_ATOMS_SPLIT:
            spans += _splits(pieces)
    if length > 1 and not (word.colour or word.role or (word.is_bound and not text[0].isdecimal())):
        glued = text if text.isalnum() else glue(atoms)
        if glued and glued != text and not text.endswith("+"):
            spans.append((form_of(glued), 0, length, JOINED))
        elif word.quantity and length == 2:
            spans.append((form_of(" ".join(atoms)), 0, length, 0))
    return spans, length


def _splits(pieces: list[str]) -> Iterator[Span]:
    """A model number's beginnings and ends, and the numbers and short runs inside it."""
    for first, end, how in _cuts(len(pieces) // 2):
        part = "".join(pieces[2 * first + 1 : 2 * end])
        is_needless = how == CUT_LEFT | CUT_RIGHT and (len(part) < 3 or part[0].isalpha())
        if not is_needless and part not in lexicon.ROLES:
            yield form_of(part), first, end, how


@cache
def _cuts(count: int) -> list[tuple[int, int, int]]:
    cuts = [
        (first, end, CUT_LEFT * (first > 0) | CUT_RIGHT * (end < count))
        for first, end in combinations(range(count + 1), 2)
    ]
    return [(first, end, how) for first, end, how in cuts if how and (how != CUT_LEFT | CUT_RIGHT or end - first <= 3)]


def glue(parts: list[str]) -> str | None:
    """The parts with nothing between them, unless two numbers would run into a new one."""
    text = parts[0]
    for part in parts[1:]:
        if text[-1].isdecimal() and part[0].isdecimal():
            return None
        text += part
    return text


def joinable_text(word: Word) -> str | None:
    """The word's letters and digits, if it could be part of a model number that a seller spaced out."""
    text = word.text.lower() if word.text.isalnum() else glue(word.text.lower().split())
    if word.role or word.denies or word.colour or not text or not text.isalnum():
        return None
    is_ambiguous = word.is_measure and text[-2:-1].isdecimal()  # `1240L`, `5D`
    is_short = not word.is_measure and len(text) <= LONGEST_JOINED_LETTERS and not word.language
    return text if word.is_code or is_ambiguous or is_short else None
