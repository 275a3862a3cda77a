"""The decoder's training examples: featurised once, and kept on disk."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from datasets import Features, Value
from numpy.typing import NDArray
from torch import Tensor

from data_prep.corpora.corpus import write_table
from data_prep.records import Record
from nmt.batching import Examples
from titlegen.listings.fusion.alignment import align
from titlegen.listings.fusion.batches import FIELDS, UNKNOWN, Batcher, Row
from titlegen.listings.fusion.candidates import Candidates, gather
from titlegen.listings.fusion.features import with_brand
from titlegen.listings.fusion.forms import COLUMNS
from titlegen.listings.offers import read_offers

SUBSETS = 3  # of a set's listings, as further examples with its reference
SUBSET_SHARE = 0.4  # of the times that a set is drawn
FEWEST_SETS_WITH_FEATURE = 2


class ExampleTable:
    def __init__(self, records: Iterable[Record], batcher: Batcher, path: Path) -> None:
        self._batcher = batcher
        self._feature_counts: Counter[int] = Counter()
        self._notes: list[tuple[int, int, float]] = []  # each row's record, size, and draws an epoch
        self._table = write_table(self._rows(records), Features(dict.fromkeys(FIELDS, Value("binary"))), path)

    def __len__(self) -> int:
        return len(self._notes)

    def _rows(self, records: Iterable[Record]) -> Iterator[Row]:
        for index, record in enumerate(records):
            for number, (listings, share) in enumerate(_with_subsets(record.listings, random.Random(index))):
                if not (offers := read_offers(replace(record, listings=listings))):
                    continue
                candidates = gather(offers, self._batcher.forms)
                for reference in record.references:
                    self._notes.append((index, len(candidates.forms), share / len(record.references)))
                    yield (row := self._batcher.row(candidates, self._targets(candidates, reference)))
                if number == 0:
                    table, brand = (np.frombuffer(row[name], np.int32) for name in ("table", "brand"))
                    self._feature_counts.update(set(with_brand(table.reshape(-1, COLUMNS), brand).ravel().tolist()))

    def _targets(self, candidates: Candidates, reference: str) -> list[int]:
        listed, additions = {form.key for form in candidates.forms}, self._batcher.additions
        return [
            self._batcher.first_candidate + part
            if isinstance(part, int)
            else (UNKNOWN if part in listed else additions.get(part, UNKNOWN))
            for part in [*align(reference, candidates), 0]
        ]

    def vocabulary(self) -> Tensor:
        """The hashes of the features that are frequent enough to learn from, and 0 so that there always is one."""
        frequent = (one for one, count in self._feature_counts.items() if count >= FEWEST_SETS_WITH_FEATURE)
        return torch.tensor(sorted({0, *frequent}), dtype=torch.int32)

    def examples(self, without: Iterable[int] = ()) -> Examples:
        """All the rows but those of some records."""
        records, lengths, draws = np.array(self._notes).T
        rows = np.flatnonzero(~np.isin(records, list(without)))

        def collate(indices: NDArray[np.int64]) -> dict[str, Tensor]:
            return self._batcher.collate(self._table[rows[indices].tolist()])

        return Examples(lengths[rows].astype(np.int64), collate, draws[rows])


def _with_subsets(listings: tuple[str, ...], chance: random.Random) -> list[tuple[tuple[str, ...], float]]:
    """The listings and some subsets of them, each with its share of the draws."""
    distinct = list(dict.fromkeys(listings))
    if len(distinct) < 2:
        return [(listings, 1.0)]
    sizes = (chance.randint(min(2, len(distinct) - 1), max(1, min(len(distinct) - 1, 6))) for _ in range(SUBSETS))
    subsets = dict.fromkeys(tuple(sorted(chance.sample(distinct, size))) for size in sizes)
    return [(listings, 1 - SUBSET_SHARE), *((subset, SUBSET_SHARE / len(subsets)) for subset in subsets)]
