"""A set of listings as the decoder's choices: each form that the listings support, and where it occurs."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, takewhile
from typing import NamedTuple

from data_prep.grounding import ground
from data_prep.memo import memoized
from data_prep.records import Record
from titlegen.listings import lexicon
from titlegen.listings.cleaning import TIGHT_GAPS, Listing
from titlegen.listings.fusion.forms import EXACT, JOINED, Form, Span, Trait, form_of, joinable_text, spans_of
from titlegen.listings.fusion.house_style import HouseStyle, figure_key
from titlegen.listings.lexicon import Role
from titlegen.listings.listing_set import count_votes, is_foreign, read_listings, total_weight
from titlegen.listings.meaning import COMPATIBILITIES, governed_words
from titlegen.listings.spelling import best_spellings, write
from titlegen.listings.variants import Variants, compare_variants, find_model
from titlegen.listings.words import Word, read_word

MOST_LISTINGS_READ = 100  # these vote on variants
MOST_LISTINGS = 20  # these the network sees
MOST_WORDS = 24  # of a listing
MOST_CANDIDATES = 96
LONGEST_JOIN = 4

# More bits of an occurrence, after those that say how its form came about.
AFTER_MARK, BEFORE_MARK, CAPITALISED, UNDER_GOVERNOR = 16, 32, 64, 128
OCCURRENCE_BITS = 8

BOUNDARY = form_of("\n")  # candidate 0: it stands between listings, and a title starts and ends with it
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
        self._options = memoized(partial(_options_of, style))

    def __call__(self, record: Record) -> Candidates:
        return _gather(record, self._style, self._options)


class _Options(NamedTuple):
    """What one word offers."""

    spans: list[Span]
    length: int  # in atoms
    whole: Form | None
    joinable: str | None  # its text, as a part of a model number
    compounds: bool  # whether it can be a part of a word


def _options_of(style: HouseStyle, word: Word) -> _Options:
    spans, length = spans_of(word)
    is_letters = word.key.isalpha()
    if is_letters and len(spans) > 1 and word.key not in style.spellings:
        # `Coca-Cola` is not `Cocacola` unless someone says so.
        spans = [span for span in spans if span[3] == EXACT or span[0].key != word.key]
    if word.quantity and (figures := style.figures.get(figure_key(word.key))):
        listed = {form.key for form, *_ in spans}
        spans += [(form_of(text), 0, length, 0) for text in figures if text not in listed]
    whole = spans[0][0] if spans[0][1:] == (0, length, EXACT) else None
    return _Options(spans, length, whole, joinable_text(word), is_letters and not (word.role or word.denies))


def _gather(record: Record, style: HouseStyle, options: Callable[[Word], _Options]) -> Candidates:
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
    builder = _Builder(style, options, variants.outvoted | _foreign_words(seen, record.lang), marks)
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
    for listing in listings if model and votes[model] > half and not lexicon.EDITIONS.isdisjoint(votes) else ():
        for place, word in enumerate(listing.words[:4]):
            if word.key == model and not (listing.governors and listing.governors[place]):
                following = (one.key for one in listing.words[place + 1 :])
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
    own = {word.key for listing in listings if not is_foreign(listing, language) for word in listing.words}
    return {word.key for one in foreign for word in one.words if word.language not in (None, language)} - own


class _Builder:
    def __init__(
        self, style: HouseStyle, options: Callable[[Word], _Options], barred: set[str], marks: dict[str, int]
    ) -> None:
        """`marks` has traits by a word's key. They pass to the candidates that hold most of that word."""
        self.style, self.options, self.barred, self.marks = style, options, barred, marks
        self.forms: list[Form] = [BOUNDARY]
        self.sources: list[Word | None] = [None]
        self.index = {BOUNDARY.key: 0}
        self.marked: list[tuple[int, int]] = []  # a candidate, and traits
        self.occurrences = [0, 0, 0, 1, 0]
        self.ends: list[int] = []

    def add(self, listing: Listing) -> None:
        number, position = len(self.ends), self.ends[-1] + 1 if self.ends else 1
        words, known, occurrences = listing.words[:MOST_WORDS], self.index, self.occurrences
        offers, starts = list(map(self.options, words)), []
        if not self.barred.isdisjoint(listing.keys):
            offers = [
                _Options([], offer.length, None, None, False) if word.key in self.barred else offer
                for word, offer in zip(words, offers, strict=True)
            ]
        for word, (spans, length, whole, _, _), bits in zip(words, offers, _context_bits(listing), strict=False):
            for form, first, end, how in spans:
                index = known.get(form.key) or self._add(form)
                occurrences += index, number, position + first, position + end, how | bits
            if whole:
                self.sources[known[whole.key]] = word
            starts.append(position)
            position += length
        starts.append(position)
        joins = list(self._joins(listing, offers))
        for form, first, end in joins:
            occurrences += known.get(form.key) or self._add(form), number, starts[first], starts[end], JOINED
        occurrences += 0, number, position, position + 1, 0
        self.ends.append(position)
        for place, key in enumerate(listing.keys[:MOST_WORDS]) if self.marks else ():
            if key in self.marks:
                holders = offers[place].spans + [join for join in joins if join[1] <= place < join[2]]
                self.marked += [(known[form.key], self.marks[key]) for form, *_ in holders]

    def _add(self, form: Form) -> int:
        index = self.index[form.key] = len(self.forms)
        self.forms.append(form)
        self.sources.append(None)
        return index

    def _joins(self, listing: Listing, offers: list[_Options]) -> Iterator[tuple[Form, int, int]]:
        """Neighbours that may be one model number, or that references write as one word."""
        keys, spellings = listing.keys, self.style.spellings
        for first, (one, other) in enumerate(pairwise(offers)):
            joined = one.joinable
            if not (joined and other.joinable):
                if one.compounds and other.compounds and (text := keys[first] + keys[first + 1]) in spellings:
                    yield form_of(text), first, first + 2
                continue
            for last in range(first + 1, min(first + LONGEST_JOIN, len(offers))):
                part = offers[last].joinable
                if not part or listing.gaps[last] not in TIGHT_GAPS or (joined[-1].isdecimal() and part[0].isdecimal()):
                    break
                is_new_word = joined[-1].isalpha() and part[0].isalpha() and len(part) > 3
                joined += part
                if joined in spellings or not (is_new_word or joined.isalpha()):
                    yield form_of(joined), first, last + 1
                elif is_new_word:
                    break

    def keep_most_frequent(self) -> None:
        """Cap the candidates, so that time grows no faster than the set. Of equals, the earliest in a listing stay."""
        if len(self.forms) <= MOST_CANDIDATES:
            return
        rows = [self.occurrences[start : start + 5] for start in range(0, len(self.occurrences), 5)]
        worth: Counter[int] = Counter({0: len(rows)})
        for index, listing, start, _, bits in rows:
            offset = start - (self.ends[listing - 1] if listing else 0)
            worth[index] += round(100 * (1 if bits & EXACT else 0.5) / (8 + offset))
        kept = sorted(index for index, _ in worth.most_common(MOST_CANDIDATES))
        renumbered = {old: new for new, old in enumerate(kept)}
        self.forms, self.sources = [self.forms[old] for old in kept], [self.sources[old] for old in kept]
        self.marked = [(renumbered[old], traits) for old, traits in self.marked if old in renumbered]
        self.occurrences = [value for old, *rest in rows if old in renumbered for value in (renumbered[old], *rest)]


def _context_bits(listing: Listing) -> list[int]:
    """For each word."""
    bits = [0] * len(listing.words)
    if not TIGHT_GAPS.issuperset(listing.gaps):
        marks = [gap not in TIGHT_GAPS for gap in listing.gaps[1:]]
        bits = [AFTER_MARK * before | BEFORE_MARK * after for before, after in pairwise([False, *marks])]
    if listing.is_cased:
        bits = [own | CAPITALISED * (not word.text.islower()) for own, word in zip(bits, listing.words, strict=True)]
    if listing.governors:
        bits = [own | UNDER_GOVERNOR * bool(word) for own, word in zip(bits, listing.governors, strict=False)]
    return bits
