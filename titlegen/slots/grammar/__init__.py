"""The grammar as data: the YAML files beside this one, with a user's additions from the settings on top."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import ValidationError, field_validator

from data_prep.errors import UserError
from data_prep.settings import Settings

FOLDER = Path(__file__).parent
NounClass = Literal["ms", "fs", "ns", "mp", "fp", "np"]
Rewrites = dict[re.Pattern[str], str]  # the first pattern that a word matches is replaced

_EXPORT_MARKS = re.compile(r"^\*?(?:[cCg]:|Google Shopping / )?|\s*[(\[].*$")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SHORTEST_COMPOUND_KEYWORD = 5
_NEEDED_PREFIXES = {"for": "for", "with": "with", "without": "without"}


class Grammar(Settings):
    """One language. Words are in lower case. The defaults are for a language of which nothing is known."""

    # Roles, and more places: `adjective` for a value that agrees, `phrase` for one with its own preposition,
    # and optionally `measure` for a size with a unit.
    order: tuple[str, ...] = ("brand", "series", "model", "category", "type", "name")
    capitals: Literal["title", "nouns", "sentence"] = "sentence"
    conjunction: str = "&"
    small_words: frozenset[str] = frozenset()  # get no capital, and may come twice
    prepositions: frozenset[str] = frozenset()
    prefixes: dict[str, str] = _NEEDED_PREFIXES  # by role
    unagreed_prefixes: dict[str, str] = {}
    unprefixed: frozenset[str] = frozenset()  # values that take no prefix
    labels: dict[str, str] = {}  # by slot name, the words before its value: `Size` for `size`
    translations: dict[str, dict[str, str]] = {}
    agreeing: frozenset[str] = frozenset()  # roles whose adjectives agree with the category
    head: Literal["first", "last"] = "last"  # the word of a phrase that decides agreement, or shows it
    premodifiers: frozenset[str] = frozenset()  # may stand before a first head
    compounds: bool = False  # whether a word's last part decides what it is
    colors: tuple[str, ...] = ()  # those that agree
    adjectives: frozenset[str] = frozenset()
    adjective_endings: tuple[str, ...] = ()
    invariables: frozenset[str] = frozenset()  # adjectives that never change
    stems: Rewrites = {}
    endings: dict[NounClass, Rewrites] = {}
    singulars: Rewrites = {}  # of a category, for a house style that names one thing
    nouns: dict[str, NounClass | Literal["?"]] = {}
    opposites: dict[str, str] = {}
    negation: str = "not {}"  # of an adjective with no opposite, which `{}` stands for
    phrase_negation: str = ""  # of several words, where that differs
    letters: str = ""  # these and `clues` (words, or `-endings`) tell the language of a record that names none
    clues: frozenset[str] = frozenset()

    @field_validator("prefixes")
    @classmethod
    def _keep_meaning(cls, prefixes: dict[str, str]) -> dict[str, str]:
        if missing := [role for role in _NEEDED_PREFIXES if not prefixes.get(role)]:
            raise ValueError(f"give a word for {missing[0]!r}, or its values would say something else")
        return prefixes


class Role(Settings):
    names: dict[str, tuple[str, ...]] = {}
    keywords: tuple[str, ...] = ()


class GrammarSettings(Settings):
    """Additions, in the form of the YAML files. A list adds to the built-in one, except that `order` replaces it."""

    roles: dict[str, dict[str, Any]] = {}
    languages: dict[str, dict[str, Any]] = {}

    @field_validator("roles")
    @classmethod
    def _known_roles(cls, roles: dict[str, Any]) -> dict[str, Any]:
        if unknown := roles.keys() - _read("roles").keys():
            raise ValueError(f"unknown role {min(unknown)!r}; the roles are: {', '.join(_read('roles'))}")
        return roles


class Grammars:
    """Every language's grammar, and the role that each slot name has."""

    def __init__(self, additions: GrammarSettings) -> None:
        built_in = sorted(path.stem for path in FOLDER.glob("??.yaml"))
        self.languages = {
            lang: _validate(Grammar, _extend(_read(lang) if lang in built_in else {}, additions.languages, lang), lang)
            for lang in dict.fromkeys(("en", *built_in, *additions.languages))
        }
        roles = {
            role: _validate(Role, _extend(entry, additions.roles, role), role) for role, entry in _read("roles").items()
        }
        self.importance = {role: rank for rank, role in enumerate(roles)}  # the lower, the more
        self._names: dict[str, tuple[str, str]] = {}
        added = {role: _validate(Role, entry, role) for role, entry in additions.roles.items()}
        for role, entry in (*added.items(), *roles.items()):  # a user's name wins
            for lang, names in entry.names.items():
                for name in names:
                    self._names.setdefault(name_key(name), (role, lang))
        # Bookkeeping first: `Compatible Image URL` is none of the title's business.
        ranked = sorted(roles, key=lambda role: role != "hidden")
        self._keywords = [(name_key(keyword), role) for role in ranked for keyword in roles[role].keywords]
        self.look_up = lru_cache(maxsize=1 << 12)(self._look_up)
        for lang, grammar in self.languages.items():
            if unknown := {*grammar.order, *grammar.prefixes} - {*roles, "adjective", "phrase", "measure"}:
                raise UserError(f"grammar for {lang}: unknown role {min(unknown)!r}; the roles are: {', '.join(roles)}")

    def _look_up(self, name: str) -> tuple[str, str | None]:
        """A slot name's role, and its language where that is known."""
        key = name_key(name)
        if key in self._names:
            return self._names[key]
        for keyword, role in self._keywords:
            may_end_compound = len(keyword) >= _SHORTEST_COMPOUND_KEYWORD
            if f"{'' if may_end_compound else ' '}{keyword} " in f" {key} ":
                return role, None
        return "other", None


def plain_name(name: str) -> str:
    """A slot name as words: `C:hasBackLight` gives `has Back Light`."""
    bare = _EXPORT_MARKS.sub("", name) or name
    return " ".join(
        (bare if " " in bare or bare[0].isupper() else _CAMEL_HUMP.sub(" ", bare)).replace("_", " ").split()
    )


def name_key(name: str) -> str:
    spaced = _CAMEL_HUMP.sub(" ", plain_name(name)).casefold() if name else ""
    unaccented = "".join(char for char in unicodedata.normalize("NFD", spaced) if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[aou])e", "", unaccented)))  # `Groesse` is `Größe`


@cache
def _read(name: str) -> dict[str, Any]:
    return yaml.load((FOLDER / f"{name}.yaml").read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _extend(base: Any, additions: Mapping[str, Any], key: str) -> Any:
    if key not in additions:
        return base
    added = additions[key]
    if isinstance(base, dict) and isinstance(added, dict):
        return {name: _extend(base.get(name), added, name) for name in (*added, *base)}
    return base + added if isinstance(base, list) and isinstance(added, list) and key != "order" else added


def _validate(kind: Any, entry: Any, name: str) -> Any:
    try:
        return kind.model_validate(entry)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, (name, *first["loc"])))
        raise UserError(f"grammar: {place}: {first['msg'].removeprefix('Value error, ')}") from None
