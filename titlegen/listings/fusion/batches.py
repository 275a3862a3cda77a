"""Candidates as compact rows, which training keeps on disk, and rows as the network's padded tensors."""

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
import torch
from numpy.typing import DTypeLike
from torch import Tensor

from data_prep.embeddings import Embeddings
from titlegen.listings.fusion.candidates import Candidates, align
from titlegen.listings.fusion.forms import BY_BRAND, FEATURES
from titlegen.listings.listing_set import is_foreign
from titlegen.listings.words import CACHED_WORDS

Row = dict[str, bytes]
COLUMNS = ("hashes", "brand", "traits", "vectors", "occurrences", "listings", "targets")

# The decoder's tokens: a word that it cannot know, then each word that references often add, then the candidates.
UNKNOWN = 0
NO_TARGET = -100


class Batcher:
    def __init__(self, embeddings: Embeddings, additions: Sequence[str]) -> None:
        self.additions = {key: token for token, key in enumerate(additions, 1)}
        self.first_candidate = len(additions) + 1  # the token of the boundary, which ends a title
        self._embeddings = embeddings
        self._no_vector = bytes(2 * embeddings.dimensions)
        self._vector = lru_cache(maxsize=CACHED_WORDS)(self._look_up)

    def _look_up(self, key: str) -> bytes:
        vector = self._embeddings.vectors([key.replace(" ", "-")])[0]
        return (vector / max(float(np.linalg.norm(vector)), 1e-6)).astype(np.float16).tobytes()

    def row(self, candidates: Candidates, reference: str = "") -> Row:
        forms, additions = candidates.forms, self.additions
        listed = {form.key for form in forms} if reference else ()
        targets = [
            self.first_candidate + part
            if isinstance(part, int)
            else UNKNOWN
            if part in listed
            else additions.get(part, UNKNOWN)
            for part in (align(reference, candidates) if reference else ())
        ]
        listings = [
            value
            for listing, end in zip(candidates.seen, candidates.ends, strict=True)
            for value in (end, listing.weight, is_foreign(listing, candidates.language))
        ]
        traits = [
            value
            for form, bits in zip(forms, candidates.traits, strict=True)
            for value in (bits, additions.get(form.key, 0))
        ]
        return {
            "hashes": b"".join([form.hashes for form in forms]),
            "brand": candidates.brand.hashes[:4],
            "traits": array("h", traits).tobytes(),
            # A number's neighbours in the embeddings say nothing that its shape doesn't.
            "vectors": b"".join([self._vector(form.key) if form.key.isalpha() else self._no_vector for form in forms]),
            "occurrences": candidates.occurrences.tobytes(),
            "listings": array("f", listings).tobytes(),
            "targets": array("h", [*targets, self.first_candidate]).tobytes(),
        }

    def features(self, row: Row) -> set[int]:
        hashes, brand = _padded([row["hashes"]], np.int32, FEATURES + 1), _padded([row["brand"]], np.int32, 1)
        return set(with_brand(hashes, brand).flatten().tolist())

    def collate(self, columns: Mapping[str, Sequence[bytes]]) -> dict[str, Tensor]:
        hashes = _padded(columns["hashes"], np.int32, FEATURES + 1)
        traits = _padded(columns["traits"], np.int16, 2).long()
        brand = _padded(columns["brand"], np.int32, 1)
        return {
            "is_brand": hashes[:, :, 0] == brand[:, 0],
            "hashes": with_brand(hashes, brand),  # [sets, candidates, features]
            "senses": hashes[:, :, FEATURES],  # [sets, candidates]
            "traits": traits[:, :, 0],
            "twins": traits[:, :, 1],  # the token of the added word that a candidate equals, or 0
            "vectors": _padded(columns["vectors"], np.float16, self._embeddings.dimensions).float(),
            "occurrences": _padded(columns["occurrences"], np.int16, 5).long(),  # padding has no length
            "listings": _padded(columns["listings"], np.float32, 3),  # [sets, listings, (end, weight, foreign)]
            "targets": _padded(columns["targets"], np.int16, 1, NO_TARGET)[:, :, 0].long(),
        }


def with_brand(hashes: Tensor, brand: Tensor) -> Tensor:
    """The forms' features, and some of them again paired with the brand: each brand has its way with model numbers."""
    return torch.cat([hashes[..., :FEATURES], hashes[..., BY_BRAND] ^ (brand >> 1)], -1)


def _padded(rows: Sequence[bytes], dtype: DTypeLike, width: int, value: int = 0) -> Tensor:
    """[rows, longest, width]"""
    filler = np.array(value, dtype).tobytes()
    size = max(map(len, rows))
    buffer = bytearray().join([row + filler * ((size - len(row)) // len(filler)) for row in rows])
    return torch.from_numpy(np.frombuffer(buffer, dtype).reshape(len(rows), -1, width))
