"""Every language's words in one set of tables, since a listing may mix languages."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import Any

from data_prep.languages import COMMON, KNOWN, unaccented
from data_prep.memo import memoized
from data_prep.text.spellings import word_key
from data_prep.text.tokenizer import words

ANY_NUMBER = "9"
NOISE = frozenset(("promotion", "condition", "unused", "shipping"))
FOREIGN = "other"  # any language with no folder
CLEAR_LEAD = 1.2  # in Zipf values: German and French texts quote English words about that much less often
RARE = 2.0  # about that of a word that a table lacks

_FILES = [language.words for language in (*KNOWN.values(), COMMON)]
# Groups that are asked for by name, and leave no mark on a word.
_UNMARKED = {
    *("marker_pattern", "shops", "spellings", "counted", "idioms", "features", "discounts", "lookalikes", "called"),
    *("connectors", "convertible", "negation_prefixes", "negation_suffixes", "exclusions"),
    *("question_starts", "question_ends", "statements", "lettered", "wholes"),
    *("copy_marks", "businesses", "contents", "any_size", "kinds", "sorts"),
    *("packs", "pack_counts", "legal_forms", "publishers", "articles", "totals", "devices", "generations"),
}
_OWN = {word.strip() for file in _FILES for word in file.get("lookalikes", "").split(",")}
_GERMAN_ASCII = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


class Role(Enum):
    """What a function word does to its neighbours."""

    NEGATION = auto()
    WIDE_NEGATION = auto()
    COMPATIBILITY = auto()
    COMPATIBILITY_ALONE = auto()
    INCLUSION = auto()
    CONJUNCTION = auto()
    LINK = auto()


@dataclass(slots=True)
class Phrases:
    """A tree of the phrases that begin with some words."""

    groups: frozenset[str] = frozenset()  # those that list the phrase that ends here
    longer: dict[str, "Phrases"] = field(default_factory=dict)  # by the next word's key


def key_of(text: str) -> str:
    """What all spellings share, of one word or several: `MS 880`, `ms-880` and `MS880` have one key."""
    return word_key(text.replace(" ", "-").replace("/", "-")) or text


def _entries(text: str) -> Iterator[str]:
    """Each entry, also as people type it without accents, unless that is another word: `fur`."""
    for entry in filter(None, map(str.strip, text.split(","))):
        yield entry
        if not entry.isascii():
            yield from (typed for typed in (entry.translate(_GERMAN_ASCII), unaccented(entry)) if typed not in _OWN)


def entries(*groups: str) -> list[str]:
    return [entry for file in _FILES for group in groups for entry in _entries(file.get(group, ""))]


@cache
def keys(*groups: str) -> frozenset[str]:
    return frozenset(map(key_of, entries(*groups)))


def listed(lang: str, group: str, name: str | None = None) -> list[str]:
    """One language's own entries, as they are spelled. `name` chooses among a group's classes."""
    found: Any = KNOWN[lang].words.get(group, "") if lang in KNOWN else ""
    text = found.get(name, "") if found and name else found
    return [entry for entry in map(str.strip, text.split(",")) if entry]


def any_of(*groups: str) -> str:
    """A pattern for their entries."""
    return "|".join(map(re.escape, entries(*groups)))


def _classes(group: str) -> dict[str, str]:
    return {entry: name for file in _FILES for name, text in file.get(group, {}).items() for entry in _entries(text)}


def _with_quantities(keys: list[str]) -> list[str]:
    """`9 year` is one word in a line, so a phrase has it as what it measures."""
    for place in reversed(range(len(keys) - 1)):
        if keys[place] == ANY_NUMBER and keys[place + 1] in UNITS and keys[place + 1] not in ROLES:
            keys[place : place + 2] = [f"{ANY_NUMBER} {UNITS[keys[place + 1]][0]}"]
    return keys


def _groups_and_phrases() -> tuple[dict[str, frozenset[str]], dict[str, Phrases]]:
    """The groups of each single word, and the tree of longer entries."""
    singles: dict[str, frozenset[str]] = defaultdict(frozenset)
    root = Phrases()
    lists = {name for file in _FILES for name, text in file.items() if isinstance(text, str)}
    for group in lists - _UNMARKED:
        for entry in entries(group):
            keys = [key_of(word) for part in entry.split() for word in words(part) or [part]]
            keys = _with_quantities(keys)
            if len(keys) == 1 or "-".join(entry.split()) == "-".join(words(entry)):  # `Brand-New` is one word
                singles[key_of(entry)] |= {group}
            if len(keys) > 1 and (" " in entry or "/" not in entry):
                node = root
                for key in keys:
                    node = node.longer.setdefault(key, Phrases())
                node.groups |= {group}
    return dict(singles), root.longer


ROLES = {
    entry: role
    for group, role in {
        "links": Role.LINK,
        "conjunctions": Role.CONJUNCTION,
        "inclusion": Role.INCLUSION,
        "compatibility": Role.COMPATIBILITY,
        "compatibility_alone": Role.COMPATIBILITY_ALONE,
        "negations": Role.NEGATION,
        "wide_negations": Role.WIDE_NEGATION,
    }.items()
    for entry in entries(group)
}
FEATURES, IDIOMS = keys("features"), keys("features", "idioms")
COLOURS, AUDIENCES, SIZE_NAMES = _classes("colours"), _classes("audiences"), _classes("size_names")
SPELLINGS = {entry.lower(): entry for entry in entries("spellings")}
_UNITS = [
    (spelling, measured, size)
    for file in _FILES
    for measured, sizes in file.get("units", {}).items()
    for unit, size in sizes.items()
    for spelling in dict.fromkeys((unit, unaccented(unit)))
]
UNITS: dict[str, tuple[str, float]] = {unit.lower(): (measured, float(size)) for unit, measured, size in _UNITS}
UNIT_SPELLINGS = {unit.lower(): unit for unit, _, _ in _UNITS}
GROUPS, PHRASES = _groups_and_phrases()
LANGUAGE_NAMES = {name.lower(): code for code, one in KNOWN.items() for name in _entries(one.words.get("called", ""))}

# What a title may add to its slots, spelled as listed. `s`, `d` and `l` are what remains of `'s`, `d'` and `l'`.
_ADDED = {entry.strip() for file in _FILES for entry in file.get("connectors", "").split(",")} - {""}
ADDED_NEGATIONS = frozenset(word for word in _ADDED if ROLES.get(word) in (Role.NEGATION, Role.WIDE_NEGATION))
CONNECTORS = frozenset(_ADDED - ADDED_NEGATIONS)
ANDS = sorted(word for word in CONNECTORS if ROLES.get(word) is Role.CONJUNCTION)
CONVERTIBLE = {unit: UNITS[unit] for unit in entries("convertible") if unit in UNITS}
_VALUES = {value.casefold(): kind for value, kind in _classes("values").items()}

_MARKERS = {
    code: re.compile(one.words["marker_pattern"]) for code, one in KNOWN.items() if "marker_pattern" in one.words
}
_FREQUENT_IN = {**KNOWN, FOREIGN: COMMON}
CODES = tuple(_FREQUENT_IN)


def role_of(text: str) -> Role | None:
    return ROLES.get(text.lower().replace("’", "'"))


def is_known_script(text: str) -> bool:
    """Whether some language's words are written in the script of each of its letters."""
    return text.isascii() or _scripts(text) <= _known_scripts()


def _scripts(text: str) -> set[str]:
    return {unicodedata.name(letter, "").partition(" ")[0] for letter in set(text) if letter.isalpha()}


@cache
def _known_scripts() -> set[str]:
    return _scripts("".join([*ROLES, "µº"]))


@memoized
def kind_of_value(value: str) -> str | None:
    """What a slot's whole value is, by the group `values`."""
    return _VALUES.get(value.casefold().replace("’", "'"))


def is_dummy(value: str) -> bool:
    """Whether the value only fills a field, as `Does not apply` does. It never shows in a title."""
    return kind_of_value(value) == "dummy"


def is_no_brand(value: str) -> bool:
    """Whether a brand slot's value says that there is no brand. It is then a word, and may be inflected."""
    return kind_of_value(value) == "no_brand"


def yes_or_no(value: str) -> bool | None:
    """None for any other value, also for a short answer: `N` may be a size. Don't ask it of a brand."""
    kind = kind_of_value(value)
    return kind == "yes" if kind in ("yes", "no") else None


def frequencies(plain: str) -> list[float]:
    """An unaccented word's Zipf value in each of `CODES`; 0 where it is rare."""
    return [language.frequencies.get(plain, 0.0) for language in _FREQUENT_IN.values()]


def language_of(key: str, zipfs: list[float]) -> str | None:
    """The language that a word gives away, if any."""
    second, first = sorted(zipfs)[-2:]
    lead = CLEAR_LEAD / 2 if key in COLOURS or key in AUDIENCES else CLEAR_LEAD  # these are no names
    if len(key) < 3:
        return None
    if first - max(second, RARE) >= lead:
        return CODES[zipfs.index(first)]
    if second or key in SPELLINGS:
        return None
    return next((code for code, marker in _MARKERS.items() if marker.search(key)), None)
