"""One record's listings as both defaults read them: who says what, and what no title of theirs may lose."""

from collections.abc import Sequence
from dataclasses import dataclass

from data_prep.languages import KNOWN, lexicon
from data_prep.languages.lexicon import Role
from data_prep.records import Record
from data_prep.text.words import Word
from titlegen.listings.listing_set import Listing, count_votes, read_listings, total_weight
from titlegen.listings.variants import Variants, compare_variants
from titlegen.system import Title

LONGEST_NAME = 10  # words; an accessory's noun after those is one of the product's details
FEWEST_SIGNS = 2  # of another language; one foreign word may be a name

_WARNING = frozenset(("caveats", "accessories", "compatibility_alone"))


@dataclass(slots=True)
class Offers:
    record: Record
    listings: list[Listing]
    votes: dict[str, float]  # by key
    variants: Variants
    vital: set[str]  # the senses without which a title would name another product

    @property
    def language(self) -> str:
        """The record's, or else that of most listings."""
        if self.record.lang:
            return self.record.lang
        signs = [sign for listing in self.listings for sign in listing.signs]
        return max(lexicon.CODES, key=signs.count)

    def flag(self, title: Title, keys: set[str]) -> Title:
        """Add what a person should know of a title that has these keys."""
        if self.variants.disputes:
            title.disputed = self.variants.conflicts(keys)
        if title.disputed or self._share_nothing():
            title.flags.append("conflict")
        language = self.record.lang
        if language in KNOWN and all(_lacks(listing, language) for listing in self.listings):
            title.flags.append("wrong-language")
        return title

    def _share_nothing(self) -> bool:
        first, *others = self.listings
        if not others or max(self.votes.values()) > max(listing.weight for listing in self.listings):
            return False
        said = "".join(word.sense for listing in others for word in listing.words)
        return not any(len(sense) > 2 and sense in said for word in first.words for sense in word.says)


def read_offers(record: Record) -> Offers | None:
    """None where no listing has a word."""
    if not (listings := read_listings(record.listings)):
        return None
    votes = count_votes(listings)
    variants = compare_variants(listings, votes)
    return Offers(record, listings, votes, variants, _vital_senses(variants.without_strays(listings)))


def _lacks(listing: Listing, language: str) -> bool:
    return len(listing.signs) >= FEWEST_SIGNS and language not in listing.signs


def _vital_senses(listings: Sequence[Listing]) -> set[str]:
    """`Case`, `Faux Leather` or `Not Included` if most sellers say so, and `Replica` if half of them do."""
    votes: dict[str, float] = {}
    for listing in listings:
        own = {
            word.sense: listing.weight + 1e-6 * ("caveats" in word.groups)
            for place, word in enumerate(listing.words)
            if (word.is_bound or word.groups) and _changes_product(word, listing, place)
        }
        for sense, vote in own.items():
            votes[sense] = votes.get(sense, 0.0) + vote
    half = total_weight(listings) / 2 + 1e-9
    return {sense for sense, vote in votes.items() if vote > half}


def _changes_product(word: Word, listing: Listing, place: int) -> bool:
    if not (word.denies or word.qualifies or not _WARNING.isdisjoint(word.groups)) or word.key in lexicon.FEATURES:
        return False
    if "also_modifiers" in word.groups and place + 1 < len(listing.words) and listing.gaps[place + 1] == " ":
        following = listing.words[place + 1]
        if following.key.isalpha() and not (following.role or following.colour or "materials" in following.groups):
            return False
    if "accessories" in word.groups and place >= LONGEST_NAME:
        return False
    governor = listing.governors[place] if listing.governors else None
    return governor is None or governor.role is not Role.INCLUSION  # `with Case` is an extra
