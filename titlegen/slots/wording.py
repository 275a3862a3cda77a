"""How the grammar words one fact, and where in the title it puts it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from data_prep.languages import KNOWN, lexicon
from data_prep.roles import Roles, name_key
from data_prep.text.quantities import read_quantity
from data_prep.text.words import COMPATIBILITIES, NEGATIONS
from titlegen.slots import senses
from titlegen.slots.grammar import Grammar, Grammars
from titlegen.slots.morphology import Morphology
from titlegen.slots.page import NAMING_ROLES, Attribute, Page

LISTED_ROLES = {"category", "brand", "color", "material", "gender", "for", "with", "without"}  # joined by `and`
_COMMON_WORD_ROLES = {"brand", "color", "material", "gender", "age", "condition", "property", "feature", "style"}
_FIRST_FIGURE = re.compile(r"(?:[€$£¥]|\b[A-Z]{3})? ?\d")
_CURRENCY = re.compile(r"[€$£¥]|\b[A-Z]{3}\b|(?i:euro|dollar|pound|franc)")
_MATERIALS = tuple(lexicon.entries("materials"))
_GOVERNORS = {"for": COMPATIBILITIES, "without": NEGATIONS}


class Phrase(NamedTuple):
    place: str  # an entry of the grammar's `order`
    prefix: str  # a preposition or a label, or empty
    text: str
    lacks_gender: bool = False  # it would have agreed with the noun, had the noun's gender been known


Placed = tuple[Phrase, Attribute]


class Wording(Morphology):
    def __init__(self, lang: str, grammar: Grammar, roles: Roles) -> None:
        super().__init__(lang, grammar)
        self.roles = roles
        self.phrase = lru_cache(maxsize=1 << 16)(self._phrase)
        self.phrase_class = lru_cache(maxsize=1 << 14)(self.phrase_class)  # type: ignore[method-assign]
        self.has_phrase = lru_cache(maxsize=1 << 14)(self.has_phrase)  # type: ignore[method-assign]
        self.after = lru_cache(maxsize=1 << 14)(self.after)  # type: ignore[method-assign]
        self._labels = {name_key(slot): label for slot, label in grammar.labels.items()}
        prefixes = KNOWN[lang].words.get("negation_prefixes", "") if lang in KNOWN else ""
        self.negation_prefix: str = prefixes.partition(",")[0]
        self.ranks = defaultdict(grammar.order.__len__, {place: rank for rank, place in enumerate(grammar.order)})

    def rank(self, place: str) -> int:
        return self.ranks[place]

    def agreement(self, attributes: Sequence[Attribute], guess: bool = True) -> str | None:
        """The class of noun that a page's adjectives agree with."""
        if not self.grammar.agreeing:
            return None
        categories = [attribute.text for attribute in attributes if attribute.role == "category"]
        return self.phrase_class(", ".join(categories), guess) if categories else None

    def join(self, texts: Sequence[str], prefix: str = "") -> str:
        """A list, after its preposition if it has one."""
        if prefix and prefix in self.grammar.repeated:
            texts = [texts[0], *(f"{prefix} {text}" for text in texts[1:])]
        return f"{', '.join(texts[:-1])} {self.grammar.conjunction} {texts[-1]}" if len(texts) > 1 else texts[0]

    def is_bare_number(self, attribute: Attribute) -> bool:
        """Whether the title shows a number and not what it counts."""
        return attribute.text.isdecimal() and not self.phrase(attribute, None).prefix

    def translate(self, attribute: Attribute) -> str:
        """A feed's code (`female`) or a yes/no slot's name in this language's words. Any other value stays."""
        text = senses.asked(attribute.text) if attribute.role == "property" else attribute.text
        return self.grammar.translations.get(attribute.role, {}).get(text.lower()) or text

    def has_phrase(self, category: str, role: str) -> bool:
        """Whether a category says what it is for, or made of: `Tables en bois`, but not `Fruits en conserve`."""
        _, said, rest = category.lower().partition(f" {self.grammar.prefixes.get(role)} ")
        return bool(said) and (role != "material" or any(word.endswith(_MATERIALS) for word in rest.split(" ")))

    def named(self, label: str, value: str) -> Phrase:
        """`Absatz: hoch`, but `lot de 4`."""
        runs_on = self.is_preposition(label.rpartition(" ")[2])
        return Phrase("labelled", label + self.grammar.colon * (not runs_on), self.spell_word(value))

    def spell_word(self, word: str) -> str:
        """A value of one word, as it stands after its label."""
        return word.lower() if self.grammar.capitals != "title" and self.degree(word) else self._spell("style", word)

    def spell_name(self, name: str) -> str:
        """A slot's name, as it stands inside a title."""
        if self.grammar.capitals != "sentence":
            return self.capitalize(name)
        first, space, rest = name.partition(" ")
        return (first.lower() if first.istitle() else first) + space + rest

    def _phrase(self, attribute: Attribute, noun_class: str | None) -> Phrase:
        role, grammar = attribute.role, self.grammar
        if attribute.is_brand:
            return Phrase(role, "", attribute.text)
        if role == "price":
            return self._price(attribute)
        text = self.translate(attribute)
        if attribute.answer is not None:
            return self._answer(text, attribute.answer, noun_class)
        if role not in NAMING_ROLES and (phrase := self._with_own_preposition(role, text)):
            return phrase
        adjective = self._adjective(role, text)
        if adjective and noun_class:
            return Phrase("adjective", "", self.inflect(adjective, noun_class))
        prefix = grammar.prefixes.get(role, "")
        # Where colours follow the noun anyway, one that never agrees needs no help: `Chaussures marron`.
        if adjective or grammar.head == "last":
            prefix = grammar.unagreed_prefixes.get(role, prefix)
        if senses.denies(text) if role == "without" else text.lower() in grammar.unprefixed:
            prefix = ""
        if role not in ("for", "without") and self._labels:
            prefix = self._labels.get(name_key(attribute.slot), prefix)
        if adjective and not prefix:
            return Phrase("property" if role == "brand" else role, "", adjective, lacks_gender=True)
        is_measure = role == "size" and not prefix and "measure" in grammar.order and read_quantity(text)
        return Phrase("measure" if is_measure else role, prefix, self._spell(role, adjective or text), bool(adjective))

    def _price(self, attribute: Attribute) -> Phrase:
        """`Sofas unter 500 €`, `Sofas, 100-200 €`, and with no currency `Sofas, Preis 100-200`."""
        text = attribute.text
        for given, bound in self.grammar.translations.get("price", {}).items():
            if text.lower().startswith(given):
                text = f"{bound} {text[len(given) :].lstrip()}"
        has_bound = self.has_bound(text)
        text = text[0].lower() + text[1:] if has_bound else text
        if not _CURRENCY.search(text):
            return Phrase("labelled", self.roles.labels["price"].get(self.lang, attribute.slot), text)
        return Phrase("price" if has_bound else "labelled", "", text)

    def has_bound(self, text: str) -> bool:
        """Whether it is a figure after a word such as `ab` or `under`."""
        figure = _FIRST_FIGURE.search(text)
        return bool(figure and text[: figure.start()].lower().replace("’", "'").strip() in self.grammar.bounds)

    def _with_own_preposition(self, role: str, text: str) -> Phrase | None:
        """`For Apple` needs no second `for`, and `sans fil` stands where such phrases do."""
        first, _, rest = text.partition(" ")
        first, prefixes = first.lower(), self.grammar.prefixes
        if not self._opens_phrase(text):
            return None
        if role in _GOVERNORS and first != prefixes[role] and senses.opening_role(text) not in _GOVERNORS[role]:
            return None
        if first == prefixes.get(role):
            return Phrase(role, first, self._spell(role, rest))
        return Phrase(role if role in prefixes else "phrase", "", f"{first} {self._spell(role, rest)}".rstrip())

    def _opens_phrase(self, text: str) -> bool:
        first, _, rest = text.partition(" ")
        return self.is_preposition(first) and bool(rest or "'" in first) and (len(first) > 1 or first in "àÀ")

    def _adjective(self, role: str, text: str) -> str | None:
        """The value as an adjective's base form, if it is one that agrees."""
        if role not in self.grammar.agreeing:
            return None
        if role == "color":
            return self.color(text)
        return self._lower_head(text) if self.is_adjective(text) and not self.is_noun_too(text) else None

    def _lower_head(self, text: str) -> str:
        if self.grammar.head == "first":
            return self.lower(text)
        start, space, last = text.rpartition(" ")
        return start + space + (last if "-" in last else last.lower())

    def _answer(self, name: str, answer: bool, noun_class: str | None) -> Phrase:
        """`Unsigned` for an adjective's name, `without Bluetooth` for a noun's."""
        grammar, role = self.grammar, "with" if answer else "without"
        first, _, rest = name.partition(" ")
        if first.lower() == grammar.prefixes["with"] and rest:
            return Phrase(role, grammar.prefixes[role], self._spell("property", rest))
        own = self._with_own_preposition("property", name)
        is_adjective = self.is_adjective(name) and not self.is_noun_too(name)
        if not own and is_adjective and (answer or not rest or not grammar.phrase_negation):
            return self._adjective_answer(name, answer, noun_class)
        if not own and not is_adjective and not senses.governs(name):
            return Phrase(role, grammar.prefixes[role], self._spell("property", name))
        phrase = own or Phrase("other", "", self._spell("property", name))
        negation = grammar.phrase_negation or grammar.negation
        return phrase if answer else Phrase("other", "", negation.replace("{}", phrase.text))

    def _adjective_answer(self, name: str, answer: bool, noun_class: str | None) -> Phrase:
        agrees = "property" in self.grammar.agreeing
        opposite = None if answer else self.grammar.opposites.get(name.lower())
        text = opposite or (self._lower_head(name) if agrees else name)
        if agrees and noun_class:
            text = self.inflect(text, noun_class)
        if not answer and not opposite:
            text = self.grammar.negation.replace("{}", text)
        if not agrees:
            return Phrase("property", "", self.capitalize(text))
        return Phrase("adjective" if noun_class else "property", "", text, not noun_class)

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
        self._known = {lang: Wording(lang, grammar, grammars.roles) for lang, grammar in grammars.languages.items()}
        self._plain = Wording("", Grammar(), grammars.roles)

    def of(self, page: Page) -> Wording:
        return self._known.get(page.lang, self._plain)
