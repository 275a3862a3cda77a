"""A house style as a template: `{brand} {name} – {color}, {size} | Musterladen`."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from data_prep.errors import UserError
from data_prep.languages import lexicon
from data_prep.roles import built_in_roles, known_roles, name_key

HEADS = ("title", "name", "category")  # one of these says what the thing is
VITAL = "*"  # stands for the facts that have no place, and without which a title would mislead

_OWN_FIELDS = (*HEADS, "details", "pack")
_PIECE = re.compile(r"(\{[^{}]*\}|[()\[\]]|\s*[|;]\s*|,\s+|(?<=\})[,/:-]\s*|\s+[-–—/·•]\s+)")
_STRENGTH = ("", " ", "/", ",", ";", ":", "-", "–", "—", "·", "•", "|")
_OPENING, _CLOSING = ("(", "["), (")", "]")


class Item(NamedTuple):
    separator: str
    text: str  # fixed text, a bracket, or with `field` the words before its value
    field: str = ""
    is_plain: bool = False  # whether the value goes without the grammar's label or preposition
    unit: str = ""

    def around(self, value: str) -> str:
        return " ".join(filter(None, (self.text, value, self.unit)))


class Template:
    def __init__(self, text: str) -> None:
        self.items = items = list(_items(text))
        self.fields = [item.field for item in items if item.field]
        if not set(HEADS) & set(self.fields):
            raise UserError(
                f"the template {text!r} must say what the thing is, with {{name}}, {{category}} or {{title}}"
            )
        if not {"title", "details"} & set(self.fields):
            last = max(at for at, item in enumerate(items) if item.field not in ("", "brand"))
            separator = " - " if items[last].field in HEADS else ", "
            last += last + 1 < len(items) and items[last + 1].text in _CLOSING
            items.insert(last + 1, Item(separator, "", VITAL))
        self.fixed = [item.text for item in items if item.text and item.text not in (*_OPENING, *_CLOSING)]

    def fill(self, value: Callable[[Item], str], has_fixed: bool = True) -> str:
        """A missing value takes its words and punctuation with it, but leaves the stronger of two separators."""
        text, skipped = "", ""
        for item in self.items:
            if item.text in _CLOSING and not item.field:
                text = text[:-1].rstrip(" ,-–|") if text.endswith(_OPENING) else text + item.text
                continue
            if not item.field:
                found, separator = item.text * (has_fixed or item.text in _OPENING), item.separator
            else:
                found, separator = value(item), max(item.separator, skipped, key=_strength)
                found = found and item.around(found)
            if found:
                text += found if not text or text.endswith(_OPENING) else separator + found
            skipped = "" if found else separator if item.field not in ("", VITAL) else skipped
        return text


def _strength(separator: str) -> int:
    return _STRENGTH.index(separator.strip() or separator[:1])


def _items(text: str) -> Iterator[Item]:
    pieces = [piece for piece in _PIECE.split(" ".join(text.split())) if piece]
    separator, prefix, waiting = "", "", None
    for piece, following in zip(pieces, [*pieces[1:], ""], strict=True):
        is_field, is_separator = piece[0] == "{" and piece[-1] == "}", piece.strip() in _STRENGTH
        if not is_field and ("{" in piece or "}" in piece):
            raise UserError(f"the template {text!r} has a brace with no partner")
        words = piece.split()
        if waiting and words and words[0].lower() in lexicon.UNITS and not lexicon.role_of(words[0]):
            waiting = waiting._replace(unit=words.pop(0), is_plain=True)
        yield from [waiting] if waiting else []
        waiting = None
        if is_separator:
            separator = piece if len(piece.strip()) or not separator else separator
        elif is_field:
            waiting, separator, prefix = _field(piece[1:-1], separator, prefix, text), "", ""
        else:
            labels: list[str] = []
            while words and following[:1] == "{" and _introduces(words[-1]):
                labels.insert(0, words.pop())
            separator = separator or " " * (piece[0] == " ")
            if words:
                yield Item(separator, " ".join(words))
                separator = " " * (piece[-1] == " ")
            prefix = " ".join(labels)
    yield from [waiting] if waiting else []


def _introduces(word: str) -> bool:
    """`in {color}`, `Gr. {size}`, `Farbe: {color}`."""
    is_label = lexicon.key_of(word.rstrip(".")) in lexicon.keys("size_labels") or known_roles().described(word)
    return bool(lexicon.role_of(word) or is_label or word.endswith(":"))


def _field(inside: str, separator: str, prefix: str, text: str) -> Item:
    name, _, form = inside.partition(":")
    role, lang = known_roles().look_up(name)
    is_general = name_key(name) in _OWN_FIELDS or not lang or role not in ("brand", "name", "category", "color")
    field = name_key(name) if is_general else role
    known = [*_OWN_FIELDS, *built_in_roles()]
    if form not in ("", "plain") or not field:
        raise UserError(f"the template {text!r}: write {{{inside}}} as {{NAME}} or {{NAME:plain}}")
    if field not in known and not lang and (meant := get_close_matches(field, known, 1, 0.8)):
        raise UserError(f"the template {text!r} has {{{name}}}; did you mean {{{meant[0]}}}?")
    return Item(separator, prefix, field, is_plain=bool(form or prefix))
