"""What the defaults know of English, German and French listings. The words are in the YAML files beside this one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from importlib.resources import files
from typing import Any

import yaml

from data_prep.text.spellings import word_key
from data_prep.text.tokenizer import words

LANGUAGES = ("en", "de", "fr")
ANY_NUMBER = "9"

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


class Phrase(Enum):
    NOISE = auto()
    DOUBTFUL = auto()
    NAME = auto()
    GOVERNOR = auto()  # a function word made of several: `compatible with`


@dataclass(slots=True)
class Phrases:
    """A tree of the phrases that begin with some words."""

    kind: Phrase | None = None  # of the one that ends here
    longer: dict[str, "Phrases"] = field(default_factory=dict)  # by the next word's key


def key_of(text: str) -> str:
    """What all spellings share, of one word or several: `MS 880`, `ms-880` and `MS880` have one key."""
    return word_key(text.replace(" ", "-").replace("/", "-")) or text


def _read(name: str) -> dict[str, Any]:
    text = files(__name__).joinpath(f"{name}.yaml").read_text(encoding="utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


_FILES = {name: _read(name) for name in (*LANGUAGES, "common")}


def _split(entries: str) -> list[str]:
    return [entry.strip() for entry in entries.split(",") if entry.strip()]


def _as_typed(entries: Iterable[str]) -> Iterator[str]:
    """Each entry, also as people type it without accents. `à` is an exception: `a` is too often something else."""
    for entry in entries:
        yield entry
        if not entry.isascii() and len(entry) > 1:
            yield entry.translate(_GERMAN_ASCII)
            yield unicodedata.normalize("NFD", entry.replace("ß", "ss")).encode("ascii", "ignore").decode()


def _group(*names: str) -> list[str]:
    return [entry for file in _FILES.values() for name in names for entry in _as_typed(_split(file.get(name, "")))]


def _keys(*names: str) -> frozenset[str]:
    return frozenset(map(key_of, _group(*names)))


def _phrases() -> dict[str, list[tuple[tuple[str, ...], Phrase]]]:
    """By first word. Of two kinds for one phrase, the later counts."""
    kinds = {
        Phrase.DOUBTFUL: _group("doubtful"),
        Phrase.NOISE: _group("promotion", "condition", "shipping"),
        Phrase.GOVERNOR: [entry for entry in _group("compatibility", "negations") if " " in entry],
        Phrase.NAME: _group("names"),
    }
    by_first: dict[str, list[tuple[tuple[str, ...], Phrase]]] = {}
    for kind, entries in kinds.items():
        for entry in entries:
            spaced = tuple(key_of(word) for part in entry.split() for word in words(part) or [part])
            for keys in dict.fromkeys([spaced, (key_of(entry),)]) if kind is Phrase.NOISE else [spaced]:  # `Brand-New`
                by_first.setdefault(keys[0], []).append((keys, kind))
    return by_first


def _tree(phrases: Iterable[tuple[tuple[str, ...], Phrase]]) -> dict[str, Phrases]:
    root = Phrases()
    for keys, kind in phrases:
        node = root
        for key in keys:
            node = node.longer.setdefault(key, Phrases())
        node.kind = kind
    return root.longer


PHRASES = _phrases()
PHRASE_TREE = _tree(phrase for phrases in PHRASES.values() for phrase in phrases)
ROLES = {
    entry: role
    for role, group in {
        Role.LINK: "links",
        Role.CONJUNCTION: "conjunctions",
        Role.INCLUSION: "inclusion",
        Role.COMPATIBILITY: "compatibility",
        Role.COMPATIBILITY_ALONE: "compatibility_alone",
        Role.NEGATION: "negations",
        Role.WIDE_NEGATION: "wide_negations",
    }.items()
    for entry in _group(group)
}
NOISE_WORDS = _keys("promotion", "condition", "shipping") | {"top"}
NAME_STARTS = _keys("name_starts")
NEGATION_ENDINGS = _keys("negation_endings")
SIZE_REGIONS = _keys("size_regions")
SIZE_LABELS = _keys("size_labels") | SIZE_REGIONS
IDIOMS = _keys("idioms")
EDITIONS = _keys("editions")
COMPATIBLE = _keys("compatibility_alone")
SHADES_BEFORE, SHADES_AFTER = _keys("shades_before"), _keys("shades_after")
VARIANT_QUANTITIES = frozenset(_split(_FILES["common"]["variant_quantities"]))
BUNDLES = dict.fromkeys(_keys("bundled"), "bundled") | dict.fromkeys(_keys("bare"), "bare")
SHOPS = _group("shops")
COLOURS = {
    name: colour
    for language in LANGUAGES
    for colour, names in _FILES[language]["colours"].items()
    for name in _as_typed(_split(names))
}
UNITS: dict[str, tuple[str, float]] = {
    unit.lower(): (quantity, size)
    for quantity, sizes in _FILES["common"]["units"].items()
    for unit, size in sizes.items()
}
UNIT_SPELLINGS = {unit.lower(): unit for sizes in _FILES["common"]["units"].values() for unit in sizes}
SPELLINGS = {entry.lower(): entry for entry in _split(_FILES["common"]["spellings"])}

_MARKERS = {key_of(entry): name for name in LANGUAGES for entry in _as_typed(_split(_FILES[name]["markers"]))}
_MARKER_PATTERNS = {
    name: re.compile(file["marker_pattern"]) for name, file in _FILES.items() if "marker_pattern" in file
}


def role_of(text: str) -> Role | None:
    return ROLES.get(text.lower().replace("’", "'"))


def language_of(key: str) -> str | None:
    """The language that a word gives away, if any."""
    if key in _MARKERS:
        return _MARKERS[key]
    if key in SPELLINGS:
        return None
    return next((name for name, pattern in _MARKER_PATTERNS.items() if pattern.search(key)), None)
