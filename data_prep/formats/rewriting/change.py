"""One title to replace, and what may become of it."""

from typing import NamedTuple

WRITTEN = "written"
NOT_FOUND = "whose cell could not be told"
NOT_ENCODABLE = "with a character that the file's encoding lacks"


class Change(NamedTuple):
    row: int
    old: str  # as it was read; a cell that says something else is left alone
    new: str
