"""Batched beam search with any trained network."""

from collections.abc import Sequence

import torch
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor

from data_prep.settings import Settings
from nmt.batching import by_length, pad
from nmt.beam_search import Beams, Hypothesis, Tensors, beam_search
from nmt.hardware import Precision, autocast
from nmt.layout import Layout
from nmt.networks.network import Network
from nmt.threads import side_by_side
from nmt.vocabulary import END, PAD, START, UNKNOWN


class SearchSettings(Settings):
    beam_size: PositiveInt = 5
    length_penalty: NonNegativeFloat = 1.0  # scores are divided by length to this power
    margin: PositiveFloat | None = 2.5  # drops a hypothesis this far below the best, unless alternatives are wanted
    stop_early: bool = False  # once the likeliest hypothesis ends, as other toolkits do; also not for alternatives
    batch_size: PositiveInt = 256
    precision: Precision = "auto"


class Translator:
    """It is made anew when the network's weights change."""

    def __init__(self, network: Network, settings: SearchSettings, banned: Sequence[int] = ()) -> None:
        self._network, self._settings = network, settings
        self._device = next(network.parameters()).device
        self._banned = torch.tensor([PAD, UNKNOWN, START, *banned], device=self._device)
        with torch.no_grad(), autocast(settings.precision, self._device):
            network.prepare_search()

    def translate(self, sources: Sequence[list[int]], max_length: int, n_best: int = 1) -> list[list[Hypothesis]]:
        batches = list(by_length(list(map(len, sources)), self._settings.batch_size))
        results: list[list[Hypothesis]] = [[] for _ in sources]

        def search_batches(_: int) -> None:
            for indices in remaining:
                found = self._search([sources[index] for index in indices], max_length, n_best)
                for index, hypotheses in zip(indices, found, strict=True):
                    results[index] = hypotheses

        remaining = reversed(batches)  # the longest first, so that both threads end together
        try:
            side_by_side(search_batches, range(min(len(batches), 2)), self._device)
        finally:
            batches.clear()  # after an error or an interrupt, this ends the threads' work
        return results

    @torch.no_grad()
    def attention(self, sources: Sequence[list[int]], targets: Sequence[list[int]]) -> list[Tensor]:
        """For each pair, the weights with which each target token was written: [target, source]."""
        results: dict[int, Tensor] = {}
        for indices in by_length(list(map(len, sources)), self._settings.batch_size):
            previous = pad([[START, *targets[index]] for index in indices], PAD).to(self._device)
            layout, steps = Layout(len(indices), 1, self._device), []
            with autocast(self._settings.precision, self._device):
                memory, state = self._encode([sources[index] for index in indices])
                for tokens in previous.T[:-1]:
                    _, state, weights = self._network.step(tokens, memory, state, layout)
                    assert weights is not None, "placeholders need a network that shows its attention"
                    steps.append(weights)
            results.update(zip(indices, torch.stack(steps, dim=1).float().cpu(), strict=True))
        return [results[index] for index in range(len(sources))]

    @torch.no_grad()
    def _search(self, sources: Sequence[list[int]], max_length: int, n_best: int) -> list[list[Hypothesis]]:
        with autocast(self._settings.precision, self._device):
            return beam_search(
                self._step,
                *self._encode(sources),
                max_lengths=[max_length] * len(sources),
                end=END,
                beam_size=max(self._settings.beam_size, n_best),
                n_best=n_best,
                length_penalty=self._settings.length_penalty,
                margin=self._settings.margin if self._settings.margin and n_best == 1 else torch.inf,
                stop_early=self._settings.stop_early and n_best == 1,
            )

    def _encode(self, sources: Sequence[list[int]]) -> tuple[Tensors, Tensors]:
        return self._network.encode(pad(sources, PAD).to(self._device))

    def _step(self, beams: Beams) -> tuple[Tensor, Tensors]:
        is_first = beams.tokens.size(1) == 0
        tokens = beams.tokens.new_full((len(beams.tokens),), START) if is_first else beams.tokens[:, -1]
        logits, state, _ = self._network.step(tokens, beams.inputs, beams.state, beams.layout)
        log_probabilities = logits.index_fill_(1, self._banned, -torch.inf).log_softmax(1, dtype=torch.float32)
        if is_first:
            log_probabilities[:, END] = -torch.inf  # no empty title
        return log_probabilities, state
