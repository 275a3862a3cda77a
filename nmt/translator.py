"""Batched beam search with a trained attention GRU."""

from collections.abc import Sequence

import torch
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor
from torch.nn import functional

from data_prep.settings import Settings
from nmt.attention_gru import AttentionGRU, Decoder
from nmt.batching import by_length, pad
from nmt.beam_search import Beams, Hypothesis, Tensors, beam_search
from nmt.hardware import Precision, autocast, reuse_freed_memory, rounded_up
from nmt.vocabulary import END, PAD, START, UNKNOWN


class SearchSettings(Settings):
    beam_size: PositiveInt = 5
    length_penalty: NonNegativeFloat = 1.0  # scores are divided by length to this power
    margin: PositiveFloat | None = 3.0  # drops a hypothesis this far below the best, unless alternatives are wanted
    batch_size: PositiveInt = 256
    precision: Precision = "auto"


class Translator:
    """Holds tables made from the network's weights, so it is made anew when they change."""

    @torch.no_grad()
    def __init__(self, network: AttentionGRU, settings: SearchSettings, banned: Sequence[int] = ()) -> None:
        reuse_freed_memory()
        self._network, self._settings = network, settings
        self._device = network.embedding.device
        with autocast(settings.precision, self._device):
            self._table = network.embeddings()
            every_token = torch.arange(len(self._table), device=self._device)
            self._input_gates = network.input_gates(network.embed(self._table, every_token))
            self._decoder = _LiveDecoder(network)
        self._bias = network.output_bias.to(self._table.dtype, copy=True)
        self._bias[[PAD, UNKNOWN, START, *banned]] = -torch.inf

    @torch.no_grad()
    def translate(self, sources: Sequence[list[int]], max_length: int, n_best: int = 1) -> list[list[Hypothesis]]:
        results: list[list[Hypothesis]] = [[] for _ in sources]
        for indices in by_length(list(map(len, sources)), self._settings.batch_size):
            source = pad([sources[index] for index in indices], PAD).to(self._device)
            with autocast(self._settings.precision, self._device):
                found = beam_search(
                    self._step,
                    *self._network.encode(self._table, source),
                    max_lengths=torch.full((len(source),), max_length, device=self._device),
                    end=END,
                    beam_size=max(self._settings.beam_size, n_best),
                    n_best=n_best,
                    length_penalty=self._settings.length_penalty,
                    margin=self._settings.margin if self._settings.margin and n_best == 1 else torch.inf,
                )
            for index, hypotheses in zip(indices, found, strict=True):
                results[index] = hypotheses
        return results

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
        first = beams.tokens.size(2) == 0
        previous = beams.tokens.new_full(beams.live.shape, START) if first else beams.tokens[:, :, -1]
        decoder = self._decoder
        decoder.select(beams)
        gates = functional.embedding(decoder.pack(previous), self._input_gates)
        state, _ = decoder.step(gates, {name: decoder.pack(tensor) for name, tensor in beams.state.items()})
        logits = functional.linear(state["output"], self._table, self._bias)[: len(decoder.live)]
        log_probabilities = logits.log_softmax(-1, dtype=torch.float32)
        if first:
            log_probabilities[:, END] = -torch.inf  # no empty title
        return log_probabilities, {name: decoder.unpack(tensor) for name, tensor in state.items()}


class _LiveDecoder(Decoder):
    """Computes only the live beams, packed as rows: most titles have one or two. Attention goes by source."""

    def select(self, beams: Beams) -> None:
        self.attend_to(beams.inputs)
        self._shape = beams.live.shape
        self.live = beams.live.flatten().nonzero()[:, 0]
        self._rows = functional.pad(self.live, (0, rounded_up(len(self.live)) - len(self.live)))
        self._row_of_beam = (beams.live.flatten().cumsum(0) - 1).clamp(min=0)  # any row will do for a dead beam

    def pack(self, tensor: Tensor) -> Tensor:
        return tensor.flatten(end_dim=1).index_select(0, self._rows)

    def unpack(self, rows: Tensor) -> Tensor:
        return rows.index_select(0, self._row_of_beam).unflatten(0, self._shape)

    def attend(self, hidden: Tensor) -> tuple[Tensor, Tensor]:
        context, weights = super().attend(self.unpack(hidden))
        return self.pack(context), weights
