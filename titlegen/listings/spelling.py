"""Which of the sellers' spellings of a word a title takes."""

from collections.abc import Sequence, Set

from data_prep.languages import lexicon
from data_prep.memo import memoized
from data_prep.text.capitals import is_everyday, is_shouted
from data_prep.text.words import Word
from titlegen.listings.listing_set import Listing

CARELESS = 0.01  # the vote of a spelling that says nothing of capitals

Spelling = tuple[Word, bool]  # and whether a listing with meaningful capitals has it


def best_spellings(listings: Sequence[Listing], keys: Set[str]) -> dict[str, Spelling]:
    """For each key, the spelling with most votes."""
    best: dict[str, Spelling] = {}
    contested = set()
    for listing in listings:
        for word in listing.words:
            if word.key in keys and (
                best.setdefault(word.key, own := (word, listing.is_cased)) != own or word.text.isupper()
            ):
                contested.add(word.key)
    return best | _vote(listings, contested) if contested else best


def _vote(listings: Sequence[Listing], keys: Set[str]) -> dict[str, Spelling]:
    votes: dict[str, dict[Spelling, float]] = {key: {} for key in keys}
    for listing in listings:
        for place, word in enumerate(listing.words):
            if word.key in keys:
                is_drowned = not word.is_code and word.text.isupper() and _is_among_shouts(listing.words, place)
                tally, spelling = votes[word.key], (word, listing.is_cased and not is_drowned)
                tally[spelling] = tally.get(spelling, 0.0) + listing.weight
    return {key: next(iter(tally)) if len(tally) == 1 else _winner(tally) for key, tally in votes.items()}


def _is_among_shouts(words: Sequence[Word], place: int) -> bool:
    """`ECO` is no acronym in `ALTER ECO Café`."""
    word, around = words[place], words[max(place - 1, 0) : place + 2]
    is_word = is_everyday(word) and (len(word.key) > 2 or (word.is_link and not around[-1].is_number))
    return is_word and any(map(is_shouted, around))


def _winner(tally: dict[Spelling, float]) -> Spelling:
    votes: dict[str, float] = {}
    for (word, is_cased), weight in tally.items():
        votes[word.text] = votes.get(word.text, 0.0) + weight * (_care(word) if is_cased else CARELESS)
    return max(tally, key=lambda spelling: (votes[spelling[0].text], spelling[1]))


@memoized
def _care(word: Word) -> float:
    """About 1, so that it only breaks ties: for the lexicon's spelling, inner capitals, an acronym, a common word in
    small letters, a hyphen."""
    text = word.text
    if text == lexicon.SPELLINGS.get(word.key):
        return 1.05
    if is_shouted(word) or (word.parts and all(len(part.text) == 1 for part in word.parts)):  # `L O L` from `L.O.L.`
        return CARELESS
    if text.islower():
        weight = 1.03 if word.language else 0.9 if word.is_code and not text[0].isdecimal() else 0.99
    elif text.isupper():
        weight = 1.0 if word.quantity or is_everyday(word) else 1.03
    else:
        weight = 1.02 if text.istitle() else 0.9 if word.is_link else 1.04
    spacing = 1.0 if " " not in text else 1.0005 if word.is_code else 0.999
    return weight * (1.001 if "-" in text else spacing)
