"""The ways in which a title may write a listing's word as a whole, and what is known of the word."""

import re
from functools import cache
from zlib import crc32

from data_prep.languages import lexicon
from data_prep.languages.lexicon import Role
from data_prep.text.words import Word
from titlegen.listings.fusion.kernels.tables import EXACT, JOINED, Trait
from titlegen.listings.fusion.kernels.text import KEY

LONGEST_JOINED_LETTERS = 5

PIECE = re.compile(r"[^\W_]+(?:(?<=\d)[.,](?=\d)[^\W_]+)*\+*")
_ATOM = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*")

# Its text in small letters, the word that it spells, its first atom, the one after its last, and how it came about.
Form = tuple[str, Word, int, int, int]


def pieces_of(text: str) -> list[str]:
    small = text.lower()
    return [small] if small.isalnum() else [piece.replace(",", ".") for piece in PIECE.findall(small)]


def form_key(text: str) -> str:
    """What makes two forms one candidate: `dsc w350`, for `dsc-w350` too."""
    return text if text.isalnum() else " ".join(pieces_of(text)) or text


def hash_of(key: str) -> int:
    """The first feature of a form with this key."""
    return crc32(key.encode(), KEY) >> 1


def forms_of(word: Word) -> tuple[list[Form], int]:
    """The word's forms, and its length in atoms."""
    text = word.text.lower()
    atoms = [text] if text.isalpha() or text.isdecimal() else _ATOM.findall(text)
    length = len(atoms) or 1
    forms: list[Form] = []
    if word.parts and not word.is_bound:
        start = 0
        for part in word.parts:
            part_forms, part_length = forms_of(part)
            forms += [(own, meant, start + first, start + end, how) for own, meant, first, end, how in part_forms]
            start += part_length
    else:
        forms.append((text, word, 0, length, EXACT))
    if length > 1 and not (word.colour or word.role or (word.is_bound and not text[0].isdecimal())):
        glued = text if text.isalnum() else glue(atoms)
        if glued and glued != text and not text.endswith("+"):
            forms.append((glued, word, 0, length, JOINED))
        elif word.quantity and length == 2:
            forms.append((" ".join(atoms), word, 0, length, 0))
    return forms, length


def meaning_of(word: Word) -> tuple[int, int, int]:
    """Its kind as a feature, its traits, and a hash of the colour or quantity that it names, or else 0."""
    kind, traits = _kind(
        word.role,
        word.quantity and word.quantity[0],
        word.colour,
        word.is_code,
        word.is_measure,
        word.is_number,
        word.key in lexicon.UNITS,
        bool(word.denies),
    )
    sense = word.colour or (word.is_bound and word.sense)
    return kind, traits, hash_of(str(sense)) if sense else 0


@cache
def _kind(
    role: Role | None,
    measured: str | None,
    colour: str | None,
    is_code: bool,
    is_measure: bool,
    is_number: bool,
    is_unit: bool,
    denies: bool,
) -> tuple[int, int]:
    kind = role.name if role else measured or ("colour" if colour else "word")
    present = {
        Trait.LINK: role not in (None, Role.COMPATIBILITY_ALONE) and not denies,
        Trait.COLOUR: colour,
        Trait.NUMBER: is_number,
        Trait.UNIT: is_unit,
        Trait.CODE: is_code,
        Trait.GOVERNOR: role in (Role.COMPATIBILITY, Role.COMPATIBILITY_ALONE, Role.WIDE_NEGATION),
    }
    return crc32(f"k{kind}{is_code}{is_measure}{colour}".encode()) >> 1, sum(filter(present.get, present))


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
    if word.is_measure:
        return text if text[-2:-1].isdecimal() else None  # `1240L`, `5D`
    return text if word.is_code or (len(text) <= LONGEST_JOINED_LETTERS and not word.language) else None
