"""What the networks are told of a word, or of a gap, by itself."""

import struct
from zlib import crc32

import numpy as np

from data_prep.languages import lexicon
from data_prep.languages.lexicon import Role
from data_prep.memo import memoized
from data_prep.text import goods
from data_prep.text.lines import TIGHT_GAPS
from data_prep.text.words import Word, read_word

ENDINGS = 4096  # rows of the table that a word's last letters, or a code's shape, are hashed into
SCALE = 32  # a hint is a byte, and this value stands for 1

_OWN = (
    *("is_link", "is_number", "is_measure", "is_code", "is_model_number", "colour", "audience", "denies", "qualifies"),
    *("capitalised", "upper", "lower", "mixed", "hyphen", "slash", "accented", "plural", "known", "parts"),
    *("several amounts", "pack", "brand", "opens brand", "letters", "digits", "size", "pieces", "figures"),
)
_GROUPS = (
    *("editions", "bundled", "accessories", "caveats", "doubtful", "names", "sizes", "materials", "puffery"),
    *("size_labels", "shades_before"),
)
_MEASURED = (
    *(("storage",), ("count",), ("size",), ("share",), ("length", "inches", "")),
    *(("volume", "weight", "ounces", "quarts"), ("power", "voltage", "charge", "frequency")),
)
_NAMES = (*_OWN, *_GROUPS, *(role.name for role in Role))
COLUMNS = {name: column for column, name in enumerate(_NAMES)}
_OF_MEASURES = {kind: column for column, kinds in enumerate(_MEASURED, len(_NAMES)) for kind in kinds}
_HINTS = len(_NAMES) + len(_MEASURED)
WORD = np.dtype(
    [
        *(("hints", "u1", _HINTS), ("length", "<u2"), ("ending", "<u2")),
        ("language", "u1"),  # its place in `lexicon.CODES`, from 1
        ("heads", "?", len(lexicon.CODES)),  # whether it says what a product is, in each language
        ("frequencies", "u1", len(lexicon.CODES)),  # in tenths
    ]
)
_MARKS = {"comma": ",;", "dash": "-–—", "opens": "([", "closes": ")]", "slash": "/", "colon": ":", "dot": "."}
GAP_COLUMNS = {name: column for column, name in enumerate(("empty", "parts", "quote", *_MARKS))}
GAP = np.dtype([("length", "<u2"), ("marks", "u1", len(GAP_COLUMNS))])

_NINES = str.maketrans("012345678", "9" * 9)
_SHAPES = _NINES | str.maketrans("abcdefghijklmnopqrstuvwyz", "a" * 25)  # `x` stays, for `x12` and `4x`
_PACKS = ("x9", "x99", "9x", "99x")
_LANGUAGES = {code: number for number, code in enumerate(lexicon.CODES, 1)}


@memoized
def word_hints(word: Word) -> bytes:
    """A `WORD`. Most codes come only once, but have the hints of all with their shape."""
    if (
        word.is_code
        and not (word.parts or goods.is_brand(word.text))
        and (alike := read_word(word.text.translate(_NINES))).is_code
    ):
        word = alike
    return _word_hints(word)


@memoized
def _word_hints(word: Word) -> bytes:
    text, key, quantity = word.text, word.key, word.quantity
    shape = key.translate(_SHAPES)
    digits, is_upper, is_lower = shape.count("9"), text.isupper(), text.islower()
    flags = (
        *(word.is_link, word.is_number, word.is_measure, word.is_code, word.is_model_number),
        *(word.colour, word.audience, word.denies, word.qualifies),
        *(text[0].isupper() and not is_upper, is_upper, is_lower, not (is_upper or is_lower or text.istitle())),
        *("-" in text, "/" in text, not text.isascii(), key[-1] == "s", key in lexicon.SPELLINGS, word.parts),
        *(quantity and len(quantity.amounts) > 1, (quantity and quantity.times > 1) or shape in _PACKS),
        *(goods.is_brand(text), goods.may_open_brand(text)),
    )
    sizes = min(len(key) - digits, 16) * 4, min(digits, 12) * 6, min(len(key), 4) * 8, min(len(word.says), 4) * 8
    row = bytearray([*[SCALE if flag else 0 for flag in flags], *sizes, min(digits, 6) * 8 * word.is_number])
    row = row.ljust(_HINTS, b"\0")
    for column in (*map(COLUMNS.get, word.groups), word.role and COLUMNS[word.role.name]):
        if column and column >= len(_OWN):
            row[column] = SCALE
    if quantity and quantity.measures in _OF_MEASURES:
        row[_OF_MEASURES[quantity.measures]] = SCALE
    ending = crc32((shape[:6] if digits else key[-3:]).encode(errors="replace")) % ENDINGS
    row += struct.pack("<HHB", len(text), ending, _LANGUAGES.get(word.language or "", 0))
    row += bytes([not digits and goods.is_head(text, code) for code in lexicon.CODES])
    return bytes(row + bytes([round(10 * zipf) for zipf in word.frequencies or ()])).ljust(WORD.itemsize, b"\0")


@memoized
def gap_hints(gap: str) -> bytes:
    """A `GAP`."""
    held = (any(mark in gap for mark in marks) for marks in ('"“”„«»', *_MARKS.values()))
    return struct.pack("<H", len(gap)) + bytes([SCALE * flag for flag in (not gap, gap not in TIGHT_GAPS, *held)])
