"""Stack decoding (thesis algorithm 1), for all of a forest's sets at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from titlegen.listings.thesis.graph import PADDING, Floats, Forest, Indices, Length, spread

# Scores closer than this are ties, whatever order their terms were added in.
SCORE_DECIMALS = 8


@dataclass(frozen=True)
class Hypotheses:
    owners: Indices  # [hypotheses] the set of each
    paths: Indices  # [hypotheses, words] its edges, padded
    scores: Floats  # [hypotheses]

    def __len__(self) -> int:
        return len(self.owners)

    def __getitem__(self, index: Indices | NDArray[np.bool_] | slice) -> Self:
        return type(self)(self.owners[index], self.paths[index], self.scores[index])

    @property
    def lengths(self) -> Indices:
        return np.count_nonzero(self.paths != PADDING, axis=1)

    @property
    def last_edges(self) -> Indices:
        return self.paths[np.arange(len(self)), self.lengths - 1]

    @classmethod
    def unscored(cls, owners: Indices, paths: Indices) -> Self:
        return cls(owners, paths, np.zeros(len(owners)))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        width = max(part.paths.shape[1] for part in parts)
        paths = [np.pad(p.paths, ((0, 0), (0, width - p.paths.shape[1])), constant_values=PADDING) for p in parts]
        return cls(np.hstack([p.owners for p in parts]), np.vstack(paths), np.hstack([p.scores for p in parts]))

    def scored(self, scores: Floats) -> Self:
        return type(self)(self.owners, self.paths, scores.round(SCORE_DECIMALS))

    def best(self, count: int, penalties: Floats | None = None) -> Self:
        """Each set's first `count`, set by set: the lowest penalty first, and of equal penalties the highest score."""
        keys = (-self.scores, self.owners) if penalties is None else (-self.scores, penalties, self.owners)
        _, ranks = spread(np.bincount(self.owners))
        return self[np.lexsort(keys)[ranks < count]]


Scorer = Callable[[Forest, Hypotheses], Floats]


def log_probability(forest: Forest, hypotheses: Hypotheses) -> Floats:
    """The score of the sets' own bigram models."""
    return forest.log_probabilities[hypotheses.paths].sum(axis=1)


def decode(forest: Forest, scorer: Scorer, threshold: float, beam: int, max_words: int) -> Hypotheses:
    """Every hypothesis that the search meets, pruned or not. One call of `scorer` serves a step of all the sets."""
    sets = np.arange(len(forest.sets))
    stack, tips = Hypotheses.unscored(sets, np.zeros((len(sets), 0), dtype=np.int64)), forest.starts
    met = [Hypotheses.unscored(sets[:0], np.zeros((0, 1), dtype=np.int64))]
    for length in range(1, max_words + 1):
        parents, edges = forest.edges_from(tips)
        grown = Hypotheses.unscored(stack.owners[parents], np.column_stack([stack.paths[parents], edges]))
        repeats_bigram = (grown.paths[:, :-1] == edges[:, None]).any(axis=1)
        grown = grown[~repeats_bigram & ~forest.is_rare[edges] & (length <= forest.longest[grown.owners])]
        if not grown:
            break
        met.append(grown.scored(scorer(forest, grown)))
        stack = prune(met[-1], threshold, beam)
        tips = forest.targets[stack.paths[:, -1]]
    return Hypotheses.joined(met)


def prune(stack: Hypotheses, threshold: float, beam: int) -> Hypotheses:
    """Keep each set's top `1 - threshold`, at least the best, with any ties; but no more than `beam`."""
    sizes = np.bincount(stack.owners)
    wanted = np.ceil(((1 - threshold) * sizes).round(SCORE_DECIMALS)).astype(np.int64).clip(1, beam)
    ranked = stack.best(beam)
    lowest = ranked.scores[np.searchsorted(ranked.owners, ranked.owners) + wanted[ranked.owners] - 1]
    return ranked[ranked.scores >= lowest]


def shortlist(forest: Forest, met: Hypotheses, length: Length, eos_restriction: bool, count: int) -> Hypotheses:
    """The candidates for each set's title: the `count` finished hypotheses nearest to the desired length."""
    if eos_restriction:
        finished = forest.ends_listing[forest.targets[met.last_edges]]
        none_finished = np.bincount(met.owners, finished) == 0
        met = met[finished | none_finished[met.owners]]
    return met.best(count, np.abs(met.lengths - forest.desired_lengths(length)[met.owners]))


def listings_as_hypotheses(forest: Forest, max_words: int) -> Hypotheses:
    listings = Hypotheses.unscored(forest.listing_owners, forest.listing_paths(max_words))
    return distinct(listings[listings.lengths > 0])


def distinct(hypotheses: Hypotheses) -> Hypotheses:
    first: dict[bytes, int] = {}
    for index, path in enumerate(hypotheses.paths):
        first.setdefault(path.tobytes(), index)
    return hypotheses[np.fromiter(first.values(), dtype=np.int64)]
