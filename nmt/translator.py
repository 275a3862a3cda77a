"""Batched beam search with a trained attention GRU."""

from collections.abc import Sequence

import torch
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor

from data_prep.settings import Settings
from nmt.attention_gru import AttentionGRU
from nmt.batching import by_length, pad
from nmt.beam_search import Beams, Hypothesis, Tensors, beam_search
from nmt.decoder import Decoder, Memory
from nmt.hardware import Precision, autocast, computing_type
from nmt.products import PackedLinear
from nmt.threads import side_by_side
from nmt.vocabulary import END, PAD, START, UNKNOWN


class SearchSettings(Settings):
    beam_size: PositiveInt = 5
    length_penalty: NonNegativeFloat = 1.0  # scores are divided by length to this power
    margin: PositiveFloat | None = 2.5  # drops a hypothesis this far below the best, unless alternatives are wanted
    batch_size: PositiveInt = 256
    precision: Precision = "auto"


class Translator:
    """Holds tables made from the network's weights, so it is made anew when they change."""

    @torch.no_grad()
    def __init__(self, network: AttentionGRU, settings: SearchSettings, banned: Sequence[int] = ()) -> None:
        self._network, self._settings = network, settings
        self._device = network.embedding.device
        with autocast(settings.precision, self._device):
            self._table = network.embeddings()
            output_table = computing_type(self._table)
            every_token = torch.arange(len(self._table), device=self._device)
            self._input_gates = network.input_gates(network.embed(self._table, every_token))
            self._decoder = Decoder(False, *network.decoder_weights())
        bias = network.output_bias.clone()
        bias[[PAD, UNKNOWN, START, *banned]] = -torch.inf
        self._output = PackedLinear(output_table, bias)

    @torch.inference_mode()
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

    def _search(self, sources: Sequence[list[int]], max_length: int, n_best: int) -> list[list[Hypothesis]]:
        with autocast(self._settings.precision, self._device):
            memory, hidden = self._network.encode(self._table, pad(sources, PAD).to(self._device))
        return beam_search(
            self._step,
            memory._asdict(),
            {"hidden": hidden, "output": hidden.new_zeros(len(sources), self._table.size(1))},
            max_lengths=[max_length] * len(sources),
            end=END,
            beam_size=max(self._settings.beam_size, n_best),
            n_best=n_best,
            length_penalty=self._settings.length_penalty,
            margin=self._settings.margin if self._settings.margin and n_best == 1 else torch.inf,
        )

    @torch.no_grad()
    def attention(self, sources: Sequence[list[int]], targets: Sequence[list[int]]) -> list[Tensor]:
        """For each pair, the weights with which each target token was written: [target, source]."""
        results: dict[int, Tensor] = {}
        for indices in by_length(list(map(len, sources)), self._settings.batch_size):
            source = pad([sources[index] for index in indices], PAD).to(self._device)
            target = pad([[*targets[index], END] for index in indices], PAD).to(self._device)
            with autocast(self._settings.precision, self._device):
                weights = self._network.follow(self._table, source, target)[1]
            results.update(zip(indices, weights.float().cpu(), strict=True))
        return [results[index] for index in range(len(sources))]

    def _step(self, beams: Beams) -> tuple[Tensor, Tensors]:
        first = beams.tokens.size(1) == 0
        gates = self._input_gates[START] if first else self._input_gates.index_select(0, beams.tokens[:, -1])
        hidden, output, _ = self._decoder.step(
            gates, beams.state["hidden"], beams.state["output"], Memory(**beams.inputs), beams.layout
        )
        log_probabilities = self._output(output).log_softmax(1, dtype=torch.float32)
        if first:
            log_probabilities[:, END] = -torch.inf  # no empty title
        return log_probabilities, {"hidden": hidden, "output": output}
