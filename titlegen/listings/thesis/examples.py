"""Hypotheses labelled with their BLEU, on disk. A row holds one set's, so a batch is a few look-ups."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from datasets import Dataset, Features, Value, concatenate_datasets
from numpy.typing import NDArray
from safetensors.numpy import load, save

from data_prep.corpora.corpus import write_table
from nmt.batching import Examples
from titlegen.listings.thesis.features import Inputs
from titlegen.listings.thesis.graph import Indices

WORD_INPUTS = ("states", "vectors")  # those with an axis of words


def write_examples(batches: Iterable[tuple[Indices, Inputs]], path: Path) -> Dataset:
    """Each batch has its hypotheses' owners, in rising order, and their inputs and `bleu`."""
    return write_table((row for batch in batches for row in _rows(*batch)), Features(arrays=Value("binary")), path)


def as_examples(tables: Sequence[Dataset]) -> Examples:
    table = concatenate_datasets(list(tables))

    def collate(indices: Indices) -> dict[str, torch.Tensor]:
        return {name: torch.from_numpy(array).float() for name, array in read_rows(table, indices).items()}

    # Batches are not sorted by length: batch normalization would then hide the length from the re-scorer.
    return Examples(np.ones(len(table), dtype=np.int8), collate)


def sample_examples(tables: Sequence[Dataset], count: int, seed: int) -> Inputs:
    """At most `count` hypotheses, in memory."""
    table, random = concatenate_datasets(list(tables)), np.random.default_rng(seed)
    per_set = 8  # a set's hypotheses are much alike, so many sets give a few each
    sample = read_rows(table, random.permutation(len(table))[: max(1, count // per_set)])
    chosen = random.permutation(len(sample["bleu"]))[:count]
    return {name: array[chosen].astype(np.float64) for name, array in sample.items()}


def read_rows(table: Dataset, indices: Indices) -> Inputs:
    rows = [load(stored) for stored in table[indices.tolist()]["arrays"]]
    return {name: _concatenate([row[name] for row in rows]) for name in rows[0]}


def _rows(owners: Indices, inputs: Inputs) -> Iterator[dict[str, Any]]:
    ends = np.cumsum(np.unique(owners, return_counts=True)[1])
    for start, end in zip([0, *ends], ends, strict=False):
        row = {name: array[start:end] for name, array in inputs.items()}
        row |= {name: row[name][:, : row["lengths"].max()] for name in WORD_INPUTS if name in row}
        yield {"arrays": save({name: np.ascontiguousarray(array, dtype=np.float16) for name, array in row.items()})}


def _concatenate(arrays: Sequence[NDArray]) -> NDArray:
    """Along the first axis, with the others padded."""
    shape = np.max([array.shape for array in arrays], axis=0)[1:]
    joined, start = np.zeros((sum(map(len, arrays)), *shape), dtype=arrays[0].dtype), 0
    for array in arrays:
        joined[(slice(start, start + len(array)), *map(slice, array.shape[1:]))] = array
        start += len(array)
    return joined
