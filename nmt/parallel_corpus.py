"""Source and target token ids on disk, ready to be batched."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from datasets import Features, List, Value
from numpy.typing import NDArray
from torch import Tensor

from data_prep.corpus import write_table
from data_prep.mixing import oversampling_repeats
from nmt.batching import Examples, pad
from nmt.vocabulary import END, Vocabulary

_FEATURES = Features(
    source=List(Value("int32")),
    target=List(Value("int32")),
    source_length=Value("int32"),
    target_length=Value("int32"),
    lang=Value("string"),
    copied=Value("bool"),
)


class Pair(NamedTuple):
    source: list[str]
    target: list[str]
    lang: str = ""
    copied: bool = False  # a monolingual line on both sides


class ParallelCorpus:
    def __init__(self, pairs: Iterable[Pair], path: Path) -> None:
        self.vocabulary = Vocabulary()
        rows = (
            {
                "source": self.vocabulary.add(pair.source),
                "target": [*self.vocabulary.add(pair.target), END],
                "source_length": len(pair.source),
                "target_length": len(pair.target) + 1,
                "lang": pair.lang,
                "copied": pair.copied,
            }
            for pair in pairs
        )
        table = write_table(rows, _FEATURES, path).with_format("numpy")
        self._ids = table.select_columns(["source", "target"]).with_format("arrow")
        self._facts = table.remove_columns(["source", "target"])[:]
        self.longest_target = int(self._facts["target_length"].max(initial=0))
        self.languages = frozenset(self._facts["lang"].tolist())

    def examples(self, oversample: bool) -> Examples:
        repeats = oversampling_repeats(self._facts["lang"], self._facts["copied"]) if oversample else None
        return Examples(self._facts["source_length"] + self._facts["target_length"], self._collate, repeats)

    def _collate(self, indices: NDArray[np.int64]) -> dict[str, Tensor]:
        return {side: pad(rows) for side, rows in self._ids[indices].to_pydict().items()}
