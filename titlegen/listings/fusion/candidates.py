"""A set of listings as the decoder's choices: each form that the listings support, and where it occurs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import itemgetter

import numpy as np

from data_prep.languages import KNOWN, lexicon
from data_prep.languages.lexicon import Role
from data_prep.text.capitals import write
from data_prep.text.grounding import Grounding, ground
from data_prep.text.lines import TIGHT_GAPS
from data_prep.text.meaning import NEEDS_NEXT, NEEDS_PREVIOUS, bonds
from data_prep.text.words import Word
from titlegen.listings.fusion.forms import Bit, Form, Forms, form_key, made_form
from titlegen.listings.listing_set import Listing
from titlegen.listings.offers import Offers
from titlegen.listings.spelling import best_spellings

MOST_LISTINGS, MOST_WORDS, MOST_CANDIDATES = 20, 24, 96  # so that time grows no faster than the set
SPLIT_WORDS = 12  # of a listing; references next to never split a later one
BOUNDARY = made_form("\n")  # candidate 0: each listing starts and ends with it, and so does a title


@dataclass
class Candidates:
    offers: Offers
    forms: list[Form]
    sources: list[Word | None]  # the listed word that each is the whole of
    occurrences: list[int]  # five for each: its candidate, listing, first atom, the atom after its last, and bits

    @property
    def listings(self) -> list[Listing]:
        return self.offers.listings[:MOST_LISTINGS]

    def as_listed(self, title: Sequence[int]) -> list[str | None]:
        """Each candidate with the sellers' best capitals, where any listing has meaningful ones."""
        if not any(listing.is_cased for listing in self.listings):
            return [None] * len(title)
        sources = [self.sources[one] for one in title]
        best = best_spellings(self.listings, {word.key for word in sources if word})
        spelled, title_case = [], self.offers.record.lang in (None, "en")
        for one, word in zip(title, sources, strict=True):
            listed = write(*best[word.key], title_case) if word and best[word.key][1] else ""
            spelled.append(listed if listed.lower() == self.forms[one].text else None)
        return spelled

    def allow(self, title: Sequence[int]) -> bool:
        """Whether it has all that is vital, and no split or join that goes beyond the listings, which is rare."""
        if self.offers.vital and not self.offers.vital <= {self.forms[one].word.sense for one in title}:
            return False
        return all(self.sources[one] or self._grounding.supports(self.forms[one].text) for one in title)

    @cached_property
    def _grounding(self) -> Grounding:
        return ground(self.offers.record)


def gather(offers: Offers, forms: Forms) -> Candidates:
    listings, variants = offers.listings[:MOST_LISTINGS], offers.variants
    barred = variants.outvoted | _foreign_words(listings, offers.record.lang)
    numbers, found, sources = {BOUNDARY.key: 0}, [BOUNDARY], {}
    occurrences: list[int] = []
    for index, listing in enumerate(listings):
        words, bits = listing.words[:MOST_WORDS], _word_bits(listing, offers)
        offered, starts, at = list(map(forms.of, words)), [], 0
        for place, one in enumerate(offered):
            starts.append(at)
            if not barred or words[place].key not in barred:
                own = bits[place]
                for form, start, end, how in one.spans if place >= SPLIT_WORDS else one.with_splits:
                    if not (number := numbers.get(form.key)):
                        number = numbers[form.key] = len(found)
                        found.append(form)
                    occurrences += number, index, at + start, at + end, how | own
                if one.whole and (whole := numbers[one.whole.key]) not in sources:
                    found[whole], sources[whole] = one.whole, words[place]  # more is known of it than of a split
            at += one.atoms
        starts.append(at)
        occurrences += 0, index, -1, 0, 0, 0, index, at, at + 1, 0  # the two boundaries
        for form, first, last in forms.joins(offered, bits):
            if not barred or barred.isdisjoint(listing.keys[first : last + 1]):
                if not (number := numbers.get(form.key)):
                    number = numbers[form.key] = len(found)
                    found.append(form)
                ties = bits[first] & Bit.TIED_LEFT | bits[last] & Bit.TIED_RIGHT
                marks = (bits[first] | bits[last]) & (Bit.GOVERNED | Bit.CONTESTED | Bit.DISPUTED)
                occurrences += number, index, starts[first], starts[last + 1], Bit.JOINED | ties | marks
    candidates = Candidates(offers, found, list(map(sources.get, range(len(found)))), occurrences)
    return candidates if len(found) <= MOST_CANDIDATES else _most_frequent(candidates)


def brand_of(offers: Offers) -> str:
    """The form key of the word that most listings begin with."""
    starts = [listing.words[0] for listing in offers.listings[:MOST_LISTINGS]]
    keys = [word.key for word in starts]

    def likelihood(word: Word) -> tuple[bool, int, float]:
        is_name = word.language not in KNOWN or word.key in lexicon.SPELLINGS
        return is_name and word.key.isalpha(), keys.count(word.key), offers.votes[word.key]

    return form_key(keys[0] if len(set(keys)) == 1 else max(starts, key=likelihood).key)


def _word_bits(listing: Listing, offers: Offers) -> list[int]:
    words, variants = listing.words, offers.variants
    bits = [Bit.CAPITALISED * (not word.text.islower()) for word in words] if listing.is_cased else [0] * len(words)
    for place, governor in enumerate(listing.governors or ()):
        if governor:
            bits[place] |= Bit.UNDER_GOVERNOR | Bit.GOVERNED * (governor.role is not Role.INCLUSION)
    for place, bond in filter(itemgetter(1), enumerate(bonds(listing))):
        is_firm = bits[place] & Bit.GOVERNED or listing.gaps[place] != " " or _is_common(words[place])
        bits[place - 1] |= Bit.TIED_RIGHT if bond & NEEDS_NEXT else 0
        bits[place] |= Bit.TIED_LEFT if bond & NEEDS_PREVIOUS and is_firm else 0
    if not TIGHT_GAPS.issuperset(listing.gaps):
        marks = [False, *(gap not in TIGHT_GAPS for gap in listing.gaps[1:])]
        for place, (before, after) in enumerate(pairwise(marks)):
            bits[place] |= Bit.AFTER_MARK * before | Bit.BEFORE_MARK * after
    if offers.vital or variants.winners or variants.disputed:
        for place, word in enumerate(words):
            bits[place] |= Bit.VITAL * (word.sense in offers.vital) | Bit.CONTESTED * (word.key in variants.winners)
            bits[place] |= (Bit.CONTESTED | Bit.DISPUTED) * (word.key in variants.disputed)
    return bits


def _is_common(word: Word) -> bool:
    """A figure, colour or name may lose its `with`, as in `D3100 18-55mm`. A `Lamp with Shade` is no `Lamp Shade`."""
    return word.is_link or (any(word.frequencies or ()) and not word.colour)


def _most_frequent(candidates: Candidates) -> Candidates:
    """Of equals, the earliest in a listing stay."""
    rows = np.reshape(candidates.occurrences, (-1, 5))
    number, _, start, _, bits = rows.T
    worth = np.bincount(number, np.where(bits & Bit.EXACT, 1, 0.5) / (8 + start) + (bits & Bit.VITAL))
    worth[0] = np.inf
    kept = np.sort(np.argsort(-worth, kind="stable")[:MOST_CANDIDATES])
    rows = rows[np.isin(number, kept)]
    rows[:, 0] = kept.searchsorted(rows[:, 0])
    forms, sources = [candidates.forms[one] for one in kept], [candidates.sources[one] for one in kept]
    return Candidates(candidates.offers, forms, sources, rows.ravel().tolist())


def _foreign_words(listings: Sequence[Listing], language: str | None) -> set[str]:
    """The words of another language that only listings in another language have, if some are in the record's."""
    foreign = [listing for listing in listings if listing.is_foreign(language)]
    if not foreign or not any(listing.language == language for listing in listings):
        return set()
    own = {key for listing in listings if not listing.is_foreign(language) for key in listing.keys}
    return {word.key for one in foreign for word in one.words if word.language not in (None, language)} - own
