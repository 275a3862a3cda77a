"""A set of listings as the decoder's choices: each form that the listings support, and where it occurs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from data_prep.embeddings import Embeddings
from data_prep.languages import lexicon
from data_prep.languages.lexicon import Role
from data_prep.records import Record
from data_prep.text.capitals import write
from data_prep.text.grounding import Grounding, ground
from data_prep.text.words import COMPATIBILITIES, Word, read_word
from titlegen.listings.fusion.forms import form_key
from titlegen.listings.fusion.house_style import HouseStyle
from titlegen.listings.fusion.kernels.occurrences import SEPARATOR
from titlegen.listings.fusion.kernels.tables import NONE, SOURCE, TRAITS, Trait
from titlegen.listings.fusion.offers import MOST_WORDS, Numbered, Numberer
from titlegen.listings.listing_set import Listing, total_weight
from titlegen.listings.offers import Offers
from titlegen.listings.spelling import best_spellings

MOST_LISTINGS = 20  # these the network sees

_MARKS = Trait.GOVERNED, Trait.CONTESTED, Trait.CONTESTED | Trait.DISPUTED, Trait.REQUIRED, Trait.BARRED


@dataclass(slots=True)
class Candidates:
    numbered: Numbered
    traits: Sequence[int]
    sources: Sequence[int]  # the word that each is the whole of, counted through the listings
    listings: list[tuple[float, bool]]  # each one's weight, and whether it is in another language
    spellers: list[Listing]  # the listings, unless none has meaningful capitals
    record: Record
    brand: str  # the key of the word that most listings begin with
    offers: Offers
    needs_governor: bool  # most sellers say what the product is for, or that it is only compatible
    _texts: list[str] | None = None
    _grounding: Grounding | None = None

    @property
    def texts(self) -> list[str]:
        """In small letters, with a listing's punctuation."""
        self._texts = self._texts or self.numbered.texts.decode().split(SEPARATOR.decode())
        return self._texts

    def as_listed(self, indices: Sequence[int]) -> list[str | None]:
        """Each candidate with the sellers' best capitals, where any listing has meaningful ones."""
        if not self.spellers:
            return [None] * len(indices)
        words = [word for listing in self.spellers for word in listing.words[:MOST_WORDS]]
        sources = [None if self.sources[index] == NONE else words[self.sources[index]] for index in indices]
        best = best_spellings(self.spellers, {word.key for word in sources if word})
        spelled = []
        for index, word in zip(indices, sources, strict=True):
            listed = write(*best[word.key], self.record.lang in (None, "en")) if word and best[word.key][1] else ""
            spelled.append(listed if listed.lower() == self.texts[index] else None)
        return spelled

    def supports(self, indices: Sequence[int]) -> bool:
        """Splits and joins are made by rules that seldom go beyond the listings, so only a title's are checked."""
        for index in indices:
            if self.sources[index] == NONE:
                self._grounding = self._grounding or ground(self.record)
                if not self._grounding.supports(self.texts[index]):
                    return False
        return True


class Gatherer:
    """Gathers candidates in a house style, which must not change meanwhile."""

    def __init__(self, style: HouseStyle, embeddings: Embeddings) -> None:
        self._number = Numberer(style, embeddings)

    def __call__(self, offers: Offers) -> Candidates:
        listings, votes, variants, record = offers.listings, offers.votes, offers.variants, offers.record
        half = total_weight(listings) / 2
        governed = _purposes(listings)
        required = {key for key in lexicon.entries("compatibility_alone") if votes.get(key, 0) >= half}
        seen = listings[:MOST_LISTINGS]
        needed = required.union(_editions(seen, variants.model, votes, half))
        barred = variants.outvoted | _foreign_words(seen, record.lang)
        marks: dict[str, int] = {}
        for keys, trait in zip((governed, variants.winners, variants.disputed, needed, barred), _MARKS, strict=True):
            for key in keys:
                marks[key] = marks.get(key, 0) | trait
        numbered = self._number(seen, marks)
        needs_governor = bool(required) or any(
            word.role in COMPATIBILITIES and votes.get(key, 0) > half and _names_product(key, variants.model)
            for key, word in governed.items()
        )
        return Candidates(
            numbered,
            numbered.table[:, TRAITS].data,
            numbered.table[:, SOURCE].data,
            [(listing.weight, listing.is_foreign(record.lang)) for listing in seen],
            seen if any(listing.is_cased for listing in seen) else [],
            record,
            form_key(_brand(seen, votes)),
            offers,
            needs_governor,
        )


def _purposes(listings: Sequence[Listing]) -> dict[str, Word]:
    """The keys that are governed at least half of the time, but for those that only come `with` the product."""
    governors = {
        key: governor
        for listing in listings
        if listing.governors
        for key, governor in zip(listing.keys, listing.governors, strict=True)
        if governor and governor.role is not Role.INCLUSION
    }
    balance = dict.fromkeys(governors, 0.0)
    for listing in listings if governors else ():
        for place, key in enumerate(listing.keys):
            if key in balance:
                balance[key] += listing.weight if listing.governors and listing.governors[place] else -listing.weight
    return {key: governor for key, governor in governors.items() if balance[key] >= -1e-9}


def _names_product(key: str, model: str | None) -> bool:
    return key == model or key in lexicon.SPELLINGS or read_word(key).is_model_number


def _editions(listings: Sequence[Listing], model: str | None, votes: dict[str, float], half: float) -> list[str]:
    """The `Pro` that nearly all sellers write after the model number: without it, the title names another product."""
    if not model or votes[model] <= half:
        return []
    for listing in listings:
        for place, word in enumerate(listing.words[:4]):
            if word.key == model and not (listing.governors and listing.governors[place]):
                following = listing.keys[place + 1 :]
                return list(
                    takewhile(
                        lambda key: "editions" in lexicon.GROUPS.get(key, ()) and votes[key] > 1.5 * half, following
                    )
                )
    return []


def _brand(listings: Sequence[Listing], votes: dict[str, float]) -> str:
    keys = [listing.keys[0] for listing in listings]
    if len(set(keys)) == 1:
        return keys[0]
    starts = [listing.words[0] for listing in listings]
    return max(
        starts, key=lambda one: (one.key.isalpha() and not one.language, keys.count(one.key), votes[one.key])
    ).key


def _foreign_words(listings: Sequence[Listing], language: str | None) -> set[str]:
    """The words of another language that only listings in another language have, if some are in the record's."""
    foreign = [listing for listing in listings if listing.language and listing.is_foreign(language)]
    if not foreign or not any(listing.language == language for listing in listings):
        return set()
    own = {key for listing in listings if not listing.is_foreign(language) for key in listing.keys}
    return {word.key for one in foreign for word in one.words if word.language not in (None, language)} - own
