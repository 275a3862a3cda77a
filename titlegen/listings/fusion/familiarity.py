"""Whether a set is like those that a model was trained on. It is told from the words, before the network runs."""

from collections.abc import Iterable
from itertools import chain

from data_prep.languages import lexicon
from data_prep.text.words import COMPATIBILITIES
from titlegen.listings.fusion.candidates import brand_of
from titlegen.listings.fusion.features import hash_of, word_hashes
from titlegen.listings.fusion.house_style import HouseStyle, pieces_of
from titlegen.listings.listing_set import Listing, total_weight
from titlegen.listings.offers import Offers

STRICTNESS = 5  # the power of the known share, so that nearly all must be known where the brand is new


class Familiarity:
    def __init__(self, style: HouseStyle, vocabulary: Iterable[int]) -> None:
        self._style, self._vocabulary = style, frozenset(vocabulary)

    def of(self, offers: Offers) -> float:
        """From 0 to 1: how much of what its sellers agree on training had, at all and with this brand."""
        brand, votes = hash_of(brand_of(offers)), offers.votes
        total = known = known_with_brand = 1e-6
        words = chain.from_iterable([listing.words for listing in offers.listings])
        keys = [word.key for word in words if word.text.isalpha() or not word.key.isascii()]
        for key in dict.fromkeys(keys):
            weight, (alone, pairing) = votes[key] ** 2, word_hashes(key)
            total += weight
            known += weight * (alone in self._vocabulary)
            known_with_brand += weight * (pairing ^ brand >> 1 in self._vocabulary)
        return max((known / total) ** STRICTNESS, (2 * known + known_with_brand) / (3 * total))

    def has_brand(self, offers: Offers) -> bool:
        return all(piece in self._style.spellings for piece in brand_of(offers).split())

    def is_new_kind(self, offers: Offers) -> bool:
        """An accessory that no reference names, or a product for another where references never say so."""
        if offers.vital:
            vital = (word for listing in offers.listings for word in listing.words if word.sense in offers.vital)
            accessories = (word for word in vital if not (word.qualifies or word.denies or "caveats" in word.groups))
            if any(piece not in self._style.spellings for word in accessories for piece in pieces_of(word.text)):
                return True
        purposed = [] if self._style.names_purposes else list(filter(_is_for_a_product, offers.listings))
        return bool(purposed) and total_weight(purposed) > total_weight(offers.listings) / 2


def _is_for_a_product(listing: Listing) -> bool:
    """Whether it says `for` before a model or a brand."""
    return listing.governors is not None and any(
        governor and governor.role in COMPATIBILITIES and (word.is_code or word.key in lexicon.SPELLINGS)
        for word, governor in zip(listing.words, listing.governors, strict=True)
    )
