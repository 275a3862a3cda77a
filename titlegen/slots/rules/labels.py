"""Say what a figure measures, where it doesn't say so itself: `Größe 42`, `Width 80 cm`, `Doors: 4`."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from data_prep.languages import lexicon
from data_prep.roles import name_key, plain_name
from data_prep.text.quantities import COUNT, read_quantity
from titlegen.slots.page import Attribute
from titlegen.slots.wording import Phrase, Placed, Wording

_MEASURING_ROLES = ("size", "capacity", "style", "other")
_DIMENSIONS = ("length", "width", "height", "depth", "diameter")  # entries of `labels` in roles.yaml
_CODE = re.compile(r"(?:[\d½.,:/+ -]|(?<![^\W\d_])(?i:[a-z]{1,2}|x+[sl])(?![^\W\d_]))+")  # `42`, `XL`, `W32/L34`
_FIGURE = re.compile(r"\d[\d.,]*(?: ?[-–x×] ?\d[\d.,]*)*")
# `Breite (cm)`, `width_mm`, but not `Made in`
_UNIT_IN_NAME = re.compile(r"(.+?)(?: ?[(\[](?:in |en )?| in | en |[ _](?!in$|to$))([^\W\d]{1,3})[)\]]?")
_SIZE_LABEL = re.compile(rf"(?:{lexicon.any_of('size_labels')})(?![^\W\d])")
_AFTER_NUMBER = re.compile(r"(?<=\d) ?([^\W\d]+)")


class Figure(NamedTuple):
    labelled: Phrase
    measures: str  # such as `storage`; empty where it has no unit
    is_clear: bool  # without its label


def with_labels(placed: list[Placed], wording: Wording) -> list[Placed]:
    """Two figures in one unit both get their label: `RAM 8 GB, Storage 256 GB`."""
    figures = {
        attribute: figure
        for phrase, attribute in placed
        if attribute.role in _MEASURING_ROLES and not phrase.prefix and (figure := _figure(attribute, wording))
    }
    if not figures or (len(figures) == 1 and all(figure.is_clear for figure in figures.values())):
        return placed
    uses = Counter(measures for _, measures in {(item.slot, figure.measures) for item, figure in figures.items()})
    unclear = {item.slot for item, figure in figures.items() if not figure.is_clear or uses[figure.measures] > 1}
    return [
        (figures[item].labelled if item in figures and item.slot in unclear else phrase, item)
        for phrase, item in placed
    ]


@lru_cache(maxsize=1 << 14)
def _figure(attribute: Attribute, wording: Wording) -> Figure | None:
    """None for a value that is no figure, or whose slot has no name that a title could show."""
    label, unit, is_dimension = _read_name(attribute.slot, wording)
    text = attribute.text
    if unit and _FIGURE.fullmatch(text):
        text = f"{text} {unit}"
    quantity = read_quantity(text)
    measures = quantity.measures if quantity else ""
    if not label or measures == COUNT:
        return None
    phrase = Phrase("labelled", label, text)
    if attribute.role in ("style", "other") and wording.degree(text) and (is_dimension or attribute.role == "other"):
        return Figure(Phrase("labelled", label + wording.grammar.colon, wording.spell_word(text)), "", False)
    if attribute.role == "style" and not is_dimension:
        return None
    if measures:
        is_unknown = wording.roles.look_up(attribute.slot)[0] == "other"
        return Figure(phrase, measures, not is_unknown and not is_dimension and text == attribute.text)
    if attribute.role == "other":
        is_number = _FIGURE.fullmatch(text)
        return Figure(phrase._replace(prefix=label + wording.grammar.colon), "", False) if is_number else None
    if _has_own_name(text):
        return None
    if _CODE.fullmatch(text):
        return Figure(phrase, "", False)
    if attribute.role != "size" or not text.isalpha():
        return None
    if "measure" in wording.grammar.order:  # `King Beds`
        return Figure(Phrase("measure", "", wording.capitalize(text)), "", False)
    return Figure(phrase._replace(text=wording.spell_word(text)), "", False)


def _has_own_name(text: str) -> bool:
    """`Gr. 42`, or `2 x 4 GB + 1 TB`."""
    small = text.lower()
    return bool(_SIZE_LABEL.search(small)) or any(unit in lexicon.UNITS for unit in _AFTER_NUMBER.findall(small))


@lru_cache(maxsize=1 << 12)
def _read_name(slot: str, wording: Wording) -> tuple[str, str, bool]:
    """Its label, the unit that it gives its values, and whether it is one of a thing's dimensions."""
    roles, unit = wording.roles, ""
    if (found := _UNIT_IN_NAME.fullmatch(slot)) and found[2].lower() in lexicon.UNITS:
        slot, unit = found.groups()
    thing, name = roles.labelled(slot), plain_name(slot) if slot else ""
    dimensions = tuple(f"{name_key(word)} " for one in _DIMENSIONS for word in roles.labels[one].values())
    is_dimension = any(word in f"{name_key(slot)} " for word in dimensions)
    if label := roles.labels.get(thing or "", {}).get(wording.lang):
        return label, unit, is_dimension
    is_readable = len(name) > 2 and not any(map(str.isdecimal, name))
    return wording.spell_name(name) if is_readable else "", unit, is_dimension
