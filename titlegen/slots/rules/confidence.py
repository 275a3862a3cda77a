"""How sure the grammar is of a title. Each thing that it had to guess takes a share off."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from titlegen.slots.page import Attribute
from titlegen.slots.rules.category import read_category
from titlegen.slots.wording import Wording

# What is left after each doubt. The figures are set by hand to order titles, and are no probabilities.
FLAGS = {"no-category": 0.5, "bare-number": 0.5, "long-value": 0.8, "unknown-gender": 0.9}
UNKNOWN_SLOT = 0.7  # its value stands after a comma, with nothing to say what it is
FREE_TEXT = 0.85  # words of no known kind, put side by side
FURTHER_WORD = 0.97  # in a category or free text, any of which may draw a neighbour to itself
SINGULAR = 0.85  # a category that is no plural may name an activity or a department
NO_THING = 0.8  # it does: `Tennis`, `Élevage`
GUESSED_NOUN = 0.95
FROM_PATH = 0.9
FURTHER_VALUE = 0.97  # beyond the usual number
USUAL_VALUES = 3

_FREE_ROLES = ("name", "feature", "style", "type", "series", "of", "in")


def confidence(attributes: Sequence[Attribute], flags: Iterable[str], wording: Wording) -> float:
    sureness = FURTHER_VALUE ** max(len(attributes) - USUAL_VALUES, 0)
    for flag in flags:
        sureness *= FLAGS.get(flag, 1.0)
    path = None
    for role, slot, text, _ in attributes:
        if role == "category":
            sureness, path = sureness * _of_category(text, wording), slot
        elif role in _FREE_ROLES:
            sureness *= FREE_TEXT * FURTHER_WORD ** text.count(" ")
        elif role == "other":
            sureness *= UNKNOWN_SLOT
        elif slot == path:
            sureness *= FROM_PATH
    return sureness


@lru_cache(maxsize=1 << 14)
def _of_category(text: str, wording: Wording) -> float:
    category = read_category(text, wording)
    sureness = FURTHER_WORD ** text.count(" ") * (1.0 if category.is_thing else NO_THING)
    words = category.head.lower().split(" ")
    noun = words[0 if wording.grammar.head == "first" else -1].strip(",")
    if not wording.grammar.agreeing:
        return sureness * (1.0 if noun.endswith("s") else SINGULAR)
    is_plural = (wording.phrase_class(text) or "").endswith("p")
    return sureness * (1.0 if is_plural else SINGULAR) * (1.0 if wording.is_listed(noun) else GUESSED_NOUN)
