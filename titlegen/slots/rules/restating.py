"""Restate a value that would read badly, or say the opposite, as it is given."""

import re
from collections.abc import Sequence
from functools import lru_cache

from data_prep.languages import lexicon
from titlegen.slots import senses
from titlegen.slots.page import Attribute
from titlegen.slots.wording import Wording

_RESTATED_ROLES = {"with", "without", "property", "size"}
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
    if role == "property":
        first, _, rest = wording.translate(attribute).partition(" ")
        is_twice_denied = answer is False and rest and first.lower() == wording.grammar.prefixes["without"]
        return [Attribute(role, slot, rest, True) if is_twice_denied else attribute]  # `Sans fil: Non` is `avec fil`
    # After a comma, the rest of a list would seem to be outside its `without`.
    if "(" in text or senses.governs(text):
        return [attribute]
    return [attribute._replace(text=part) for part in _LIST_MARK.split(text) if part]


def _as_adjective(size: Attribute, wording: Wording) -> Attribute:
    """`Länge: Lang` gives long skirts, but neither `Ärmellänge: Lang` nor `Taille: Haute` speaks of the whole."""
    degree, thing = wording.degree(size.text), wording.roles.labelled(size.slot)
    if not (degree and thing and wording.is_adjective(degree)) or (thing == "size" and degree not in _SIZES):
        return size
    return Attribute("feature", size.slot, degree)
