"""Number the forms that a set's listings offer, and note where each occurs."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from titlegen.listings.cleaning import TIGHT_GAPS, Listing
from titlegen.listings.fusion.forms import EXACT, JOINED, Form, Span, form_of, joinable_text, spans_of
from titlegen.listings.fusion.house_style import HouseStyle, figure_key
from titlegen.listings.words import Word

MOST_WORDS = 24  # of a listing
MOST_CANDIDATES = 96
LONGEST_JOIN = 4

# More bits of an occurrence, after those that say how its form came about.
AFTER_MARK, BEFORE_MARK, CAPITALISED, UNDER_GOVERNOR = 16, 32, 64, 128
OCCURRENCE_BITS = 8

BOUNDARY = form_of("\n")  # candidate 0: it stands between listings, and a title starts and ends with it


class Offer(NamedTuple):
    """What one word offers."""

    spans: list[Span]
    length: int  # in atoms
    whole: Form | None
    joinable: str | None  # its text, as a part of a model number
    compounds: bool  # whether it can be a part of a word


def offer_of(style: HouseStyle, word: Word) -> Offer:
    spans, length = spans_of(word)
    is_letters = word.key.isalpha()
    if is_letters and len(spans) > 1 and word.key not in style.spellings:
        # `Coca-Cola` is not `Cocacola` unless someone says so.
        spans = [span for span in spans if span[3] == EXACT or span[0].key != word.key]
    if word.quantity and (figures := style.figures.get(figure_key(word.key))):
        listed = {form.key for form, *_ in spans}
        spans += [(form_of(text), 0, length, 0) for text in figures if text not in listed]
    whole = spans[0][0] if spans[0][1:] == (0, length, EXACT) else None
    return Offer(spans, length, whole, joinable_text(word), is_letters and not (word.role or word.denies))


class Builder:
    def __init__(
        self, style: HouseStyle, offer: Callable[[Word], Offer], barred: set[str], marks: dict[str, int]
    ) -> None:
        """`marks` has traits by a word's key. They pass to the candidates that hold most of that word."""
        self.style, self.offer, self.barred, self.marks = style, offer, barred, marks
        self.forms: list[Form] = [BOUNDARY]
        self.sources: list[Word | None] = [None]
        self.index = {BOUNDARY.key: 0}
        self.marked: list[tuple[int, int]] = []  # a candidate, and traits
        self.occurrences = [0, 0, 0, 1, 0]
        self.ends: list[int] = []

    def add(self, listing: Listing) -> None:
        number, position = len(self.ends), self.ends[-1] + 1 if self.ends else 1
        words, known, occurrences = listing.words[:MOST_WORDS], self.index, self.occurrences
        offers, starts = list(map(self.offer, words)), []
        if not self.barred.isdisjoint(listing.keys):
            offers = [
                Offer([], offer.length, None, None, False) if word.key in self.barred else offer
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
        if self.marks:
            self._mark(listing.keys, offers, joins)

    def _mark(self, keys: list[str], offers: list[Offer], joins: list[tuple[Form, int, int]]) -> None:
        for place, offer in enumerate(offers):
            if traits := self.marks.get(keys[place]):
                forms = [span[0] for span in offer.spans] + [form for form, first, end in joins if first <= place < end]
                self.marked += [(self.index[form.key], traits) for form in forms]

    def _add(self, form: Form) -> int:
        index = self.index[form.key] = len(self.forms)
        self.forms.append(form)
        self.sources.append(None)
        return index

    def _joins(self, listing: Listing, offers: list[Offer]) -> Iterator[tuple[Form, int, int]]:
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
