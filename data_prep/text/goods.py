"""Which words name a maker, and which say what a product is."""

import re
from collections.abc import Sequence
from functools import cache

from data_prep.languages import COMMON, KNOWN, lexicon, unaccented
from data_prep.languages.nouns import compound_head
from data_prep.memo import memoized
from data_prep.text.words import Word

LONGEST_BRAND = 3  # words
ORDINARY = 3.3  # a Zipf value; a brand that is this frequent may be meant as the word: `Orange`, `Essence`

_MARKS, _BREAKS = re.compile(r"[\W_]"), re.compile(r"[ -]")


@memoized
def plain(text: str) -> str:
    """`loreal` for `L'Oréal`."""
    small = unaccented(text.lower())
    return small if small.isalnum() else _MARKS.sub("", small)


def is_brand(text: str) -> bool:
    """Whether some maker has this name, whatever else it may mean."""
    return plain(text) in _brands()


def is_surely_brand(text: str) -> bool:
    """Whether it is a maker's name and no ordinary word, or else is better known as the maker's."""
    is_acronym = text.isupper() and len(text) == 2  # `HP`
    return is_brand(text) and (
        is_acronym or text.lower() in lexicon.SPELLINGS or max(lexicon.frequencies(plain(text))) < ORDINARY
    )


def may_open_brand(text: str) -> bool:
    """Whether a maker's name of several words begins with it."""
    return plain(text) in _openings()


def brand_length(words: Sequence[Word]) -> int:
    """How many of the first words are a maker's name: 2 for `Western Digital Blue`."""
    texts = [word.text for word in words[:LONGEST_BRAND]]
    return next((count for count in range(len(texts), 0, -1) if is_brand("".join(texts[:count]))), 0)


def doubled_brand(words: Sequence[Word]) -> int:
    """How many words the maker's name has, if the line opens with it twice, as shops' templates make it do."""
    keys = [word.key for word in words[: 2 * LONGEST_BRAND]]
    length = brand_length(words) if keys and keys[0] in keys[1:] else 0
    return length * (keys[:length] == keys[length : 2 * length])


def is_head(text: str, lang: str) -> bool:
    """`Drives`, `Akku-Schrauber` and `Bohrmaschine` each say what a product is."""
    heads, last = _heads(lang), plain(_BREAKS.split(text)[-1])
    if not heads.isdisjoint(
        (plain(text), last, last.removesuffix("s"), last.removesuffix("es"), last.removesuffix("x"))
    ):
        return True
    has_compounds = lang in KNOWN and KNOWN[lang].grammar.get("compounds", False)
    return has_compounds and bool(last[:-1] in heads or compound_head(last, heads) or compound_head(last[:-1], heads))


@cache
def _brands() -> frozenset[str]:
    return frozenset(plain(brand) for language in (COMMON, *KNOWN.values()) for brand in language.brands)


@cache
def _openings() -> frozenset[str]:
    parted = (_MARKS.split(brand) for language in (COMMON, *KNOWN.values()) for brand in language.brands)
    return frozenset(plain("".join(pieces[:end])) for pieces in parted for end in range(1, len(pieces)))


@cache
def _heads(lang: str) -> frozenset[str]:
    return frozenset(map(plain, KNOWN[lang].heads if lang in KNOWN else ()))
