"""Candidates as compact rows, which training keeps on disk, and rows as the network's padded tensors."""

import struct
from array import array
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import torch
from numpy.typing import DTypeLike
from torch import Tensor

from data_prep.corpora.embeddings import Embeddings
from titlegen.listings.fusion.candidates import Candidates, brand_of
from titlegen.listings.fusion.evidence import Array, Evidence
from titlegen.listings.fusion.features import hash_of, with_brand
from titlegen.listings.fusion.forms import COLUMNS, Forms
from titlegen.listings.fusion.house_style import HouseStyle

Row = dict[str, bytes]
FIELDS = ("table", "brand", "vectors", "occurrences", "listings", "targets")

# The decoder's tokens: a word that it cannot know, then each word that references often add, then the candidates.
UNKNOWN = 0
NO_TARGET = -100
FEWEST_COLUMNS = 16  # of candidates: on a CPU, a softmax over fewer takes six times as long


class Batcher:
    def __init__(self, style: HouseStyle, embeddings: Embeddings) -> None:
        self.forms, self._dimensions = Forms(style, embeddings), embeddings.dimensions
        self.additions = {key: token for token, key in enumerate(style.additions, 1)}
        self.first_candidate = len(self.additions) + 1  # the token of the boundary, which ends a title
        hashes = np.array([*map(hash_of, self.additions), 2**31 - 1], np.int32)  # the last is none
        self._added_hashes, self._added_tokens = np.sort(hashes), (hashes.argsort() + 1) % len(hashes)

    def row(self, candidates: Candidates, targets: Sequence[int] = ()) -> Row:
        zeros, language = bytes(4 * self._dimensions), candidates.offers.record.lang
        listings = [value for one in candidates.listings for value in (one.weight, one.is_foreign(language))]
        return {
            "table": b"".join([form.row for form in candidates.forms]),
            "brand": array("i", [hash_of(brand_of(candidates.offers))]).tobytes(),
            "vectors": b"".join([form.vector or zeros for form in candidates.forms]),
            "occurrences": struct.pack(f"{len(candidates.occurrences)}i", *candidates.occurrences),
            "listings": array("f", listings).tobytes(),
            "targets": array("q", targets).tobytes(),
        }

    def batch(self, sets: Iterable[Candidates]) -> dict[str, Tensor]:
        rows = list(map(self.row, sets))
        return self.collate({name: [row[name] for row in rows] for name in FIELDS})

    def collate(self, fields: Mapping[str, Sequence[bytes]]) -> dict[str, Tensor]:
        table = _padded(fields["table"], np.int32, COLUMNS, FEWEST_COLUMNS)
        keys, count = table[:, :, 0], table.shape[1]
        place = self._added_hashes.searchsorted(keys)
        occurrences = np.frombuffer(b"".join(fields["occurrences"]), np.int32).reshape(-1, 5)
        owners = np.arange(len(table)).repeat([len(one) // occurrences[0].nbytes for one in fields["occurrences"]])
        evidence = Evidence(occurrences, owners, _padded(fields["listings"], np.float32, 2), count)
        arrays = dict(zip(("singles", "marks"), evidence.singles(), strict=True)) | {
            "share": evidence.share,
            "pairs": evidence.pairs(),
            "table": table,  # [sets, candidates, COLUMNS]
            "hashes": with_brand(table, _padded(fields["brand"], np.int32, 1)),  # [sets, candidates, features]
            # The token of the added word that a candidate equals, or 0.
            "twins": self._added_tokens[place] * (self._added_hashes[place] == keys),
            "vectors": _padded(fields["vectors"], np.float32, self._dimensions, count),
            "targets": _padded(fields["targets"], np.int64, 1, 1, value=NO_TARGET)[:, :, 0],
        }
        return {name: torch.from_numpy(values) for name, values in arrays.items()}


def _padded(rows: Sequence[bytes], dtype: DTypeLike, width: int, fewest: int = 0, value: int = 0) -> Array:
    """[rows, longest, width]"""
    filler = np.array(value, dtype).tobytes()
    size = max(fewest * width * len(filler), *map(len, rows))
    buffer = bytearray().join([row + filler * ((size - len(row)) // len(filler)) for row in rows])
    return np.frombuffer(buffer, dtype).reshape(len(rows), -1, width)
