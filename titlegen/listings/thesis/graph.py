"""The bigram graphs of a batch of listing sets (thesis 3.1.3), side by side in flat arrays."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import PositiveInt

from data_prep.records import Record
from data_prep.text.spellings import unify

Indices = NDArray[np.int64]
Floats = NDArray[np.floating]
Average = Literal["mean", "median", "mode"]
SetLength = Literal["min", "mean", "max"]  # of the lengths of a set's listings
Length = SetLength | PositiveInt

PADDING = 0  # the node and the edge that fill a path after its end
BATCH_LISTINGS = 4000
# Estimators learn from small sets. Among thousands of listings they would overrate one of the many stray words, so a
# bigram is rare where another from the same word is this many times as frequent, and features stop at this size.
LARGE_SET = 30


class Forest:
    """A node is one word of one set, or a set's start. A path is a row of edges, and spells a title."""

    def __init__(
        self,
        sets: Sequence[Sequence[str]],
        average: Average = "mode",
        join: bool = True,
        embed: Callable[[Sequence[str]], Floats] | None = None,
    ) -> None:
        self.sets = [unify(listings, join) for listings in sets]
        self.keys = [""]  # [nodes]; empty for the padding and the starts
        starts, stream, lengths = [], [], []
        for unified in self.sets:
            starts.append(len(self.keys))
            nodes = {key: node for node, key in enumerate(unified.spellings, len(self.keys) + 1)}
            self.keys += ["", *nodes]
            stream += [nodes[key] for listing in unified.listings for key in listing]
            lengths.append([len(listing) for listing in unified.listings if listing] or [0])

        # [sets]
        self.starts = np.array(starts)
        self.sizes = np.array([len(each) for each in lengths])
        self.shortest = np.array([min(each) for each in lengths])
        self.longest = np.array([max(each) for each in lengths])
        self.mean_length = np.array([sum(each) / len(each) for each in lengths])
        # [listings]
        self.listing_owners = np.repeat(np.arange(len(sets)), self.sizes)
        self._listing_lengths = np.array([length for each in lengths for length in each])
        # [words of all listings]
        words = np.array(stream, dtype=np.int64)
        self._listing_of, self._place = spread(self._listing_lengths)
        # [nodes]
        node_count = len(self.keys)
        self.node_owners = np.maximum(np.searchsorted(self.starts, np.arange(node_count), "right") - 1, 0)
        self.counts = np.bincount(words, minlength=node_count)
        holders = np.bincount(np.unique(self._listing_of * node_count + words) % node_count, minlength=node_count)
        self.idf = np.log(self.sizes[self.node_owners] / np.maximum(holders, 1))
        self.positions = _average_positions(words, self._place, self.counts, average)
        self.ends_listing = np.zeros(node_count, dtype=bool)
        self.ends_listing[words[self._place == self._listing_lengths[self._listing_of] - 1]] = True
        self.vectors = _embed_once(self.keys, embed) if embed else np.zeros((node_count, 0), dtype=np.float32)
        self._link(words)

    def _link(self, words: Indices) -> None:
        node_count = len(self.keys)
        before = np.where(self._place == 0, self.starts[self.listing_owners[self._listing_of]], np.roll(words, 1))
        pairs = np.append(PADDING, before * node_count + words)
        pairs, edges, pair_counts = np.unique(pairs, return_inverse=True, return_counts=True)
        self._edge_of = edges[1:]
        visits = self.counts.copy()
        visits[self.starts], visits[PADDING] = self.sizes, 1
        # [edges], sorted by the node that they leave
        sources, self.targets = np.divmod(pairs, node_count)
        self.log_probabilities = np.log(pair_counts / visits[sources])
        most_frequent = visits - np.bincount(sources, pair_counts, node_count)  # the end of a listing counts too
        np.maximum.at(most_frequent, sources, pair_counts)
        self.is_rare = pair_counts * LARGE_SET < most_frequent[sources]
        self._first_edges = np.searchsorted(sources, np.arange(node_count + 1))

    def edges_from(self, nodes: Indices) -> tuple[Indices, Indices]:
        """Every edge that leaves one of `nodes`: the index into `nodes`, and the edge."""
        first = self._first_edges[nodes]
        which, offsets = spread(self._first_edges[nodes + 1] - first)
        return which, first[which] + offsets

    def listing_paths(self, max_words: int) -> Indices:
        """[listings, words], in the order of `listing_owners`"""
        paths = np.full((len(self.listing_owners), min(max_words, self.longest.max())), PADDING)
        kept = self._place < max_words
        paths[self._listing_of[kept], self._place[kept]] = self._edge_of[kept]
        return paths

    def desired_lengths(self, length: Length) -> Floats:
        """[sets]"""
        if isinstance(length, int):
            return np.full(len(self.sets), float(length))
        return {"min": self.shortest, "mean": self.mean_length, "max": self.longest}[length].astype(float)

    def spell(self, owner: int, nodes: Iterable[int]) -> str:
        return self.sets[owner].spell(self.keys[node] for node in nodes if node != PADDING)


def in_batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Records in their order, as many at a time as make a forest of moderate size."""
    batch: list[Record] = []
    listings = 0
    for record in records:
        batch.append(record)
        listings += len(record.listings)
        if listings >= BATCH_LISTINGS:
            yield batch
            batch, listings = [], 0
    if batch:
        yield batch


def spread(counts: Indices) -> tuple[Indices, Indices]:
    """`[2, 1]` as the groups `[0, 0, 1]` and the places within them `[0, 1, 0]`."""
    groups = np.repeat(np.arange(len(counts)), counts)
    return groups, np.arange(len(groups)) - (np.cumsum(counts) - counts)[groups]


def _average_positions(words: Indices, places: Indices, counts: Indices, average: Average) -> Floats:
    if average == "mean":
        return np.bincount(words, places, len(counts)) / np.maximum(counts, 1)
    positions, seen = np.zeros(len(counts)), counts > 0
    if average == "median":
        ordered = places[np.lexsort((places, words))]
        first, count = (np.cumsum(counts) - counts)[seen], counts[seen]
        positions[seen] = (ordered[first + (count - 1) // 2] + ordered[first + count // 2]) / 2
    else:
        width = places.max(initial=0) + 1
        pairs, times = np.unique(words * width + places, return_counts=True)
        word, place = np.divmod(pairs[np.lexsort((-times, pairs // width))], width)  # the earliest wins a tie
        positions[seen] = place[np.unique(word, return_index=True)[1]]
    return positions


def _embed_once(keys: Sequence[str], embed: Callable[[Sequence[str]], Floats]) -> Floats:
    rows = {key: row for row, key in enumerate(dict.fromkeys(keys))}
    vectors = embed(list(rows))
    vectors[rows[""]] = 0
    return vectors[[rows[key] for key in keys]]
