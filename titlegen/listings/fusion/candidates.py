"""A set of listings as the decoder's choices: each form that the listings support, and where it occurs."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from data_prep.grounding import ground
from data_prep.memo import memoized
from data_prep.records import Record
from titlegen.listings import lexicon
from titlegen.listings.cleaning import Listing
from titlegen.listings.fusion.forms import Form, Trait, form_of
from titlegen.listings.fusion.house_style import HouseStyle
from titlegen.listings.fusion.occurrences import BOUNDARY, Builder, offer_of
from titlegen.listings.lexicon import Role
from titlegen.listings.listing_set import count_votes, is_foreign, read_listings, total_weight
from titlegen.listings.meaning import COMPATIBILITIES, governed_words
from titlegen.listings.spelling import best_spellings, write
from titlegen.listings.variants import Variants, compare_variants, find_model
from titlegen.listings.words import Word, read_word

MOST_LISTINGS_READ = 100  # these vote on variants
MOST_LISTINGS = 20  # these the network sees

_GOVERNED, _CONTESTED, _DISPUTED, _REQUIRED = map(
    int, (Trait.GOVERNED, Trait.CONTESTED, Trait.DISPUTED, Trait.REQUIRED)
)


@dataclass(slots=True)
class Candidates:
    """Positions count atoms through all the listings, with one more before and after each listing."""

    forms: list[Form]
    traits: list[int]
    sources: list[Word | None]  # the word that each form is the whole of
    occurrences: array  # int16 rows: candidate, listing, start, end, bits
    seen: list[Listing]
    ends: list[int]  # each listing's closing position
    record: Record
    brand: Form  # the word that most listings begin with
    variants: Variants
    needs_governor: bool  # most sellers say what the product is for, or that it is only compatible

    def as_listed(self, indices: Sequence[int]) -> list[str | None]:
        """Each candidate with the sellers' best capitals, where any listing has meaningful ones."""
        if not any(listing.is_cased for listing in self.seen):
            return [None] * len(indices)
        sources = [self.sources[index] for index in indices]
        best = best_spellings(self.seen, {word.key for word in sources if word})
        spelled = []
        for index, word in zip(indices, sources, strict=True):
            text = self.forms[index].text
            listed = write(*best[word.key], self.record.lang in (None, "en")) if word and best[word.key][1] else ""
            spelled.append(listed if listed.lower() == text else None)
        return spelled

    def supports(self, indices: Sequence[int]) -> bool:
        """Splits and joins are made by rules that seldom go beyond the listings, so only a title's are checked."""
        made = [self.forms[index].text for index in indices if not self.sources[index]]
        return not made or all(map(ground(self.record).supports, made))


class Gatherer:
    """Gathers candidates in a house style, which must not change meanwhile."""

    def __init__(self, style: HouseStyle) -> None:
        self._style = style
        self._offer = memoized(partial(offer_of, style))

    def __call__(self, record: Record) -> Candidates:
        listings = read_listings(record.listings, MOST_LISTINGS_READ)
        votes = count_votes(listings)
        model = find_model(listings, votes)
        variants = compare_variants(listings, model)
        half = total_weight(listings) / 2
        governed = {key: word for key, word in governed_words(listings).items() if word.role is not Role.INCLUSION}
        required = {key for key in lexicon.COMPATIBLE & votes.keys() if votes[key] >= half}
        seen = listings[:MOST_LISTINGS]
        marks = dict.fromkeys(governed, _GOVERNED)
        for keys, trait in ((variants.winners, _CONTESTED), (variants.disputed, _CONTESTED | _DISPUTED)):
            for key in keys:
                marks[key] = marks.get(key, 0) | trait
        builder = Builder(self._style, self._offer, variants.outvoted | _foreign_words(seen, record.lang), marks)
        for listing in seen:
            builder.add(listing)
        builder.keep_most_frequent()

        traits = [form.traits for form in builder.forms]
        for index, trait in builder.marked:
            traits[index] |= trait
        if needed := required.union(_editions(seen, model, votes, half)):
            for index, word in enumerate(builder.sources):
                if word and word.key in needed:
                    traits[index] |= _REQUIRED
        needs_governor = bool(required) or any(
            word.role in COMPATIBILITIES and votes[key] > half and _names_product(key, model)
            for key, word in governed.items()
        )
        return Candidates(
            builder.forms,
            traits,
            builder.sources,
            array("h", builder.occurrences),
            seen,
            builder.ends,
            record,
            _brand(seen, votes),
            variants,
            needs_governor,
        )


def _names_product(key: str, model: str | None) -> bool:
    return key == model or key in lexicon.SPELLINGS or read_word(key).is_model_number


def _editions(listings: Sequence[Listing], model: str | None, votes: dict[str, float], half: float) -> list[str]:
    """The `Pro` that nearly all sellers write after the model number: without it, the title names another product."""
    if not model or votes[model] <= half or lexicon.EDITIONS.isdisjoint(votes):
        return []
    for listing in listings:
        for place, word in enumerate(listing.words[:4]):
            if word.key == model and not (listing.governors and listing.governors[place]):
                following = listing.keys[place + 1 :]
                return list(takewhile(lambda key: key in lexicon.EDITIONS and votes[key] > 1.5 * half, following))
    return []


def _brand(listings: Sequence[Listing], votes: dict[str, float]) -> Form:
    starts = [listing.words[0] for listing in listings]
    keys = [word.key for word in starts]
    if len(set(keys)) == 1:
        return form_of(keys[0])
    best = max(
        starts,
        key=lambda word: (word.key.isalpha() and not word.language, keys.count(word.key), votes[word.key]),
        default=None,
    )
    return form_of(best.key) if best else BOUNDARY


def _foreign_words(listings: Sequence[Listing], language: str | None) -> set[str]:
    """The words of another language that only listings in another language have, if some are in the record's."""
    foreign = [listing for listing in listings if is_foreign(listing, language)]
    if not foreign or not any(listing.language == language for listing in listings):
        return set()
    own = {key for listing in listings if not is_foreign(listing, language) for key in listing.keys}
    return {word.key for one in foreign for word in one.words if word.language not in (None, language)} - own
