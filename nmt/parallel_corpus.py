"""Source and target token ids on disk, ready to be batched."""

import sys
from array import array
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from data_prep.corpora.mixing import oversampling_repeats
from nmt.batching import Examples, pad
from nmt.vocabulary import END, Vocabulary


class Pair(NamedTuple):
    source: list[str]
    target: list[str]
    lang: str = ""
    copied: bool = False  # a monolingual line on both sides


class ParallelCorpus:
    def __init__(self, pairs: Iterable[Pair], path: Path, vocabulary: Vocabulary) -> None:
        """Tokens that the vocabulary lacks are added to it."""
        lengths, self._copied, languages = array("q"), array("b"), []
        with path.open("wb") as file:
            for pair in pairs:
                source, target = vocabulary.add(pair.source), [*vocabulary.add(pair.target), END]
                array("i", source + target).tofile(file)
                lengths.extend((len(source), len(target)))
                self._copied.append(pair.copied)
                languages.append(sys.intern(pair.lang))
        self._path, self._languages = path, np.array(languages)
        self._lengths = np.array(lengths, np.int64).reshape(-1, 2)  # [pairs, (source, target)]
        self.longest_target = int(self._lengths[:, 1].max(initial=0))
        self.languages = frozenset(languages)

    def examples(self, oversample: bool) -> Examples:
        ids = np.asarray(np.memmap(self._path, np.intc, "r"))
        ends = self._lengths.cumsum().reshape(-1, 2)
        starts = ends - self._lengths

        def collate(indices: NDArray[np.int64]) -> dict[str, Tensor]:
            return {
                name: pad(
                    [ids[start:end] for start, end in zip(starts[indices, side], ends[indices, side], strict=True)]
                ).long()
                for side, name in enumerate(("source", "target"))
            }

        repeats = oversampling_repeats(self._languages, np.array(self._copied, bool)) if oversample else None
        return Examples(_sorting_lengths(self._lengths), collate, repeats)


def _sorting_lengths(lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    """One number for each pair's two lengths, such that neighbours need little padding."""
    source, target = (lengths - lengths.mean(0).round().astype(np.int64)).T
    if source.std() > 2 * target.std():  # as with listings
        return source * (np.ptp(target) + 1) + target
    lead = source - target
    return np.maximum(source, target) * (np.ptp(lead) + 1) + lead
