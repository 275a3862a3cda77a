"""What the networks are told of a word, or of a gap, by itself. None of it names a brand or a product."""

from zlib import crc32

from data_prep.languages import lexicon
from data_prep.languages.lexicon import Role
from data_prep.memo import memoized
from data_prep.text.lines import TIGHT_GAPS
from data_prep.text.words import Word, read_word

ENDINGS = 4096  # rows of the table that a word's last letters, or a code's shape, are hashed into
SCALE = 32  # a hint is a byte, and this value stands for 1

_GROUPS = (
    *("editions", "bundled", "accessories", "caveats", "doubtful", "names", "sizes", "materials", "puffery"),
    *("size_labels", "shades_before"),
)
_MEASURED = (
    ("storage",),
    ("volume", "weight", "ounces", "quarts"),
    ("length", "inches", ""),
    ("count",),
    ("size",),
    ("power", "voltage", "charge", "frequency"),
    ("share",),
)
_FLAGS = (
    *("is_link", "is_number", "is_measure", "is_code", "is_model_number", "colour", "audience", "denies", "qualifies"),
    *("capitalised", "upper", "lower", "mixed", "hyphen", "slash", "accented", "plural", "known", "parts"),
    *("several amounts", "pack", "letters", "digits", "length", "pieces", "amount"),
)
_NAMES = [*_FLAGS, *_GROUPS, *(role.name for role in Role), *(kinds[0] for kinds in _MEASURED)]
_COLUMNS = {name: column for column, name in enumerate(_NAMES)}
_COLUMNS |= {kind: _COLUMNS[kinds[0]] for kinds in _MEASURED for kind in kinds}
WORD_HINTS = len(_NAMES)
# After the hints come the word's length, its ending's row (two bytes), its language, and its frequency in each.
LENGTH, ENDING, LANGUAGE, FREQUENCIES = WORD_HINTS, WORD_HINTS + 1, WORD_HINTS + 3, WORD_HINTS + 4
WORD_BYTES = FREQUENCIES + len(lexicon.CODES)
IS_LINK, IS_MEASURE, IS_CODE, IS_COLOUR = (_COLUMNS[name] for name in ("is_link", "is_measure", "is_code", "colour"))
IS_NUMBER, IS_EDITION, PIECES, DIGITS = (_COLUMNS[name] for name in ("is_number", "editions", "pieces", "digits"))
DENIES = _COLUMNS["denies"]

_MARKS = (",;", "-–—", "([", ")]", "/", ":", ".", '"“”„«»')
GAP_HINTS = 3 + len(_MARKS)
GAP_LENGTH, PARTS, OPENS, CLOSES = 0, 2, 5, 6
_SHAPES = str.maketrans("0123456789abcdefghijklmnopqrstuvwyz", "9" * 10 + "a" * 25)  # `x` stays, for `x12` and `4x`
_NINES = str.maketrans("012345678", "9" * 9)
_PACKS = ("x9", "x99", "9x", "99x")
_LANGUAGES = {code: number for number, code in enumerate(lexicon.CODES, 1)}


@memoized
def word_hints(word: Word) -> bytes:
    """Most codes come only once, but have the hints of all with their shape."""
    if word.is_code and not word.parts and (alike := read_word(word.text.translate(_NINES))).is_code:
        word = alike
    return _hints(word)


@memoized
def _hints(word: Word) -> bytes:
    text, key, quantity = word.text, word.key, word.quantity
    shape = key.translate(_SHAPES)
    digits, is_upper, is_lower = shape.count("9"), text.isupper(), text.islower()
    is_capitalised = text[0].isupper() and not is_upper
    flags = (
        *(word.is_link, word.is_number, word.is_measure, word.is_code, word.is_model_number),
        *(word.colour, word.audience, word.denies, word.qualifies),
        *(is_capitalised, is_upper, is_lower, not (is_upper or is_lower or text.istitle())),
        *("-" in text, "/" in text, not text.isascii(), key[-1] == "s", key in lexicon.SPELLINGS, word.parts),
        *(quantity and len(quantity.amounts) > 1, (quantity and quantity.times > 1) or shape in _PACKS),
    )
    row = bytearray([SCALE if flag else 0 for flag in flags])
    amount = len(key) if word.is_number else 0
    row += bytes(
        (min(len(key) - digits, 16) * 4, min(digits, 12) * 6, min(len(key), 4) * 8, min(len(word.says), 4) * 8)
    )
    row += bytes((min(amount, 6) * 8,)) + bytes(WORD_HINTS - len(_FLAGS))
    for name in (*word.groups, word.role and word.role.name, quantity and quantity.measures):
        if name in _COLUMNS:
            row[_COLUMNS[name]] = SCALE
    ending = crc32((shape[:6] if digits else key[-3:]).encode(errors="replace")) % ENDINGS
    row += bytes((min(len(text), 255), *divmod(ending, 256), _LANGUAGES.get(word.language or "", 0)))
    return bytes(row + bytes([round(10 * zipf) for zipf in word.frequencies or ()])).ljust(WORD_BYTES, b"\0")


@memoized
def gap_hints(gap: str) -> bytes:
    """Its length, and what it holds."""
    flags = (not gap, gap not in TIGHT_GAPS, *(any(mark in gap for mark in marks) for marks in _MARKS))
    return bytes([min(len(gap), 255), *(SCALE * flag for flag in flags)])
