"""What stands between two values, and how a title is put together from its pieces."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from titlegen.slots.page import Attribute

SPACE = " "
_CONJUNCTION = r"(?:[&+/]|(?i:and|und|et))"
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
    """The title. Brackets are matched up, whatever the connectors say."""
    title, closer = "", ""
    for _, connector, text in pieces:
        if title and connector != SPACE:
            if connector[0] in ")]" or (closer and connector[-1] in _BRACKETS):
                connector, closer = closer + connector.lstrip(")]"), ""
            closer = _BRACKETS.get(connector[-1], closer)
        title += connector + text if title else text
    return title + closer
