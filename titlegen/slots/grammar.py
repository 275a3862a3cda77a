"""The grammar as data: each language's grammar.yaml, with a user's additions from the settings on top."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import ValidationError, field_validator

from data_prep.errors import UserError
from data_prep.languages import GRAMMAR, KNOWN
from data_prep.roles import Role, Roles, built_in_roles, name_key
from data_prep.settings import Settings

NounClass = Literal["ms", "fs", "ns", "mp", "fp", "np"]
Rewrites = dict[re.Pattern[str], str]  # the first pattern that a word matches is replaced

_NEEDED_PREFIXES = {"for": "for", "with": "with", "without": "without"}


class Dative(Settings):
    """How a value changes after some prepositions: `mit großen Rädern`."""

    prepositions: frozenset[str]
    endings: dict[NounClass, str]  # of its adjectives, by its noun's class
    plural: str  # the ending that its noun gets


class Grammar(Settings):
    """One language. Words are in lower case. The defaults are for a language of which nothing is known."""

    # Roles, and more places: `adjective` for a value that agrees, `phrase` for one with its own preposition,
    # `labelled` for a figure with its name, and optionally `measure` for a size with a unit.
    order: tuple[str, ...] = ("brand", "series", "model", "category", "type", "name")
    capitals: Literal["title", "nouns", "sentence"] = "sentence"
    conjunction: str = "&"
    colon: str = ":"  # after a slot's name
    small_words: frozenset[str] = frozenset()  # get no capital, and may come twice
    prepositions: frozenset[str] = frozenset()
    prefixes: dict[str, str] = _NEEDED_PREFIXES  # by role
    unagreed_prefixes: dict[str, str] = {}
    repeated: frozenset[str] = frozenset()  # prefixes that a list says before each value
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
    feminines: Rewrites = {}  # of an adjective that feminines.tsv lacks
    stems: Rewrites = {}
    endings: dict[NounClass, Rewrites] = {}
    singulars: Rewrites = {}  # of a category, for a house style that names one thing
    nouns: dict[str, NounClass | Literal["?"]] = {}
    # These four tell a category's class where the tables of nouns don't. The first pattern that is found counts.
    senses: dict[re.Pattern[str], NounClass] = {}  # before the tables; of its noun and the words after it
    respellings: Rewrites = {}  # of a noun as it is often typed
    plural_ending: re.Pattern[str] | None = None
    noun_endings: dict[re.Pattern[str], NounClass] = {}  # after the tables; of its noun in the singular
    activities: re.Pattern[str] | None = None  # nouns for no thing, which have no colour: `Camping`
    detaching: frozenset[str] = frozenset()  # prepositions whose phrase gives way: `Colliers verts pour chiens`
    degrees: frozenset[str] = frozenset()  # adjectives that need to be told what is so: `high`, `short`
    modifiers: frozenset[str] = frozenset()  # name no thing; with `compounds` they join the noun: `Bio-Brot`
    dative: Dative | None = None
    people: dict[str, str] = {}  # words that say whom a level of a path is for, each with its form in a title
    young: frozenset[str] = frozenset()  # those of them that are children too
    animals: dict[str, str] = {}  # like `people`
    dependent_levels: frozenset[str] = frozenset()  # are for whatever their parent is: `Fahrräder > Zubehör`
    empty_levels: frozenset[str] = frozenset()  # say nothing that their parent doesn't: `Schuhe > Sonstige`
    side_levels: frozenset[str] = frozenset()  # follow their parent after a comma: `Schuhe > Sale`
    general_levels: frozenset[str] = frozenset()  # come for many purposes,
    purposes: dict[str, str] = {}  # which a parent may name: `{} de jardin` for `Jardin > Tables`
    bounds: frozenset[str] = frozenset()  # make a price or an age a range: `under`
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


class GrammarSettings(Settings):
    """Additions to roles.yaml and grammar.yaml. A list adds to the built-in one, except that `order` replaces it."""

    roles: dict[str, dict[str, Any]] = {}
    languages: dict[str, dict[str, Any]] = {}

    @field_validator("roles")
    @classmethod
    def _known_roles(cls, roles: dict[str, Any]) -> dict[str, Any]:
        if unknown := roles.keys() - built_in_roles().keys():
            raise ValueError(f"unknown role {min(unknown)!r}; the roles are: {', '.join(built_in_roles())}")
        return roles


class Grammars:
    """Every language's grammar, and the role that each slot name has."""

    def __init__(self, additions: GrammarSettings) -> None:
        built_in = {lang: language.grammar for lang, language in KNOWN.items() if language.grammar}
        self.languages = {
            lang: _grammar(entry, f"{KNOWN[lang].folder / GRAMMAR}: {lang}") for lang, entry in built_in.items()
        }
        for lang in additions.languages:
            self.languages[lang] = _grammar(
                _extend(built_in.get(lang, {}), additions.languages, lang), f"grammar: {lang}"
            )
        roles = built_in_roles()
        self.importance = {role: rank for rank, role in enumerate(roles)}  # the lower, the more
        added = {role: _validate(Role, entry, f"grammar: {role}") for role, entry in additions.roles.items()}
        self.roles = Roles(added)
        self.look_up = self.roles.look_up
        self._users_names = {
            *(name_key(name) for entry in added.values() for names in entry.names.values() for name in names),
            *(name_key(name) for grammar in self.languages.values() for name in grammar.labels),
        }

    def is_named(self, slot: str) -> bool:
        """Whether the user's additions give it a role or a label."""
        return name_key(slot) in self._users_names and self.look_up(slot)[0] != "hidden"


def _grammar(entry: Any, name: str) -> Grammar:
    grammar, roles = _validate(Grammar, entry, name), built_in_roles()
    if unknown := {*grammar.order, *grammar.prefixes} - {*roles, "adjective", "phrase", "labelled", "measure"}:
        raise UserError(f"{name}: unknown role {min(unknown)!r}; the roles are: {', '.join(roles)}")
    return grammar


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
        raise UserError(f"{place}: {first['msg'].removeprefix('Value error, ')}") from None
