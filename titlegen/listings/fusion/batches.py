"""Candidates as compact rows, which training keeps on disk, and rows as the network's padded tensors."""

import sys
from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import DTypeLike, NDArray
from torch import Tensor

from titlegen.listings.fusion.alignment import align
from titlegen.listings.fusion.candidates import Candidates
from titlegen.listings.fusion.forms import form_key, hash_of
from titlegen.listings.fusion.kernels.evidence import count_evidence
from titlegen.listings.fusion.kernels.features import BY_BRAND
from titlegen.listings.fusion.kernels.tables import (
    CANDIDATE_COLUMNS,
    FEATURES,
    NONE,
    OCCURRENCE,
    SENSE,
    TRAITS,
    VECTOR,
    Integers,
)

Row = dict[str, bytes]
COLUMNS = ("table", "brand", "vectors", "occurrences", "listings", "targets")

# The decoder's tokens: a word that it cannot know, then each word that references often add, then the candidates.
UNKNOWN = 0
NO_TARGET = -100
FEWEST_COLUMNS = 16  # of candidates: on a CPU, a softmax over fewer takes six times as long


class Batcher:
    def __init__(self, additions: Sequence[str], dimensions: int) -> None:
        self.additions = {key: token for token, key in enumerate(additions, 1)}
        self.first_candidate = len(additions) + 1  # the token of the boundary, which ends a title
        hashes = np.array([*map(hash_of, additions), 2**31 - 1], np.int32)  # the last is none
        self._added_hashes, self._added_tokens = np.sort(hashes), (hashes.argsort() + 1) % len(hashes)
        self._dimensions = dimensions

    def row(self, candidates: Candidates, reference: str = "") -> Row:
        return {
            "table": candidates.numbered.table.tobytes(),
            "brand": hash_of(candidates.brand).to_bytes(4, sys.byteorder),
            "vectors": candidates.numbered.vectors,
            "occurrences": candidates.numbered.occurrences.tobytes(),
            "listings": array("f", sum(candidates.listings, ())).tobytes(),
            "targets": self._targets(candidates, reference).tobytes() if reference else b"",
        }

    def _targets(self, candidates: Candidates, reference: str) -> array:
        listed, targets = set(map(form_key, candidates.texts)), array("q")
        for part in [*align(reference, candidates), 0]:
            if isinstance(part, int):
                targets.append(self.first_candidate + part)
            else:
                targets.append(UNKNOWN if part in listed else self.additions.get(part, UNKNOWN))
        return targets

    def features(self, candidates: Candidates) -> set[int]:
        return set(_with_brand(candidates.numbered.table, np.int32(hash_of(candidates.brand))).ravel().tolist())

    def batch(self, sets: Iterable[Candidates]) -> dict[str, Tensor]:
        rows = list(map(self.row, sets))
        return self.collate({name: [row[name] for row in rows] for name in COLUMNS})

    def collate(self, columns: Mapping[str, Sequence[bytes]]) -> dict[str, Tensor]:
        table = _padded(columns["table"], np.int32, CANDIDATE_COLUMNS, FEWEST_COLUMNS)
        brand, keys, traits = _padded(columns["brand"], np.int32, 1), table[:, :, 0], table[:, :, TRAITS].copy()
        place = self._added_hashes.searchsorted(keys)
        ends = np.cumsum(list(map(len, columns["occurrences"]))) // OCCURRENCE.itemsize
        listings = _padded(columns["listings"], np.float32, 2)
        share, singles, pairs = count_evidence(b"".join(columns["occurrences"]), ends, listings, traits)
        arrays = {
            "is_brand": keys == brand[:, 0],
            "hashes": _with_brand(table, brand),  # [sets, candidates, features]
            "senses": table[:, :, SENSE].copy(),  # [sets, candidates]
            "traits": traits,
            # The token of the added word that a candidate equals, or 0.
            "twins": self._added_tokens[place] * (self._added_hashes[place] == keys),
            "vectors": self._vectors(columns["vectors"], np.where(share > 0, table[:, :, VECTOR], NONE)),
            "targets": _padded(columns["targets"], np.int64, 1, 1, value=NO_TARGET)[:, :, 0],
            "share": share,
            "singles": singles,
            "pairs": pairs,
        }
        return {name: torch.from_numpy(values) for name, values in arrays.items()}

    def _vectors(self, rows: Sequence[bytes], indices: Integers) -> NDArray[np.float32]:
        """[sets, candidates, dimensions], with zeros for a candidate that has none."""
        zeros = bytes(4 * self._dimensions)
        vectors = np.frombuffer(b"".join([zeros, *rows]), np.float32).reshape(-1, self._dimensions)
        starts = np.cumsum([len(zeros), *map(len, rows[:-1])])[:, None] // len(zeros)
        return vectors.take(np.where(indices == NONE, 0, starts + indices), axis=0)


def _with_brand(table: Integers, brand: Integers | np.int32) -> Integers:
    """The forms' features, and some of them again paired with the brand: each brand has its way with model numbers."""
    return np.concatenate([table[..., :FEATURES], table[..., BY_BRAND] ^ (brand >> 1)], -1)


def _padded(rows: Sequence[bytes], dtype: DTypeLike, width: int, fewest: int = 0, value: int = 0) -> NDArray[Any]:
    """[rows, longest, width]"""
    filler = np.array(value, dtype).tobytes()
    size = max(fewest * width * len(filler), *map(len, rows))
    buffer = bytearray().join([row + filler * ((size - len(row)) // len(filler)) for row in rows])
    return np.frombuffer(buffer, dtype).reshape(len(rows), -1, width)
