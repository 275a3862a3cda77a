"""Nouns' gender and number, and adjectives' feminines, for the languages that have a table here."""

from collections.abc import Container
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
UNKNOWN = "?"  # the class of a noun whose gender depends on its sense
SHORTEST_HEAD = 4  # a shorter one is too often there by chance
SHORTEST_MODIFIER = 2


@cache
def read_table(lang: str, name: str) -> dict[str, str]:
    """`nouns` gives a gender (m, f, n) and a number (s, p), such as `fp`. `feminines` gives `blanche` for `blanc`."""
    for path in FOLDER.glob(f"*-{name}.tsv"):
        if path.name == f"{lang}-{name}.tsv":
            cells = path.read_text(encoding="utf-8").split()
            return dict(zip(cells[::2], cells[1::2], strict=True))
    return {}


def compound_head(word: str, nouns: Container[str]) -> str:
    """The longest noun that ends the word: `stiefel` for `winterstiefel`. Empty if there is none."""
    starts = range(SHORTEST_MODIFIER, len(word) - SHORTEST_HEAD + 1)
    return next((word[start:] for start in starts if word[start:] in nouns), "")
