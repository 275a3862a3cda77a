"""The one batched beam search. A step function scores the live beams on the device; numpy keeps the books."""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

from nmt.hardware import rounded_up
from nmt.layout import Layout

Tensors = dict[str, Tensor]
Indices = NDArray[np.int64]
Scores = NDArray[np.float32]

_SCORE = attrgetter("score")


class Beams(NamedTuple):
    """The live hypotheses, as rows. The last may be repeated, to round their number up."""

    inputs: Tensors  # each [sources, ...]; finished sources are dropped from time to time
    state: Tensors  # each [rows, ...]; there is one row a source at first
    tokens: Tensor  # [rows, tokens so far]
    layout: Layout


class Hypothesis(NamedTuple):
    tokens: list[int]  # without the end token
    score: float


# The next token's log-probabilities, [rows, vocabulary], with minus infinity for a forbidden one; and the next state.
Step = Callable[[Beams], tuple[Tensor, Tensors]]


def beam_search(
    step: Step,
    inputs: Tensors,
    state: Tensors,
    max_lengths: ArrayLike,
    end: int,
    beam_size: int,
    n_best: int = 1,
    length_penalty: float = 0.0,
    margin: float = np.inf,
    stop_early: bool = False,
) -> list[list[Hypothesis]]:
    """Each source's best hypotheses, best first; none where the step lets none end.

    A score is the log-probability over `length ** length_penalty`, where the length counts the end token.
    `max_lengths` does not count it. A hypothesis that falls `margin` below its source's best is dropped.
    With `stop_early`, a source is done once its likeliest hypothesis ends, though a longer one might score better.
    No source's result depends on the others in the batch.
    """
    limits, device = np.asarray(max_lengths), next(iter(state.values())).device
    finished = _Finished(len(limits), n_best, length_penalty)
    sources = held = np.arange(len(limits))  # each row's source, in order; and those that `inputs` has
    scores, tokens = np.zeros(len(limits), np.float32), np.empty((len(limits), 0), np.int64)
    beams = Beams(inputs, state, torch.as_tensor(tokens, device=device), Layout(len(held), 1, device))
    while True:
        log_probabilities, state = step(beams)
        log_probabilities = log_probabilities[: len(sources)]
        if (is_full := limits[sources] <= tokens.shape[1]).any():
            others = torch.arange(log_probabilities.size(1), device=device) != end
            log_probabilities[torch.as_tensor(is_full, device=device)[:, None] & others] = -torch.inf
        parents, chosen, scores = _expand(log_probabilities, sources, scores, finished.likeliest, margin, beam_size)
        sources, goes_on = sources[parents], chosen != end
        # A hypothesis ends only if its ending would have earned a place in the beam.
        in_beam = _ranks(sources, goes_on) < beam_size
        if (ends := in_beam & ~goes_on).any():
            finished.add(sources[ends], scores[ends], tokens[parents[ends]])
            if stop_early:
                finished.to_beat[sources[ends & (np.diff(sources, prepend=-1) > 0)]] = np.inf
        # Log-probabilities only fall, so this bounds what a hypothesis can still reach.
        hopeful = scores / (limits[sources] + 1) ** length_penalty > finished.to_beat[sources]
        live = np.flatnonzero(in_beam & goes_on & hopeful)
        if not len(live):
            return finished.hypotheses

        sources, scores, parents = sources[live], scores[live], parents[live]
        tokens = np.concatenate([tokens[parents], chosen[live, None]], axis=1)
        ranks = np.arange(len(live)) - sources.searchsorted(sources)
        if 3 * len(remaining := sources[ranks == 0]) <= 2 * len(held):
            inputs, held = _select(inputs, held.searchsorted(remaining), device), remaining
        width, rows = int(ranks.max()) + 1, np.minimum(np.arange(rounded_up(len(live), bits=3)), len(live) - 1)
        places = None if len(rows) == len(live) == len(held) * width else (held.searchsorted(sources) * width + ranks)
        layout = Layout(len(held), width, device, None if places is None else places[rows])
        beams = Beams(
            inputs, _select(state, parents[rows], device), torch.as_tensor(tokens[rows], device=device), layout
        )


def _expand(
    log_probabilities: Tensor, sources: Indices, scores: Scores, likeliest: Scores, margin: float, beam_size: int
) -> tuple[Indices, Indices, Scores]:
    """The continuations within the margin, by source and best first: their rows, tokens and scores."""
    best = likeliest.copy()
    np.fmax.at(best, sources, scores + log_probabilities.amax(1).cpu().numpy())
    floors = torch.as_tensor(best[sources] - margin - scores, device=log_probabilities.device)
    near = (log_probabilities > floors[:, None]).cpu().numpy()
    width = near.shape[1]
    if np.count_nonzero(near) <= 2 * beam_size * len(sources):
        places = np.flatnonzero(near)
    else:  # the margin leaves too many
        tokens = log_probabilities.topk(min(beam_size + 1, width)).indices.cpu().numpy()  # one may be the end
        places = (tokens + np.arange(0, near.size, width)[:, None]).ravel()
        places = places[near.take(places)]
    rows, chosen = np.divmod(places, width)
    totals = scores[rows] + log_probabilities.take(torch.as_tensor(places, device=floors.device)).cpu().numpy()
    order = np.lexsort((-totals, sources[rows]))
    return rows[order], chosen[order], totals[order]


def _ranks(sources: Indices, counted: NDArray[np.bool_]) -> Indices:
    """How many counted entries of its source stand before each."""
    before = counted.cumsum() - counted
    return before - before[sources.searchsorted(sources)]


def _select(tensors: Tensors, rows: Indices, device: torch.device) -> Tensors:
    indices = torch.as_tensor(rows, device=device)
    return {name: tensor.index_select(0, indices) for name, tensor in tensors.items()}


class _Finished:
    """Each source's n best finished hypotheses."""

    def __init__(self, sources: int, n_best: int, length_penalty: float) -> None:
        self.hypotheses: list[list[Hypothesis]] = [[] for _ in range(sources)]
        self.to_beat = np.full(sources, -np.inf)  # for a place among them
        self.likeliest = np.full(sources, -np.inf, np.float32)  # the highest log-probability
        self._n_best, self._length_penalty = n_best, length_penalty

    def add(self, sources: Indices, log_probabilities: Scores, tokens: Indices) -> None:
        np.maximum.at(self.likeliest, sources, log_probabilities)
        scores = log_probabilities / (tokens.shape[1] + 1) ** self._length_penalty
        better = scores > self.to_beat[sources]
        for source, *found in zip(*(column[better].tolist() for column in (sources, tokens, scores)), strict=True):
            kept = self.hypotheses[source]
            kept.append(Hypothesis(*found))
            kept.sort(key=_SCORE, reverse=True)
            if len(kept) >= self._n_best:
                del kept[self._n_best :]
                self.to_beat[source] = kept[-1].score
