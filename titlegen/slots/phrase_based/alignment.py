"""Word alignment: IBM model 1 in both directions, symmetrized by grow-diag-final-and (Koehn et al. 2003)."""

from collections.abc import Sequence
from itertools import product

import numpy as np

Sentence = Sequence[str]
Links = set[tuple[int, int]]  # (source position, target position)

ITERATIONS = 4
# Both sides are one language, so a word most likely comes from one that begins like it.
SAME_STEM_PRIOR = 20.0
STEM = 5


def align(sources: Sequence[Sentence], targets: Sequence[Sentence]) -> list[Links]:
    return [
        _symmetrize(
            {(origin, place) for place, origin in enumerate(forward) if origin >= 0},
            {(origin, place) for origin, place in enumerate(backward) if place >= 0},
        )
        for forward, backward in zip(_model1(sources, targets), _model1(targets, sources), strict=True)
    ]


def _model1(sources: Sequence[Sentence], targets: Sequence[Sentence]) -> list[list[int]]:
    """For each target word, the position of the source word that explains it best, or -1 for none."""
    ids: dict[str, int] = {"": 0}  # the empty word stands before every source
    source_ids = [np.array([ids.setdefault(word, len(ids)) for word in ("", *source)]) for source in sources]
    target_ids = [np.array([ids.setdefault(word, len(ids)) for word in target], dtype=int) for target in targets]
    stems = np.unique([word.lower()[:STEM] for word in ids], return_inverse=True)[1]

    # One cell for each target word and each source word that it could come from; a target word's cells are adjacent.
    cells = [
        (source + len(ids) * target[:, None]).ravel() for source, target in zip(source_ids, target_ids, strict=True)
    ]
    pairs, pair_of_cell = np.unique(np.concatenate(cells), return_inverse=True)
    target_of_pair, source_of_pair = np.divmod(pairs, len(ids))
    widths = np.repeat(list(map(len, source_ids)), list(map(len, target_ids)))
    word_of_cell = np.repeat(np.arange(len(widths)), widths)
    prior = np.where(stems[source_of_pair] == stems[target_of_pair], SAME_STEM_PRIOR, 1.0)

    weights = prior
    for _ in range(ITERATIONS):
        scores = weights[pair_of_cell]
        counts = np.bincount(pair_of_cell, scores / np.bincount(word_of_cell, scores)[word_of_cell])
        weights = prior * counts / np.bincount(source_of_pair, counts)[source_of_pair]
    by_sentence = np.split(weights[pair_of_cell], np.cumsum(list(map(len, cells)))[:-1])
    return [
        (scores.reshape(-1, len(source)).argmax(1) - 1).tolist()
        for scores, source in zip(by_sentence, source_ids, strict=True)
    ]


def _symmetrize(forward: Links, backward: Links) -> Links:
    links, candidates = forward & backward, sorted(forward ^ backward)
    origins, places = {origin for origin, _ in links}, {place for _, place in links}

    def grows(origin: int, place: int) -> bool:
        around = product(range(origin - 1, origin + 2), range(place - 1, place + 2))
        return not (origin in origins and place in places) and not links.isdisjoint(around)

    def is_free(origin: int, place: int) -> bool:
        return origin not in origins and place not in places

    for accepts in (grows, is_free):
        while link := next((link for link in candidates if accepts(*link)), None):
            links.add(link)
            origins.add(link[0])
            places.add(link[1])
    return links
