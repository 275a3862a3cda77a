"""Treat `50 mm` and `50mm`, or `MS 880` and `MS-880`, as one word within a set of listings (thesis 3.2)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from data_prep.text.tokenizer import join_words, words

LONGEST_JOIN = 3
# Between two digits a hyphen carries meaning: `5-6` is not `56`.
_LOOSE_HYPHEN = re.compile(r"(?<!\d)[-‑]|[-‑](?!\d)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")


def word_key(word: str) -> str:
    """What all spellings of a word share: `WH-1000XM4` and `wh1000xm4` have one key."""
    if word.isalnum():
        return word.lower()
    return _DECIMAL_COMMA.sub(".", _LOOSE_HYPHEN.sub("", word.lower())).replace("’", "'")


def join_keys(left: str, right: str) -> str:
    return f"{left}-{right}" if left[-1].isdecimal() and right[0].isdecimal() else left + right


@dataclass(frozen=True, slots=True)
class UnifiedListings:
    listings: list[list[str]]  # each listing's word keys
    spellings: dict[str, Counter[str]]  # how often each key is written each way

    def spell(self, keys: Iterable[str]) -> str:
        """Text for word keys, each in its most frequent spelling."""
        return join_words(self.spellings[key].most_common(1)[0][0] for key in keys)


def unify(listings: Sequence[str], join: bool = True) -> UnifiedListings:
    """Listings as word keys. With `join`, neighbours become one word where any listing writes them as one."""
    split = {listing: words(listing) for listing in listings}
    known = {word_key(word) for parts in split.values() for word in parts} if join else set()
    unified: dict[str, list[str]] = {}
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for listing, count in Counter(listings).items():
        unified[listing] = []
        for key, spelling in _join_known(split[listing], known):
            unified[listing].append(key)
            spellings[key][spelling] += count
    return UnifiedListings([unified[listing] for listing in listings], dict(spellings))


def _join_known(parts: list[str], known: set[str]) -> list[tuple[str, str]]:
    keys = [word_key(part) for part in parts]
    joined, start = [], 0
    while start < len(keys):
        key = longer = keys[start]
        end = start + 1
        for position in range(start + 1, min(start + LONGEST_JOIN, len(keys))):
            longer = join_keys(longer, keys[position])
            if longer in known:
                key, end = longer, position + 1
        joined.append((key, " ".join(parts[start:end])))
        start = end
    return joined
