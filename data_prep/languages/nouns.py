"""How a table of nouns is read."""

from collections.abc import Container

UNKNOWN = "?"  # the class of a noun whose gender depends on its sense
NOUN_CLASSES = frozenset((UNKNOWN, "ms", "fs", "ns", "mp", "fp", "np"))
SHORTEST_HEAD = 4  # a shorter one is too often there by chance
SHORTEST_MODIFIER = 2


def compound_head(word: str, nouns: Container[str]) -> str:
    """The longest noun that ends the word: `stiefel` for `winterstiefel`. Empty if there is none."""
    starts = range(SHORTEST_MODIFIER, len(word) - SHORTEST_HEAD + 1)
    return next((word[start:] for start in starts if word[start:] in nouns), "")
