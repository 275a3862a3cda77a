"""Hand a set's words to the kernels, each packed once, and get its candidates back."""

import struct
from array import array
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from data_prep.embeddings import Embeddings
from data_prep.languages import lexicon
from data_prep.memo import memoized
from data_prep.text.lines import TIGHT_GAPS
from data_prep.text.words import Word, analyse
from titlegen.listings.fusion.forms import form_key, forms_of, hash_of, joinable_text, meaning_of
from titlegen.listings.fusion.house_style import HouseStyle, figure_key
from titlegen.listings.fusion.kernels.occurrences import SEPARATOR, number_forms
from titlegen.listings.fusion.kernels.tables import (
    AFTER_MARK,
    BEFORE_MARK,
    CAPITALISED,
    EXACT,
    FORM,
    UNDER_GOVERNOR,
    WORD,
    Integers,
)
from titlegen.listings.listing_set import Listing

MOST_WORDS = 24  # of a listing
MOST_CANDIDATES = 96

_pack_word, _pack_form = (struct.Struct(f"{row.itemsize // 4}i").pack for row in (WORD, FORM))


class Numbered(NamedTuple):
    """A set's candidates. The kernels' tables say what the columns are."""

    table: Integers
    occurrences: Integers
    texts: bytes
    vectors: bytes  # that the table points at


class Numberer:
    def __init__(self, style: HouseStyle, embeddings: Embeddings) -> None:
        self._style, self._embeddings = style, embeddings
        self._offer = memoized(self._pack)
        known = sorted({*lexicon.ROLES, *lexicon.COLOURS, *lexicon.UNITS}, key=hash_of)
        meanings = [(hash_of(text), *meaning_of(analyse(text))) for text in (*known, "word", "code1")]
        self._known = _hashes(style.spellings), _hashes(lexicon.ROLES), np.array(meanings, np.int32).T.copy()

    def __call__(self, listings: Sequence[Listing], marks: dict[str, int]) -> Numbered:
        """`marks` has traits by a word's key. They pass to the word's candidates."""
        words: list[Word] = []
        context, sizes = b"", bytearray()
        for listing in listings:
            own = listing.words[:MOST_WORDS]
            words += own
            context += _context_bits(listing)[:MOST_WORDS]
            sizes.append(len(own))
        traits = array("h", [marks.get(word.key, 0) for word in words]).tobytes() if marks else bytes(2 * len(words))
        rows, forms, spelled, bare, vectors = map(b"".join, zip(*map(self._offer, words), strict=True))
        table, occurrences, texts = number_forms(
            bytes(sizes), rows, forms, spelled, bare, context, traits, *self._known
        )
        found = Numbered(table, occurrences, texts.tobytes(), vectors)
        return found if len(table) <= MOST_CANDIDATES else _most_frequent(found)

    def _pack(self, word: Word) -> tuple[bytes, ...]:
        """Its row, its forms' rows, their keys and texts, its bare text, and its vectors."""
        forms, length = forms_of(word)
        is_letters = word.key.isalpha()
        if is_letters and len(forms) > 1 and word.key not in self._style.spellings:
            # `Coca-Cola` is not `Cocacola` unless someone says so.
            forms = [form for form in forms if form[4] == EXACT or form[0] != word.key]
        if word.quantity and (figures := self._style.figures.get(figure_key(word.key))):
            listed = {form_key(form[0]) for form in forms}
            forms += [(text, word, 0, length, 0) for text in figures if text not in listed]
        rows = texts = vectors = b""
        for text, meant, start, end, how in forms:
            key = form_key(text)
            has_vector = key.isalpha()  # a number's neighbours in the embeddings say nothing that its shape doesn't
            splits = meant.is_code and how == EXACT and not meant.is_bound
            own_key, own_text = key.encode(), text.encode()
            rows += _pack_form(len(own_key), len(own_text), start, end, how, *meaning_of(meant), splits, has_vector)
            texts += own_key + own_text
            if has_vector:
                vectors += self._vector(key)
        joinable, compounds = joinable_text(word), is_letters and not (word.role or word.denies)
        bare = (joinable or word.key).encode()
        return _pack_word(len(forms), length, len(bare), bool(joinable), compounds), rows, texts, bare, vectors

    def _vector(self, key: str) -> bytes:
        vector = self._embeddings.vector(key)
        return (vector / max(vector.dot(vector) ** 0.5, 1e-6)).tobytes()


def _hashes(keys: Iterable[str]) -> Integers:
    return np.sort(np.fromiter(map(hash_of, keys), np.int32))


def _context_bits(listing: Listing) -> bytes:
    """For each word."""
    bits: Sequence[int] = bytes(len(listing.words))
    if not TIGHT_GAPS.issuperset(listing.gaps):
        marks = [gap not in TIGHT_GAPS for gap in listing.gaps[1:]]
        bits = [AFTER_MARK * before | BEFORE_MARK * after for before, after in pairwise([False, *marks])]
    if listing.is_cased:
        bits = [own | CAPITALISED * (not word.text.islower()) for own, word in zip(bits, listing.words, strict=True)]
    if listing.governors:
        bits = [own | UNDER_GOVERNOR if word else own for own, word in zip(bits, listing.governors, strict=False)]
    return bytes(bits)


def _most_frequent(found: Numbered) -> Numbered:
    """Cap the candidates, so that time grows no faster than the set. Of equals, the earliest in a listing stay."""
    candidate, listing, start, _, bits = found.occurrences.T
    offsets = start - start[candidate == 0][listing]
    worth = np.bincount(candidate, np.where(bits & EXACT, 1, 0.5) / (8 + offsets))
    worth[0] = np.inf
    kept = np.sort(np.argsort(-worth, kind="stable")[:MOST_CANDIDATES])
    occurrences = found.occurrences[np.isin(candidate, kept)]
    occurrences[:, 0] = kept.searchsorted(occurrences[:, 0])
    texts = found.texts.split(SEPARATOR)
    return found._replace(
        table=found.table[kept], occurrences=occurrences, texts=SEPARATOR.join(texts[one] for one in kept)
    )
