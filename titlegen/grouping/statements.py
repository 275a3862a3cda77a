"""What a title states of the things that tell products apart: its measures, model, edition, count and purpose."""

import re
from collections.abc import Hashable, Iterator

from data_prep.languages import lexicon
from data_prep.languages.lexicon import Role
from data_prep.memo import memoized
from data_prep.text.lines import TIGHT_GAPS, Line
from data_prep.text.quantities import COUNT, SIZE
from data_prep.text.words import COMPATIBILITIES, Word

# An attribute and a value. The attribute starts with its kind; after a colon comes what tells it from others of that.
Statement = tuple[str, Hashable]

# Sellers of one product disagree on other measures: a processor has two clock speeds and three caches.
PACKED = frozenset(("volume", "weight", "ounces", "quarts", COUNT))
EXACT = PACKED | {"charge", "power", "voltage", "dioptres"}
ROUNDED = frozenset(("length", "inches", ""))  # 23.8 inches are sold as 24
DEVICES = ("storage", "resolution")  # what phones, computers and cameras are sold by

# Sellers give a fridge's gross, net or freezer's volume, and a washer's load for washing or for drying.
LOADS = {"volume": 50_000, "weight": 4_000}  # from this many ml or g

LONG_CODE = 6  # characters of a part number
PART_STEM = 8  # characters of one that count, since sellers add a country's letters
NAME_WORDS = 5  # an edition follows one of the first words, or a model's number
LONGEST_NAME = 10  # words; an edition or an accessory after those is one of the product's details

_DEVICE_NAMES = lexicon.keys("devices")
_DOUBTFUL = frozenset(("also_modifiers", "also_products"))
_DIGITS = re.compile(r"(?<!\d)\d\d?(?!\d)|\d")  # `S9` and `S10` are rivals, but `T6037` is short for `T603700`
_DECIMAL = re.compile(r"\d+[.,]\d+")
_LETTER = re.compile(r"\D")
_PACK = re.compile(r"(?i)pack|pk|^[a-z]")  # `6 Pack` and `Set of 6`, but not `500 Pieces`
_TIMES = re.compile(r"(\d{1,3})x|x(\d{1,3})")


def statements(line: Line) -> Iterator[Statement]:
    words, is_extra = line.words, False
    for place, word in enumerate(words):
        is_extra = is_extra or word.role is Role.INCLUSION
        governor = line.governors[place] if line.governors else None
        if not (is_extra and word.colour):
            yield from _of_word(word)
        if word.is_code and governor and governor.role is Role.COMPATIBILITY:
            yield f"purpose:{word.sense}", True
        elif word.is_code and len(word.sense) >= LONG_CODE and not word.is_number:
            yield f"part:{word.sense[:PART_STEM]}", True
        if place and (word.is_number or word.quantity or "editions" in word.groups):
            yield from _in_context(line, place)
    yield from _of_count(words)
    yield from _of_purpose(line)
    yield from _of_warnings(words)


@memoized
def _of_word(word: Word) -> tuple[Statement, ...]:
    if word.quantity:
        return tuple(_of_quantity(word))
    if word.colour:
        colour = "grey" if word.colour == "silver" else word.colour
        shades = [part.sense[:4] for part in word.parts if not part.colour]  # `Matt` and `Matte`
        return ("colour", colour), (f"shade:{colour}", () if word.colour == "silver" else tuple(shades))
    if word.audience in ("men", "women", "boys", "girls"):
        return (("audience", word.audience),)
    if "genuine" in word.groups or word.role is Role.COMPATIBILITY_ALONE:
        return (("origin", word.is_link),)
    if "bare" in word.groups or "bundled" in word.groups:
        return (("bundle", "bundled" in word.groups),)
    if "sizes" in word.groups:
        return (("letters", word.key),)
    return tuple(_of_code(word.sense)) if word.is_code and not word.is_number else ()


def _of_code(code: str) -> Iterator[Statement]:
    """Codes are of different models if only their figures or their letters differ, or if they are long and built
    alike. A last letter is often just the colour."""
    yield f"model:{_DIGITS.sub('#', code)}", code
    if len(_LETTER.sub("", code)) >= 3:
        shape = _LETTER.sub("@", code)
        yield f"model:{re.sub('[^@]', '#', shape) if len(code) >= PART_STEM else shape}", code[:-1]


def _of_quantity(word: Word) -> Iterator[Statement]:
    assert word.quantity
    measures, amounts, times = word.quantity
    if measures in DEVICES:
        yield "device", True
    if measures == "storage":
        yield measures, amounts[0] * times  # `2 x 4GB` is sold as `8GB`
    elif measures == SIZE:
        yield (SIZE if word.parts[-1].key[0].isdecimal() else "letters"), word.parts[-1].key
    elif measures in LOADS and amounts[0] >= LOADS[measures]:
        yield from ((f"{measures}:{len(amounts)}", "load"), (f"load:{measures}", amounts))
    elif measures in EXACT:
        yield f"{measures}:{len(amounts)}", amounts
    elif measures in ROUNDED:
        yield f"{measures}:{len(amounts)}", _rounded(word)


def _rounded(word: Word) -> tuple[str, ...]:
    return tuple(f"{amount:.1e}" for amount in word.quantity.amounts) if word.quantity else ()


def _in_context(line: Line, place: int) -> Iterator[Statement]:
    """What a number, a measure or an edition says of the word before it."""
    words, is_attached = line.words, line.gaps[place] in TIGHT_GAPS
    word, before = words[place], words[place - 1]
    if word.quantity:
        if word.quantity.measures in ("length", "power", "voltage") and before.key.isalpha() and not before.is_link:
            yield f"measure:{before.sense} {word.quantity.measures}", _rounded(word)  # `Cable 2m`
    elif word.is_number and place == len(words) - 1 and (before.colour or not is_attached):
        if len(word.key.partition(".")[0]) <= 2:
            yield SIZE, word.key  # `Sneaker white 43`
    elif is_attached and place < LONGEST_NAME:
        if "editions" in word.groups:
            anchor = next((at for at in range(place, -1, -1) if "editions" not in words[at].groups), 0)
            is_brand = anchor == 0 and place + 1 < len(words) and words[place + 1].is_model_number  # `Beko Pro BCFD150`
            is_name = words[anchor].is_code or (anchor < NAME_WORDS and not (words[anchor].role or is_brand))
            if is_name and not (words[anchor].quantity or _DECIMAL.fullmatch(words[anchor].text)):  # `55cm Mini`
                yield f"edition:{words[anchor].sense} {word.sense}", True
        elif word.key.isdecimal() and before.key.isalpha() and not (before.is_link or before.colour):
            is_unit = place > 1 and words[place - 2].is_number  # `Pegasus 40`, but not `8 Core 16 Threads`
            yield from () if is_unit else ((f"number:{before.sense}", word.sense),)


def _of_count(words: list[Word]) -> Iterator[Statement]:
    """A title that counts nothing is of a single item. `500 Pieces` and `Zoom 3x` leave that open."""
    is_open = False
    for place, word in enumerate(words):
        count = 1.0
        if quantity := word.quantity:
            is_open = is_open or quantity.times > 1 or quantity.measures == COUNT
            if quantity.times > 1 and quantity.measures in PACKED:  # `4 x 3.7 GHz` is no multipack
                count = quantity.times
            elif quantity.measures == COUNT and _PACK.search(word.text):
                count = quantity.amounts[0]
        elif "x" in word.key and (times := _TIMES.fullmatch(word.key)):
            is_open = True
            if (times[1] and place == 0) or (times[2] and place == len(words) - 1 and word.text[0] == "x"):
                count = int(times[1] or times[2])
        elif word.key == "x" and place == 1 and words[0].key.isdecimal():
            is_open, count = True, float(words[0].key)
        if count > 1:
            yield from ((f"{COUNT}:1", (float(count),)), ("multipack", True))
    if not is_open:
        yield "multipack", False


def _of_purpose(line: Line) -> Iterator[Statement]:
    """Whether it is an accessory, and which. `Phone with Case` and `Stand Mixer` leave that open."""
    is_extra = is_open = is_accessory = False
    for place, word in enumerate(line.words):
        if word.role:
            is_extra = is_extra or word.role is Role.INCLUSION
            is_open = is_open or word.role in COMPATIBILITIES
        elif "accessories" in word.groups:
            is_open = True
            is_governed = line.governors and line.governors[place]
            is_detail = place >= LONGEST_NAME or (place > NAME_WORDS and place < len(line.words) - 2)
            if not (is_extra or is_governed or is_detail or word.groups & _DOUBTFUL):
                is_accessory = True
                yield "noun", word.sense[:4]  # `Battery` and `Batterie`
    if is_accessory or not is_open:
        yield "accessory", is_accessory
    if not is_open and any(word.key in _DEVICE_NAMES for word in line.words):
        yield "device", True


def _of_warnings(words: list[Word]) -> Iterator[Statement]:
    """No seller leaves out that it is a `Refill`, `Alcohol Free` or `Zero`."""
    for place, word in enumerate(words):
        is_caveat = "caveats" in word.groups and not any("bare" in part.groups for part in word.parts)
        is_bare = word.role is Role.NEGATION and place > 0 and all(rest.quantity for rest in words[place + 1 :])
        if is_caveat or ((is_bare or word.denies) and word.key not in lexicon.FEATURES):
            yield from [("warning", True)] * (place < LONGEST_NAME)
            return
    yield "warning", False
