"""How the grammar words one fact, and where in the title it puts it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from data_prep.grounding_words import NEGATIONS
from titlegen.slots.grammar import Grammar, Grammars, name_key, plain_name
from titlegen.slots.morphology import Morphology
from titlegen.slots.page import DENIALS, Attribute, Page, word_stems

LISTED_ROLES = {"category", "brand", "color", "material", "gender", "for", "with", "without"}  # joined by `and`
_COMMON_WORD_ROLES = {"brand", "color", "material", "gender", "age", "condition", "property", "feature", "style"}
_BARE_NUMBER = re.compile(r"\d+(?:[.,/-]\d+)?")
_QUESTION = re.compile(r"^(?:is|has|ist|hat) |\s*\?$", re.IGNORECASE)


class Phrase(NamedTuple):
    place: str  # an entry of the grammar's `order`
    prefix: str  # a preposition or a label, or empty
    text: str
    lacks_gender: bool = False  # it would have agreed with the noun, had the noun's gender been known


class Wording(Morphology):
    def __init__(self, lang: str, grammar: Grammar) -> None:
        super().__init__(lang, grammar)
        self.phrase = lru_cache(maxsize=1 << 16)(self._phrase)
        self.phrase_class = lru_cache(maxsize=1 << 14)(self.phrase_class)  # type: ignore[method-assign]
        self._ranks = {place: rank for rank, place in enumerate(grammar.order)}

    def rank(self, place: str) -> int:
        return self._ranks.get(place, len(self._ranks))

    def agreement(self, attributes: Sequence[Attribute]) -> str | None:
        """The class of noun that a page's adjectives agree with."""
        if not self.grammar.agreeing:
            return None
        categories = [attribute.text for attribute in attributes if attribute.role == "category"]
        return self.phrase_class(", ".join(categories)) if categories else None

    def join(self, texts: Sequence[str]) -> str:
        return f"{', '.join(texts[:-1])} {self.grammar.conjunction} {texts[-1]}" if len(texts) > 1 else texts[0]

    def _phrase(self, attribute: Attribute, noun_class: str | None) -> Phrase:
        role, grammar = attribute.role, self.grammar
        if attribute.is_brand:
            return Phrase(role, "", attribute.text)
        text = _QUESTION.sub("", attribute.text) if role == "property" else attribute.text
        text = grammar.translations.get(role, {}).get(text.lower(), text)
        if not text:
            return Phrase(role, "", "")
        if attribute.answer is not None:
            return self._answer(text, attribute.answer, noun_class)
        first, _, rest = text.partition(" ")
        if role not in ("category", "name", "model", "series") and self._opens_phrase(text):
            is_own_prefix = first.lower() == grammar.prefixes.get(role) and rest
            if role != "without" or first.lower() in NEGATIONS:
                place = role if role in grammar.prefixes else "phrase"
                if is_own_prefix:
                    return Phrase(place, first.lower(), self._spell(role, rest))
                return Phrase(place, "", f"{first.lower()} {self._spell(role, rest)}".rstrip())
        adjective = self._adjective(role, text)
        if adjective and noun_class:
            return Phrase("adjective", "", self.inflect(adjective, noun_class))
        if text.lower() in grammar.unprefixed:
            return Phrase(role, "", self._spell(role, text), bool(adjective))
        prefix = grammar.prefixes.get(role, "")
        # Where colours follow the noun anyway, one that never agrees needs no help: `Chaussures marron`.
        if adjective or grammar.head == "last":
            prefix = grammar.unagreed_prefixes.get(role, prefix)
        if role in ("size", "capacity", "other") and _BARE_NUMBER.fullmatch(text):
            prefix = self._label(attribute.slot)
        base = adjective if adjective and (role != "color" or not prefix) else self._spell(role, adjective or text)
        return Phrase(role, prefix, base, bool(adjective))

    def _opens_phrase(self, text: str) -> bool:
        first, _, rest = text.partition(" ")
        return self.is_preposition(first) and bool(rest or "'" in first) and (len(first) > 1 or first in "àÀ")

    def _adjective(self, role: str, text: str) -> str | None:
        """The value as an adjective's base form, if it is one that agrees."""
        if role not in self.grammar.agreeing:
            return None
        if role == "color":
            return self.color(text)
        return self._lower_head(text) if self.is_adjective(text) else None

    def _lower_head(self, text: str) -> str:
        if self.grammar.head == "first":
            return self.lower(text)
        start, space, last = text.rpartition(" ")
        return start + space + (last if "-" in last else last.lower())

    def _answer(self, name: str, answer: bool, noun_class: str | None) -> Phrase:
        """`Unsigned` for an adjective's name, `without Bluetooth` for a noun's."""
        grammar = self.grammar
        first, _, rest = name.partition(" ")
        if first.lower() == grammar.prefixes.get("with") and rest:
            name, is_adjective = rest, False
        else:
            is_adjective = self.is_adjective(name) and not self._opens_phrase(name)
        role = "with" if answer else "without"
        if not is_adjective:
            if answer and self._opens_phrase(name):
                return Phrase("phrase", "", f"{first.lower()} {self._spell('property', rest)}".rstrip())
            if role in grammar.prefixes and not self._opens_phrase(name) and DENIALS.isdisjoint(word_stems(name)):
                return Phrase(role, grammar.prefixes[role], self._spell("property", name))
            negation = grammar.negation or "{}: ✗"
            return Phrase("other", "", name if answer else negation.format(self._spell("property", name)))
        agrees = "property" in grammar.agreeing
        opposite = None if answer else grammar.opposites.get(name.lower())
        text = opposite or (self._lower_head(name) if agrees else name)
        if agrees and noun_class:
            text = self.inflect(text, noun_class)
        if not answer and not opposite:
            text = (grammar.negation or "{}: ✗").format(text)
        if not agrees:
            return Phrase("property", "", self.capitalize(text))
        return Phrase("adjective" if noun_class else "property", "", text, not noun_class)

    def _label(self, slot: str) -> str:
        """A bare number says nothing without its slot's name."""
        if name_key(slot) == "size" and self.grammar.size_label:
            return self.grammar.size_label
        return self._spell("property", plain_name(slot)) if slot else ""

    def _spell(self, role: str, text: str) -> str:
        if self.grammar.capitals == "sentence":
            return self.lower(text) if role in _COMMON_WORD_ROLES else text
        if role in ("code", "size", "capacity") or (
            self.grammar.capitals == "nouns" and self.is_adjective(text) and role != "color"
        ):
            return text
        return self.capitalize(text)


class Wordings:
    """Each language's wording. One with no grammar gets a plain one."""

    def __init__(self, grammars: Grammars) -> None:
        self._known = {lang: Wording(lang, grammar) for lang, grammar in grammars.languages.items()}
        self._plain = Wording("", Grammar())

    def of(self, page: Page) -> Wording:
        return self._known.get(page.lang, self._plain)
