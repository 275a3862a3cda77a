"""A cell of categories as one path."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from data_prep.languages import KNOWN, lexicon
from data_prep.languages.lexicon import ANDS, is_dummy, key_of

LEVELS = " > "

_NUMBER = re.compile(r"[\d\s.,|]+(?:E\+\d+)?|NaN")
_BETWEEN_PATHS = re.compile(r"(?<![\d\\]),|(?<!\\),(?!\d)|;")
_REST_OF_A_NAME = re.compile(rf"[^>/]*? (?:&|{'|'.join(map(re.escape, ANDS))}) ")


@lru_cache(maxsize=1 << 12)
def category_path(cell: str, between_levels: re.Pattern[str], has_several: bool) -> str:
    """Of several, the first that doesn't end in `Sale` or the like. Empty for a number or `Uncategorized`."""
    text = re.sub(r"^\d+ - ", "", cell)  # Google's number before its name
    paths = [
        [level.replace("\\", "") for level in map(str.strip, between_levels.split(path)) if level]
        for path in (_paths(text) if has_several else [text])
        if not is_dummy(path)
    ]
    named = [path for path in paths if path and not (_NUMBER.fullmatch(path[-1]) or is_dummy(path[-1]))]
    best = next((path for path in named if not is_merchandising(path[-1])), named[0] if named else [])
    return LEVELS.join(level for level in best if not is_dummy(level))


def last_level(value: str) -> str:
    return value.rpartition(LEVELS)[2]


def is_merchandising(level: str) -> bool:
    return key_of(level) in levels("empty_levels", "side_levels") or key_of(level) in lexicon.keys("promotion")


@cache
def levels(*lists: str) -> frozenset[str]:
    """The keys of those that these lists of any grammar have."""
    return frozenset(key_of(level) for one in KNOWN.values() for name in lists for level in one.grammar.get(name, ()))


def _paths(text: str) -> Iterator[str]:
    """Shops also leave a comma in a name: `Food, Drink & Tobacco > Tea`."""
    if quoted := re.match(r'"([^"]+)"\s*(?:,|$)', text):
        yield quoted[1]
        return
    start = 0
    for mark in _BETWEEN_PATHS.finditer(text):
        before, after = text[start : mark.start()], text[mark.end() :]
        if (">" in before and ">" in after) or not _REST_OF_A_NAME.match(after):
            yield before
            start = mark.end()
    yield text[start:]
