"""Which of the sellers' spellings of a word a title takes."""

from collections.abc import Sequence, Set
from functools import lru_cache

from data_prep.text.capitals import is_shouted
from data_prep.text.words import CACHED_WORDS, Word, read_word
from titlegen.listings.listing_set import Listing


def best_spellings(listings: Sequence[Listing], keys: Set[str]) -> dict[str, tuple[Word, bool]]:
    """For each key the spelling with most votes, and whether a listing with meaningful capitals has it."""
    best: dict[str, tuple[Word, bool]] = {}
    contested = set()
    for listing in listings:
        is_cased = listing.is_cased
        for word in listing.words:
            if word.key in keys:
                first, was_cased = best.setdefault(word.key, (word, is_cased))
                if was_cased != is_cased or first.text != word.text:
                    contested.add(word.key)
    return (best | _vote(listings, contested)) if contested else best


def _vote(listings: Sequence[Listing], keys: Set[str]) -> dict[str, tuple[Word, bool]]:
    votes: dict[str, dict[tuple[str, bool], float]] = {key: {} for key in keys}
    words: dict[str, Word] = {}
    for listing in listings:
        for word in listing.words:
            if word.key in keys:
                words.setdefault(word.text, word)
                tally, spelling = votes[word.key], (word.text, listing.is_cased)
                tally[spelling] = tally.get(spelling, 0.0) + listing.weight * _care(*spelling)
    winners = (max(tally, key=tally.__getitem__) for tally in votes.values())
    return {key: (words[text], is_cased) for key, (text, is_cased) in zip(votes, winners, strict=True)}


@lru_cache(maxsize=CACHED_WORDS)
def _care(text: str, is_cased: bool) -> float:
    """A spelling's vote: little for one that tells nothing of capitals, and a tie goes to the more careful."""
    if not is_cased or (text.isupper() and is_shouted(text)):
        weight = 0.01
    elif text.islower():
        weight = 0.2 if read_word(text).is_code else 0.99
    else:
        weight = 1.02 if text == text.title() else 1.0 if text.isupper() else 1.04
    return weight * (
        1.001 if "-" in text else 1.0005 if " " in text and read_word(text).is_code else 0.999 if " " in text else 1.0
    )
