"""The one batched beam search, over a step function and a constraint."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

Tensors = dict[str, Tensor]


@dataclass
class Beams:
    """What a search carries along. It drops finished sources from all, and reorders the beams."""

    inputs: Tensors  # each [sources, ...], the same for all of a source's beams
    state: Tensors  # each [sources, beams, ...]; there is one beam at first
    tokens: Tensor  # [sources, beams, tokens so far]
    live: Tensor  # [sources, beams]; False where a beam holds no hypothesis


class Hypothesis(NamedTuple):
    tokens: list[int]  # without the end token
    score: float


# Log-probabilities of the next token, and the state after this step. They are [sources, beams, vocabulary], or
# [live beams, vocabulary] from a step that saves itself the work for the others.
Step = Callable[[Beams], tuple[Tensor, Tensors]]
# True for each next token that is forbidden. It sees the state that the step returned.
Constraint = Callable[[Beams], Tensor]


@torch.no_grad()
def beam_search(
    step: Step,
    inputs: Tensors,
    state: Tensors,
    max_lengths: Tensor,
    end: int,
    beam_size: int,
    n_best: int = 1,
    length_penalty: float = 0.0,
    constraint: Constraint | None = None,
    margin: float = torch.inf,
) -> list[list[Hypothesis]]:
    """Each source's best hypotheses, best first; none where the constraint lets none end.

    A score is the log-probability over `length ** length_penalty`, where the length counts the end token.
    `max_lengths` does not count it. A hypothesis that falls `margin` below its source's best is dropped.
    No source's result depends on the others in the batch.
    """
    device, count = max_lengths.device, len(max_lengths)
    sources = torch.arange(count, device=device)
    scores = torch.zeros((count, 1), device=device)
    beams = Beams(inputs, state, torch.empty((count, 1, 0), dtype=torch.long, device=device), scores == 0)
    finished = _Finished(count, n_best, int(max_lengths.max()), device)

    while len(sources):
        length = beams.tokens.size(2)
        log_probabilities, beams.state = step(beams)
        if log_probabilities.dim() == 3:
            log_probabilities = log_probabilities[beams.live]
        if constraint:
            log_probabilities.masked_fill_(constraint(beams).expand(*scores.shape, -1)[beams.live], -torch.inf)
        endings, scores, parents, tokens = _expand(scores, beams.live, log_probabilities, end, beam_size)
        scores.masked_fill_((max_lengths <= length)[:, None], -torch.inf)
        floor = torch.maximum(scores[:, :1], endings.amax(1, keepdim=True)) - margin
        scores.masked_fill_(scores < floor, -torch.inf)
        # A hypothesis ends only if its ending would have earned a place in the beam.
        endings.masked_fill_(endings < torch.maximum(scores[:, -1:], floor), -torch.inf)
        worst_kept = finished.add(sources, endings / (length + 1) ** length_penalty, beams.tokens)
        # Log-probabilities only fall, so this bounds what a live beam can still reach.
        hopeful = scores[:, 0] / (max_lengths + 1) ** length_penalty > worst_kept

        rows = hopeful.nonzero()[:, 0]
        if len(rows) < len(sources):
            beams.inputs = {name: tensor.index_select(0, rows) for name, tensor in beams.inputs.items()}
        sources, scores, max_lengths = sources[rows], scores[rows], max_lengths[rows]
        chosen = rows[:, None] * beams.live.size(1) + parents[rows]
        beams.state = {name: _take(tensor, chosen) for name, tensor in beams.state.items()}
        beams.tokens = torch.cat([_take(beams.tokens, chosen), tokens[rows, :, None]], dim=2)
        beams.live = scores > -torch.inf
    return finished.hypotheses()


def _take(tensor: Tensor, chosen: Tensor) -> Tensor:
    """The beams that `chosen` numbers across all sources. `index_select` copies whole rows, unlike indexing."""
    return tensor.flatten(end_dim=1).index_select(0, chosen.flatten()).unflatten(0, chosen.shape)


def _expand(
    scores: Tensor, live: Tensor, log_probabilities: Tensor, end: int, beam_size: int
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Each beam's score if it ends now; and the best other continuations' scores, parent beams and tokens."""
    endings = scores.clone()
    endings[live] += log_probabilities[:, end]
    log_probabilities[:, end] = -torch.inf
    width = min(beam_size, log_probabilities.size(1))
    gains, best_tokens = log_probabilities.topk(width)
    candidates = scores[:, :, None].repeat(1, 1, width)
    candidates[live] += gains
    tokens = torch.zeros_like(candidates, dtype=torch.long)
    tokens[live] = best_tokens
    scores, choices = candidates.flatten(1).topk(min(beam_size, scores.size(1) * width))
    return endings, scores, choices // width, tokens.flatten(1).gather(1, choices)


class _Finished:
    """Each source's n best finished hypotheses."""

    def __init__(self, sources: int, n_best: int, max_length: int, device: torch.device) -> None:
        self.scores = torch.full((sources, n_best), -torch.inf, device=device)
        self.tokens = torch.full((sources, n_best, max_length), -1, device=device)

    def add(self, sources: Tensor, scores: Tensor, tokens: Tensor) -> Tensor:
        """Offer each beam as finished. Returns, for each source, the score that a later one has to beat."""
        kept, places = torch.cat([self.scores[sources], scores], dim=1).topk(self.scores.size(1))
        length = tokens.size(2)
        pool = torch.cat([self.tokens[sources, :, :length], tokens], dim=1)
        self.scores[sources] = kept
        self.tokens[sources, :, :length] = pool.gather(1, places[:, :, None].expand(-1, -1, length))
        return kept[:, -1]

    def hypotheses(self) -> list[list[Hypothesis]]:
        return [
            [
                Hypothesis([token for token in tokens if token >= 0], score)
                for tokens, score in zip(*source, strict=True)
                if score > -torch.inf
            ]
            for source in zip(self.tokens.tolist(), self.scores.tolist(), strict=True)
        ]
