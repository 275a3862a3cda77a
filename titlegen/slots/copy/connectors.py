"""What stands between two values, and how a title is put together from its pieces."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from data_prep.languages.lexicon import ANDS
from titlegen.slots.page import Attribute
from titlegen.slots.senses import falls_under

SPACE = " "
_CONJUNCTION = rf"(?:[&+/]|(?i:{'|'.join(map(re.escape, ANDS))}))"
CONNECTOR = re.compile(rf"[)\]]?[,:;.]? (?:(?:[-–—|·•:]|{_CONJUNCTION}) )?[(\[]?|[-/]")
_JOINS = re.compile(rf"/| {_CONJUNCTION} ")
_BRACKETS = {"(": ")", "[": "]"}


class Piece(NamedTuple):
    attribute: Attribute
    connector: str
    text: str


def joins(connector: str) -> bool:
    """Whether it makes a list of two values, so that a word that governs the first governs both."""
    return bool(_JOINS.search(connector))


def is_tight(connector: str) -> bool:
    return SPACE not in connector


def render(pieces: Iterable[Piece]) -> str:
    """The title. Brackets are matched up, and no comma puts a value under another slot's negation."""
    title, closer, last = "", "", None
    for piece in pieces:
        attribute, connector, text = piece
        if last and connector != SPACE:
            if connector == ", " and falls_under(last.text, text) and attribute.slot != last.attribute.slot:
                connector = " - "
            if connector[0] in ")]" or (closer and connector[-1] in _BRACKETS):
                connector, closer = closer + connector.lstrip(")]"), ""
            closer = _BRACKETS.get(connector[-1], closer)
        title += connector + text if title else text
        last = piece
    return title + closer
