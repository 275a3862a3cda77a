"""Say what a figure measures, where it doesn't say so itself: `Größe 42`, `Width 80 cm`, `Doors: 4`."""

import re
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
_LENGTHS = ("length", "inches")
_GRADE = re.compile(r"[A-Z]\+*")
_AGE = re.compile(rf"\d ?(?:{'|'.join(unit for unit, meaning in lexicon.UNITS.items() if meaning[0] == 'age')})$", re.I)
_FIGURE = re.compile(r"\d[\d.,]*(?: ?[-–x×] ?\d[\d.,]*)*")
# `Breite (cm)`, `width_mm`, but not `Made in`
_UNIT_IN_NAME = re.compile(r"(.+?)(?: ?[(\[](?:in |en )?| in | en |[ _](?!in$|to$))([^\W\d]{1,3})[)\]]?")
_SIZE_LABEL = re.compile(rf"(?:{lexicon.any_of('size_labels')})(?![^\W\d])")
_AFTER_NUMBER = re.compile(r"(?<=\d) ?([^\W\d]+)")


class Name(NamedTuple):
    """What a slot's name says of its figures."""

    label: str
    unit: str  # of a bare number
    is_dimension: bool
    is_unknown: bool
    is_part: bool  # `Frame Size`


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
    if not figures:
        return placed
    uses = list({item.slot: figure.measures for item, figure in figures.items()}.values())
    unclear = {item.slot for item, figure in figures.items() if not figure.is_clear or uses.count(figure.measures) > 1}
    if not unclear:
        return placed
    return [
        (figures[item].labelled if item in figures and item.slot in unclear else phrase, item)
        for phrase, item in placed
    ]


@lru_cache(maxsize=1 << 14)
def _figure(attribute: Attribute, wording: Wording) -> Figure | None:
    """None for a value that is no figure, or whose slot has no name that a title could show."""
    role, slot, text, _ = attribute
    name = _read_name(slot, wording)
    if role == "other" and wording.has_bound(text) and _AGE.search(text):  # `Spielzeug ab 3 Jahren`
        return Figure(Phrase("price", "", text[0].lower() + text[1:]), "", False)
    if not name.label or (role == "style" and not name.is_dimension):
        return None
    if name.unit and _FIGURE.fullmatch(text):
        text = f"{text} {name.unit}"
    quantity = read_quantity(text)
    if quantity and quantity.measures:
        needs_name = name.is_dimension or name.is_unknown or (name.is_part and quantity.measures in _LENGTHS)
        figure = Figure(
            Phrase("labelled", name.label, text), quantity.measures, not needs_name and text == attribute.text
        )
        return None if quantity.measures == COUNT else figure
    phrase = _sized(text, name, wording) if role in ("size", "capacity") else _unmeasured(text, name, wording)
    return phrase and Figure(phrase, "", False)


def _sized(text: str, name: Name, wording: Wording) -> Phrase | None:
    if _has_own_name(text) or not (_CODE.fullmatch(text) or text.isalpha()):
        return None
    if _CODE.fullmatch(text):
        return Phrase("labelled", name.label, text)
    if "measure" in wording.grammar.order:  # `King Beds`
        return Phrase("measure", "", wording.capitalize(text))
    return Phrase("labelled", name.label, wording.spell_word(text))


def _unmeasured(text: str, name: Name, wording: Wording) -> Phrase | None:
    """`Doors: 4`, `Absatz: hoch`, `Energieklasse: A+`, and where the name is a unit, `16 Zoll`."""
    if _FIGURE.fullmatch(text) and name.label.lower() in lexicon.UNITS:
        return Phrase("labelled", text, name.label)
    if not (_FIGURE.fullmatch(text) or _GRADE.fullmatch(text) or wording.degree(text)):
        return None
    return wording.named(name.label, text)


def _has_own_name(text: str) -> bool:
    """`Gr. 42`, or `2 x 4 GB + 1 TB`."""
    small = text.lower()
    return bool(_SIZE_LABEL.search(small)) or any(unit in lexicon.UNITS for unit in _AFTER_NUMBER.findall(small))


@lru_cache(maxsize=1 << 12)
def _read_name(slot: str, wording: Wording) -> Name:
    roles, unit = wording.roles, ""
    role, lang = roles.look_up(slot)
    if (found := _UNIT_IN_NAME.fullmatch(slot)) and found[2].lower() in lexicon.UNITS:
        slot, unit = found.groups()
    label = roles.labels.get(roles.labelled(slot) or "", {}).get(wording.lang)
    words = plain_name(slot) if slot else ""
    is_readable = len(words) > 2 and not any(map(str.isdecimal, words))
    dimensions = (f"{name_key(word)} " for one in _DIMENSIONS for word in roles.labels[one].values())
    return Name(
        label or (wording.spell_name(words) if is_readable else ""),
        unit,
        is_dimension=any(word in f"{name_key(slot)} " for word in dimensions),
        is_unknown=role == "other",
        is_part=role == "size" and not lang,
    )
