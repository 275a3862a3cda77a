"""Which words of a listing depend on which, so that no title keeps one without the other.

A number and its unit, or a negation and its word, become one word. A longer phrase gets a governor.
"""

import re
from collections.abc import Container, Sequence
from itertools import repeat

from titlegen.listings import lexicon
from titlegen.listings.cleaning import TIGHT_GAPS, Listing
from titlegen.listings.lexicon import Role
from titlegen.listings.words import Word, bind, bind_size, join, read_word

NEGATIONS = (Role.NEGATION, Role.WIDE_NEGATION)
COMPATIBILITIES = (Role.COMPATIBILITY, Role.COMPATIBILITY_ALONE)
LONGEST_DENIAL = 2  # words after the first that `without` still denies

_GOVERNING = (Role.WIDE_NEGATION, Role.INCLUSION, *COMPATIBILITIES)
_SIZE = re.compile(r"\d?x*[sml]|[\d.-]+")
_SHOE_SIZE = re.compile(r"(?:[3-9]|[1-4]\d)(?:\.5)?")


def mark_meaning(listing: Listing) -> None:
    words = listing.words
    for cue in words:  # many listings have none, and this loop is the quickest way to tell
        if cue.is_cue:
            break
    else:
        return
    position, may_govern = max(words.index(cue) - 1, 0), False
    while position < len(words):
        word, position = words[position], position + 1
        if word.role:
            may_govern = may_govern or word.role in _GOVERNING
        if position < len(words) and (word.is_cue or words[position].is_cue):
            _bind(listing, position - 1)
    if may_govern:
        listing.governors = _governors(listing)


def _bind(listing: Listing, position: int) -> None:
    """Join the word with those after it, if they belong together."""
    word, following, gap = listing.words[position], listing.words[position + 1], listing.gaps[position + 1]
    if word.key in lexicon.SIZE_LABELS and gap in (" ", ". ", ": "):
        _bind_size(listing, position)
    elif gap not in (" ", ""):
        pass
    elif word.role and word.role in NEGATIONS:
        _bind_negation(listing, position)
    elif word.is_number or word.is_measure:
        _bind_unit(listing, position)
    elif following.key in lexicon.NEGATION_ENDINGS and not word.role:
        listing.merge(position, position + 2, bind(word, following, denies=word.key))
    elif (word.colour and following.key in lexicon.SHADES_AFTER) or (
        following.colour and word.key in lexicon.SHADES_BEFORE
    ):
        listing.merge(position, position + 2, join(word, following))


def _bind_size(listing: Listing, start: int) -> None:
    """`Gr. M`, `Size 10`, `Size UK 10`."""
    words, last = listing.words, start + 1
    if words[last].key in lexicon.SIZE_REGIONS and last + 1 < len(words):
        last += 1
    pattern = _SHOE_SIZE if words[start].key in lexicon.SIZE_REGIONS else _SIZE
    has_unit = last + 1 < len(words) and words[last + 1].key in lexicon.UNITS
    if pattern.fullmatch(words[last].key) and not has_unit:
        label = read_word(f"{words[start].text}.") if listing.gaps[start + 1] == ". " else words[start]
        listing.merge(start, last + 1, bind_size(label, *words[start + 1 : last + 1]))


def _bind_negation(listing: Listing, start: int) -> None:
    words, last = listing.words, start + 1
    while last + 1 < len(words) and words[last].role:
        last += 1
    if any(word.role in COMPATIBILITIES for word in words[start:last]):  # `not for iPhone 12 Pro`
        while last + 1 < len(words) and listing.gaps[last + 1] == " " and not words[last + 1].role:
            last += 1
    role = Role.NEGATION if join(*words[start : last + 1]).key in lexicon.IDIOMS else words[start].role
    if words[last].is_number and last + 1 < len(words):
        _bind_unit(listing, last)
    listing.merge(start, last + 1, bind(*words[start : last + 1], role=role, denies=words[last].key))


def _bind_unit(listing: Listing, position: int) -> None:
    number, unit = listing.words[position : position + 2]
    if unit.key not in lexicon.UNITS or number.quantity or listing.gaps[position + 1] != " ":
        return
    if unit.role and unit.text != "To" and position + 2 < len(listing.words):
        return  # `12 in Black`
    before = listing.words[position - 1] if position else None
    if len(unit.key) == 1 and number.is_code and before and len(before.key) <= 3 and not before.role:
        return  # `RK 612 W` is a model
    if (bound := bind(number, unit)).quantity:
        listing.merge(position, position + 2, bound)


def _governors(listing: Listing) -> list[Word | None] | None:
    words = listing.words
    governors: list[Word | None] = []
    governor, length = None, 0
    for position, word in enumerate(words):
        if governor and not _goes_on(governor, length, word, words[position - 1], listing.gaps[position]):
            governor = None
        if word.role and word.role in _GOVERNING:
            governors.append(None)
            governor, length = word, 0
        else:
            governors.append(governor)
            length = 0 if word.role else length + 1
    return governors if any(governors) else None


def _goes_on(governor: Word, length: int, word: Word, previous: Word, gap: str) -> bool:
    """Whether the governor's phrase, `length` words since its last link, takes in this word."""
    if previous is governor and not governor.denies:
        return True
    if gap not in TIGHT_GAPS:
        return gap == ", " and (word.is_code or governor.role is Role.INCLUSION)  # a list: `for 5D, 6D`
    if governor.denies:
        return length < LONGEST_DENIAL and not (word.is_code or word.is_measure or word.colour)
    return not (word.colour and governor.role is Role.INCLUSION and length)


def governed_words(listings: Sequence[Listing], among: Container[str]) -> dict[str, Word]:
    """The keys that have a governor in at least half of the listings that have them, each with its first one."""
    governors: dict[str, Word] = {}
    for listing in listings:
        if listing.governors:
            for key, governor in zip(listing.keys, listing.governors, strict=False):
                if governor and key in among:
                    governors.setdefault(key, governor)
    if not governors:
        return governors
    balance = dict.fromkeys(governors, 0.0)
    for listing in listings:
        free, bound = set[str](), set[str]()
        for key, governor in zip(listing.keys, listing.governors or repeat(None), strict=False):
            if key in balance:
                (bound if governor else free).add(key)
        for key in free | bound:
            balance[key] += -listing.weight if key in free else listing.weight
    return {key: governor for key, governor in governors.items() if balance[key] >= -1e-9}
