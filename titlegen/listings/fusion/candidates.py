"""A set of listings as the decoder's choices: each form that the listings support, and where it occurs."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from data_prep.grounding import atoms, ground
from data_prep.records import Record
from titlegen.listings import lexicon
from titlegen.listings.cleaning import TIGHT_GAPS, Listing
from titlegen.listings.fusion.forms import EXACT, JOINED, Form, Trait, form_of, glue, joinable_text, pieces_of, spans_of
from titlegen.listings.fusion.house_style import HouseStyle, figure_key
from titlegen.listings.lexicon import Role
from titlegen.listings.listing_set import count_votes, is_foreign, read_listings
from titlegen.listings.meaning import COMPATIBILITIES, governed_words
from titlegen.listings.spelling import best_spellings, write
from titlegen.listings.variants import SHORTEST_STEM, Variants, compare_variants, find_model, shared_stem
from titlegen.listings.words import Word, read_word

MOST_LISTINGS_READ = 100  # these vote on variants
MOST_LISTINGS = 20  # these the network sees
MOST_WORDS = 24  # of a listing
MOST_CANDIDATES = 96
LONGEST_JOIN = 4
LONGEST_FORM = 5  # pieces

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
    language: str | None
    brand: Form  # the word that most listings begin with
    variants: Variants
    needs_governor: bool  # most sellers say what the product is for, or that it is only compatible

    def as_listed(self, indices: Sequence[int]) -> list[str | None]:
        """Each candidate with the sellers' best capitals, where any listing has meaningful ones."""
        if not any(listing.is_cased for listing in self.seen):
            return [None] * len(indices)
        sources = [self.sources[index] for index in indices]
        best = best_spellings(self.seen, [word.key for word in sources if word])
        spelled = []
        for index, word in zip(indices, sources, strict=True):
            text = self.forms[index].text
            listed = write(*best[word.key], self.language in (None, "en")) if word and best[word.key][1] else ""
            spelled.append(listed if listed.lower() == text else None)
        return spelled


def gather(record: Record, style: HouseStyle) -> Candidates:
    listings = read_listings(record.listings, MOST_LISTINGS_READ)
    votes = count_votes(listings)
    model = find_model(listings, votes)
    variants = compare_variants(listings, model)
    half = sum(listing.weight for listing in listings) / 2
    governed = {key: word for key, word in governed_words(listings).items() if word.role is not Role.INCLUSION}
    required = {key for key in lexicon.COMPATIBLE if listings and votes.get(key, 0) >= half}
    seen = listings[:MOST_LISTINGS]
    builder = _Builder(record, style, variants.outvoted | _foreign_words(seen, record.lang))
    for listing in seen:
        builder.add(listing)
    builder.keep_most_frequent()

    traits = [form.traits for form in builder.forms]
    marked = ((governed, _GOVERNED), (variants.winners, _CONTESTED), (variants.disputed, _CONTESTED | _DISPUTED))
    for keys, trait in marked:
        for key in keys:
            for index in builder.derived.get(key, ()):
                traits[index] |= trait
    editions = _editions(seen, model, votes, half)
    for index, word in enumerate(builder.sources):
        if word and (word.key in required or word.key in editions):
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
        record.lang,
        _brand(seen, votes),
        variants,
        needs_governor,
    )


def _names_product(key: str, model: str | None) -> bool:
    return key == model or key in lexicon.SPELLINGS or read_word(key).is_model_number


def _editions(listings: Sequence[Listing], model: str | None, votes: dict[str, float], half: float) -> list[str]:
    """The `Pro` that nearly all sellers write after the model number: without it, the title names another product."""
    for listing in listings if model and votes[model] > half else ():
        for place, word in enumerate(listing.words[:4]):
            if word.key == model and not (listing.governors and listing.governors[place]):
                following = (one.key for one in listing.words[place + 1 :])
                return list(takewhile(lambda key: key in lexicon.EDITIONS and votes[key] > 1.5 * half, following))
    return []


def _brand(listings: Sequence[Listing], votes: dict[str, float]) -> Form:
    starts = [listing.words[0] for listing in listings]
    keys = [word.key for word in starts]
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
    def __init__(self, record: Record, style: HouseStyle, barred: set[str]) -> None:
        self.grounding, self.style, self.barred = ground(record), style, barred
        self.forms: list[Form] = [BOUNDARY]
        self.sources: list[Word | None] = [None]
        self.index = {BOUNDARY.key: 0}
        self.derived: dict[str, set[int]] = {}  # for each word's key, the candidates that hold most of it
        self.occurrences = [0, 0, 0, 1, 0]
        self.ends: list[int] = []

    def add(self, listing: Listing) -> None:
        number, position = len(self.ends), self.ends[-1] + 1 if self.ends else 1
        words, starts, known = listing.words[:MOST_WORDS], [], self.index
        for place, word in enumerate(words):
            spans, length = spans_of(word)
            starts.append(position)
            if word.key not in self.barred:
                bits = _context_bits(listing, place)
                derived = self.derived.setdefault(word.key, set())
                for form, first, end, how in spans:
                    index = known.get(form.key)
                    if index is None:
                        if how != EXACT and not self._is_usable(form, word):
                            continue
                        index = self._candidate(form)
                    derived.add(index)
                    if how == EXACT and end - first == length:
                        self.sources[index] = word
                    self.occurrences += index, number, position + first, position + end, how | bits
                if word.quantity:
                    for text in self.style.figures.get(figure_key(word.key), ()):
                        if not any(form.key == text for form, *_ in spans) and self._is_supported(form_of(text)):
                            derived.add(index := self._candidate(form_of(text)))
                            self.occurrences += index, number, position, position + length, bits
            position += length
        starts.append(position)
        for text, first, end in self._joins(listing, words):
            if self._is_supported(form := form_of(text)):
                index = self._candidate(form)
                for word in words[first:end]:
                    self.derived[word.key].add(index)
                self.occurrences += index, number, starts[first], starts[end], JOINED
        self.occurrences += 0, number, position, position + 1, 0
        self.ends.append(position)

    def _is_usable(self, form: Form, word: Word) -> bool:
        """Whether a title may have this split or join. `Coca-Cola` is not `Cocacola` unless someone says so."""
        if word.is_code and word.text.isalnum() and word.text.isascii():
            return True  # its splits are at the very places where the rule of grounding splits it
        if word.key.isalpha() and form.key == word.key and form.key not in self.style.spellings:
            return False
        return self._is_supported(form)

    def _is_supported(self, form: Form) -> bool:
        return form.key in self.index or self.grounding.supports(form.text)

    def _candidate(self, form: Form) -> int:
        index = self.index.setdefault(form.key, len(self.forms))
        if index == len(self.forms):
            self.forms.append(form)
            self.sources.append(None)
        return index

    def _joins(self, listing: Listing, words: list[Word]) -> Iterator[tuple[str, int, int]]:
        """Neighbours that may be one model number, or that references write as one word."""
        texts = [None if word.key in self.barred else joinable_text(word) for word in words]
        for first in range(len(words) - 1):
            if texts[first] is None or texts[first + 1] is None:
                one, other = words[first], words[first + 1]
                if (text := one.key + other.key) in self.style.spellings and self._is_compound(one, other):
                    yield text, first, first + 2
                continue
            joined = texts[first]
            for last in range(first + 1, min(first + LONGEST_JOIN, len(words))):
                part = texts[last]
                if not (joined and part) or listing.gaps[last] not in TIGHT_GAPS:
                    break
                both_letters = joined[-1].isalpha() and part[0].isalpha()
                joined = glue([joined, part])
                if not joined or (both_letters and len(part) > 3 and joined not in self.style.spellings):
                    break
                if not joined.isalpha() or joined in self.style.spellings:
                    yield joined, first, last + 1

    def _is_compound(self, *parts: Word) -> bool:
        return all(part.key.isalpha() and not (part.role or part.denies or part.key in self.barred) for part in parts)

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
        self.derived = {
            key: {renumbered[old] for old in olds & renumbered.keys()} for key, olds in self.derived.items()
        }
        self.occurrences = [value for old, *rest in rows if old in renumbered for value in (renumbered[old], *rest)]


def _context_bits(listing: Listing, place: int) -> int:
    bits = 0
    if place and listing.gaps[place] not in TIGHT_GAPS:
        bits = AFTER_MARK
    if listing.gaps[place + 1] not in TIGHT_GAPS:
        bits |= BEFORE_MARK
    if listing.is_cased and not listing.words[place].text.islower():
        bits |= CAPITALISED
    if listing.governors and listing.governors[place]:
        bits |= UNDER_GOVERNOR
    return bits


def align(reference: str, candidates: Candidates) -> list[int | str]:
    """The reference as candidates, and as its own pieces where the listings lack them."""
    index = {form.key: number for number, form in enumerate(candidates.forms)}
    pieces = pieces_of(reference)
    aligned: list[int | str] = []
    start = 0
    while start < len(pieces):
        ends = range(min(start + LONGEST_FORM, len(pieces)), start, -1)
        exact = ((index.get(" ".join(pieces[start:end])), end) for end in ends)
        respelled = ((index.get("".join(pieces[start:end])), end) for end in ends)
        nearest = ((_nearest_code(pieces[start], candidates), end) for end in [start + 1])
        options = (option for group in (exact, respelled, nearest) for option in group)
        found, end = next(((one, end) for one, end in options if one and one not in aligned), (None, start + 1))
        aligned.append(found or pieces[start])
        start = end
    return aligned


def _nearest_code(piece: str, candidates: Candidates) -> int | None:
    """The listed word that the piece is a variant of. A title is better with that than with no model number."""
    if piece.isalpha() or piece.isdecimal():
        return None
    parts = atoms(piece)
    best, most = None, SHORTEST_STEM - 1
    for number, (form, source) in enumerate(zip(candidates.forms, candidates.sources, strict=True)):
        if source and atoms(form.key) == parts:
            return number
        shared = shared_stem(piece, form.key.replace(" ", ""))
        if source and source.is_code and shared > most:
            best, most = number, shared
    return best
