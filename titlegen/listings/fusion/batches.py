"""Candidates as compact rows, which training keeps on disk, and rows as the network's padded tensors."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import DTypeLike, NDArray
from torch import Tensor
from torch.nn import functional

from data_prep.embeddings import Embeddings
from data_prep.memo import memoized
from titlegen.listings.fusion.alignment import align
from titlegen.listings.fusion.candidates import Candidates
from titlegen.listings.fusion.evidence import count_evidence
from titlegen.listings.fusion.forms import BY_BRAND, FEATURES, form_of
from titlegen.listings.listing_set import is_foreign

Row = dict[str, bytes]
COLUMNS = ("hashes", "brand", "traits", "vectors", "occurrences", "listings", "targets")

# The decoder's tokens: a word that it cannot know, then each word that references often add, then the candidates.
UNKNOWN = 0
NO_TARGET = -100
FEWEST_COLUMNS = 16  # of candidates: on a CPU, a softmax over fewer takes six times as long


class Batcher:
    def __init__(self, embeddings: Embeddings, additions: Sequence[str]) -> None:
        self.additions = {key: token for token, key in enumerate(additions, 1)}
        self.first_candidate = len(additions) + 1  # the token of the boundary, which ends a title
        hashes = _hashes([form_of(key).hashes[:4] for key in additions] + [b"\xff" * 4], 1).ravel()  # the last is none
        self._added_hashes, self._added_tokens = np.sort(hashes), (hashes.argsort() + 1) % len(hashes)
        self._embeddings = embeddings
        self._no_vector = bytes(4 * embeddings.dimensions)
        self._vector = memoized(self._look_up)

    def _look_up(self, key: str) -> bytes:
        return self._embeddings.vector(key).tobytes()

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
        listings: list[float] = []
        for listing, end in zip(candidates.seen, candidates.ends, strict=True):
            listings += end, listing.weight, is_foreign(listing, candidates.record.lang)
        return {
            "hashes": b"".join([form.hashes for form in forms]),
            "brand": candidates.brand.hashes[:4],
            "traits": array("h", candidates.traits).tobytes(),
            # A number's neighbours in the embeddings say nothing that its shape doesn't.
            "vectors": b"".join([self._vector(form.key) if form.key.isalpha() else self._no_vector for form in forms]),
            "occurrences": candidates.occurrences.tobytes(),
            "listings": array("f", listings).tobytes(),
            "targets": array("h", [*targets, self.first_candidate]).tobytes(),
        }

    def features(self, row: Row) -> set[int]:
        return set(_with_brand(_hashes([row["hashes"]], FEATURES + 1), _hashes([row["brand"]], 1)).ravel().tolist())

    def collate(self, columns: Mapping[str, Sequence[bytes]]) -> dict[str, Tensor]:
        hashes, brand = _hashes(columns["hashes"], FEATURES + 1, FEWEST_COLUMNS), _hashes(columns["brand"], 1)
        traits = _padded(columns["traits"], np.int16, 1, FEWEST_COLUMNS)[:, :, 0].astype(np.int64)
        place = self._added_hashes.searchsorted(hashes[:, :, 0])
        arrays = {
            "is_brand": hashes[:, :, 0] == brand[:, 0],
            "hashes": _with_brand(hashes, brand),  # [sets, candidates, features]
            "senses": hashes[:, :, FEATURES],  # [sets, candidates]
            "traits": traits,
            # The token of the added word that a candidate equals, or 0.
            "twins": self._added_tokens[place] * (self._added_hashes[place] == hashes[:, :, 0]),
            "vectors": _padded(columns["vectors"], np.float32, self._embeddings.dimensions, FEWEST_COLUMNS),
            "targets": _padded(columns["targets"], np.int16, 1, value=NO_TARGET)[:, :, 0].astype(np.int64),
            **count_evidence(columns["occurrences"], _padded(columns["listings"], np.float32, 3), traits)._asdict(),
        }
        batch = {name: torch.from_numpy(values) for name, values in arrays.items()}
        return batch | {"vectors": functional.normalize(batch["vectors"], dim=2, eps=1e-6)}


def _hashes(rows: Sequence[bytes], width: int, fewest: int = 0) -> NDArray[np.int32]:
    return (_padded(rows, np.uint32, width, fewest) >> 1).view(np.int32)


def _with_brand(hashes: NDArray[np.int32], brand: NDArray[np.int32]) -> NDArray[np.int32]:
    """The forms' features, and some of them again paired with the brand: each brand has its way with model numbers."""
    return np.concatenate([hashes[..., :FEATURES], hashes[..., BY_BRAND] ^ (brand >> 1)], -1)


def _padded(rows: Sequence[bytes], dtype: DTypeLike, width: int, fewest: int = 0, value: int = 0) -> NDArray[Any]:
    """[rows, longest, width]"""
    filler = np.array(value, dtype).tobytes()
    size = max(fewest * width * len(filler), *map(len, rows))
    buffer = bytearray().join([row + filler * ((size - len(row)) // len(filler)) for row in rows])
    return np.frombuffer(buffer, dtype).reshape(len(rows), -1, width)
