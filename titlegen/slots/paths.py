"""What a category's path says that its last level doesn't: `Damen > Schuhe`, `Fahrräder > Zubehör`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from data_prep.languages import lexicon
from data_prep.text.quantities import read_quantity
from titlegen.slots.grammar import Grammar, Grammars
from titlegen.slots.morphology import Morphology

PATH_MARK = re.compile(r"\s+[>›»]\s+|(?<=[^\W\d])>(?=[^\W\d])")

_MATERIALS = frozenset(lexicon.entries("materials"))


class Reading(NamedTuple):
    role: str
    text: str


class Paths:
    def __init__(self, grammars: Grammars) -> None:
        self._languages = {lang: Morphology(lang, grammar) for lang, grammar in grammars.languages.items()}

    def read(self, path: str, lang: str) -> list[Reading]:
        """The category, and what the other levels say of it."""
        levels = PATH_MARK.split(path)
        language = self._languages.get(lang)
        if not language:
            return [Reading("category", levels[-1])]
        *parents, last = levels
        levels = [*(level for level in parents if level.lower() not in language.grammar.empty_levels), last]
        found: list[Reading] = []
        while len(levels) > 1 and (readings := _as_qualifier(levels, language)) is not None:
            found += readings
            levels.pop()
        *parents, category = levels
        if (
            parents
            and category.lower() in language.grammar.dependent_levels
            and (thing := _thing(parents[-1], language))
        ):
            found.append(Reading("for", language.as_object(thing)))
        elif parents and category.lower() in language.grammar.general_levels:
            category = language.grammar.purposes.get(parents[-1].lower(), "{}").replace("{}", category)
        says_whom = any(_audiences(text, language.grammar) for _, text in (Reading("", category), *found))
        if not (says_whom or language.grammar.prefixes["for"] in category.split(" ")):
            found += next(filter(None, (_audience_of(parent, language) for parent in reversed(parents))), [])
        return [Reading("category", category), *found]


def _as_qualifier(levels: Sequence[str], language: Morphology) -> list[Reading] | None:
    """A last level that names no thing, but only narrows its parent down: `Kleider > Lang`. None for any other."""
    grammar, level = language.grammar, levels[-1]
    word = level.lower()
    first, _, rest = word.partition(" ")
    if word in grammar.empty_levels:
        return []
    if word in grammar.side_levels:
        return [Reading("other", level)]
    word = rest if first == grammar.prefixes["for"] and rest in grammar.people else word
    if word in grammar.people or word in grammar.animals:
        return _audiences(word, grammar)
    if levels[-2].lower() in grammar.people:
        return None  # its parent names no thing either
    if (quantity := read_quantity(level)) and quantity.measures:
        return [Reading("size", level)]
    if word in lexicon.COLOURS and (language.color(word) or not language.is_listed(word) or grammar.compounds):
        return [Reading("color", level)] if word not in grammar.nouns else None
    if word in _MATERIALS and _is_plural(levels[-2], language):
        return [Reading("material", level)]
    if word in grammar.modifiers or (rest and language.is_preposition(first)):
        return [Reading("feature", level)]
    if not word.isalpha() or language.is_noun_too(word) or not _is_plural(levels[-2], language):
        return None
    is_likely = language.is_adjective(word) and not (language.noun_class(word) or word.endswith("s"))
    is_adjective = language.degree(word) or word in grammar.adjectives or is_likely
    return [Reading("feature", language.degree(word) or level)] if is_adjective else None


def _is_plural(level: str, language: Morphology) -> bool:
    found = language.phrase_class(level)
    return (found[1] == "p" if found else level.endswith("s")) and not language.conjunctions.search(level)


def _thing(level: str, language: Morphology) -> str | None:
    """What accessories under this level are for: `Kameras` under `Kameras & Zubehör`, and nothing under `Damen`."""
    grammar = language.grammar
    first, *others = (part.strip() for part in language.conjunctions.split(level))
    if others and not first.endswith("-") and all(other.lower() in grammar.dependent_levels for other in others):
        level = first
    words = level.lower().split(" ")
    is_dependent = any(word.endswith(tuple(grammar.dependent_levels)) for word in words)
    return None if is_dependent or _audiences(level, grammar) or grammar.prefixes["for"] in words else level


@lru_cache(maxsize=1 << 12)
def _audience_of(level: str, language: Morphology) -> list[Reading]:
    """Whom all of a level is for: `Damenmode` and `Mode femme`, but not `Damen & Herren` or `Hot Dogs`."""
    words = [word for word in level.split(" ") if "-" not in word or language.grammar.compounds]  # not `X-Men`
    may_say = (
        word
        for place, word in enumerate(words)
        if not place or language.grammar.head == "first" or words[place - 1] == language.grammar.prefixes["for"]
    )
    found = _audiences(" ".join(may_say), language.grammar)
    return found if len(found) == 1 and not language.conjunctions.search(level) else []


def _audiences(level: str, grammar: Grammar) -> list[Reading]:
    words = level.lower().replace("’", "'").replace("-", " ").split(" ")
    found = [
        Reading(role, written)
        for role, table in (("gender", grammar.people), ("for", grammar.animals))
        for word in words
        if word in table or (grammar.compounds and word.startswith(tuple(table)))
        for start, written in table.items()
        if word == start or (grammar.compounds and word.startswith(start))
    ]
    return list(dict.fromkeys(found))
