"""The one batched beam search, over a step function and a constraint."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

Tensors = dict[str, Tensor]


@dataclass
class Beams:
    """What a search carries along. It drops finished sources from all three, and reorders the last two."""

    inputs: Tensors  # each [sources, ...], the same for all of a source's beams
    state: Tensors  # each [sources, beams, ...]; there is one beam at first
    tokens: Tensor  # [sources, beams, tokens so far]


class Hypothesis(NamedTuple):
    tokens: list[int]  # without the end token
    score: float


# Log-probabilities of the next token, [sources, beams, vocabulary], and the state after this step.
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
) -> list[list[Hypothesis]]:
    """Each source's best hypotheses, best first; none where the constraint lets none end.

    A score is the log-probability over `length ** length_penalty`, where the length counts the end token.
    `max_lengths` does not count it. No source's result depends on the others in the batch.
    """
    device, count = max_lengths.device, len(max_lengths)
    beams = Beams(inputs, state, torch.empty((count, 1, 0), dtype=torch.long, device=device))
    sources = torch.arange(count, device=device)
    scores = torch.zeros((count, 1), device=device)
    finished = _Finished(count, n_best, int(max_lengths.max()), device)

    while len(sources):
        length = beams.tokens.size(2)
        log_probabilities, beams.state = step(beams)
        candidates = scores[:, :, None] + log_probabilities
        if constraint:
            candidates.masked_fill_(constraint(beams), -torch.inf)
        endings = candidates[:, :, end].clone()
        candidates[:, :, end] = -torch.inf
        vocabulary = candidates.size(2)
        scores, choices = candidates.flatten(1).topk(min(beam_size, scores.size(1) * vocabulary))
        scores.masked_fill_((max_lengths <= length)[:, None], -torch.inf)

        # A hypothesis ends only if its ending would have earned a place in the beam.
        endings.masked_fill_(endings < scores[:, -1:], -torch.inf)
        worst_kept = finished.add(sources, endings / (length + 1) ** length_penalty, beams.tokens)
        # Log-probabilities only fall, so this bounds what a live beam can still reach.
        hopeful = scores[:, 0] / (max_lengths + 1) ** length_penalty > worst_kept

        rows = hopeful.nonzero()[:, 0]
        if len(rows) < len(sources):
            beams.inputs = {name: tensor[rows] for name, tensor in beams.inputs.items()}
            sources, scores, choices, max_lengths = sources[rows], scores[rows], choices[rows], max_lengths[rows]
        parents = (rows[:, None], choices // vocabulary)
        beams.state = {name: tensor[parents] for name, tensor in beams.state.items()}
        beams.tokens = torch.cat([beams.tokens[parents], (choices % vocabulary)[:, :, None]], dim=2)
    return finished.hypotheses()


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
