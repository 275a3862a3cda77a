"""Restate a value that would read badly, or say the opposite, as it is given."""

import re
from collections.abc import Sequence
from functools import lru_cache

from data_prep.languages import lexicon
from data_prep.text.tokenizer import LETTERS
from titlegen.slots import senses
from titlegen.slots.page import Attribute
from titlegen.slots.wording import Wording

_RESTATED_ROLES = {"with", "without", "property", "size", "gender", "age", "style"}
_LIST_MARK = re.compile(r"\s*(?:[;|]|,(?! ?\d))\s*")
_SIZES = frozenset(lexicon.entries("sizes"))


def restated(attributes: Sequence[Attribute], wording: Wording) -> list[Attribute]:
    return [
        part for item in attributes for part in (_restated(item, wording) if item.role in _RESTATED_ROLES else (item,))
    ]


@lru_cache(maxsize=1 << 14)
def _restated(attribute: Attribute, wording: Wording) -> Sequence[Attribute]:
    role, slot, text, answer = attribute
    if role == "size":
        return [_as_adjective(attribute, wording)]
    if role in ("gender", "age"):
        return [_as_audience(attribute, wording)]
    if role == "style":
        return [attribute._replace(text=wording.masculine(text))]
    if role == "property":
        first, _, rest = wording.translate(attribute).partition(" ")
        is_twice_denied = answer is False and rest and first.lower() == wording.grammar.prefixes["without"]
        return [Attribute(role, slot, rest, True) if is_twice_denied else attribute]  # `Sans fil: Non` is `avec fil`
    # After a comma, the rest of a list would seem to be outside its `without`.
    if "(" in text or senses.governs(text):
        return [attribute]
    return [attribute._replace(text=part) for part in _LIST_MARK.split(text) if part]


def _as_audience(attribute: Attribute, wording: Wording) -> Attribute:
    """Only people get a `for`: `Genre` may be a book's, and `ab 3 Jahren` has a preposition already."""
    grammar, text = wording.grammar, wording.translate(attribute).lower()
    if attribute.role == "age":
        role = "other" if wording.has_bound(attribute.text) else "for" if text[0].isdecimal() else "age"
        return attribute._replace(role=role)
    if text in grammar.unprefixed:  # `Chaussures mixtes`, `Unisex-Jacken`
        is_attributive = grammar.agreeing and (wording.is_adjective(text) or text in grammar.modifiers)
        return attribute._replace(role="feature", text=wording.translate(attribute)) if is_attributive else attribute
    words = LETTERS.findall(text)
    is_people = any(word in lexicon.AUDIENCES or word in grammar.people or word in grammar.young for word in words)
    return (
        attribute
        if is_people or not grammar.people or "gender" not in grammar.prefixes
        else attribute._replace(role="other")
    )


def _as_adjective(size: Attribute, wording: Wording) -> Attribute:
    """`Länge: Lang` gives long skirts, but neither `Ärmellänge: Lang` nor `Taille: Haute` speaks of the whole."""
    word, thing = size.text.lower(), wording.roles.labelled(size.slot)
    degree = wording.degree(word) or (word if word in wording.grammar.adjectives else None)
    if not (degree and thing and wording.is_adjective(degree)) or (thing == "size" and degree not in _SIZES):
        return size
    return Attribute("feature", size.slot, degree)
