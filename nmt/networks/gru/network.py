"""A bidirectional recurrent encoder, and a recurrent decoder with attention. One step serves training and search."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from nmt.beam_search import Tensors
from nmt.hardware import rounded_up
from nmt.layout import Layout
from nmt.networks.embedded import EmbeddedNetwork, look_up
from nmt.networks.gru.encoder import EncoderLayer
from nmt.networks.gru.repeated import Product, repeated_linear, repeated_product
from nmt.networks.gru.settings import GruSettings
from nmt.networks.network import Prediction
from nmt.recurrence import CELLS, State
from nmt.training import TrainingSettings
from nmt.vocabulary import PAD

CACHED_NUMBERS = 1 << 18

Layers = Mapping[nn.Module, Product]  # the decoder's linear layers, each ready to be used at every step


class Source(NamedTuple):
    """What is attended to. It is in fp32: these products are small, and bf16 ones cost more to set up."""

    keys: Tensor  # [sources, length, hidden size]
    padding: Tensor  # [sources, 1, length]: 0, or minus infinity
    times_keys: Product
    times_values: Product
    layout: Layout

    @classmethod
    def of(cls, memory: Tensors, layout: Layout, times: Callable[[Tensor], Product]) -> "Source":
        return cls(memory["keys"], memory["padding"], times(memory["keys"].mT), times(memory["values"]), layout)


class AttentionGRU(EmbeddedNetwork):
    settings_type = GruSettings
    default_training = TrainingSettings(epochs=15, min_steps=500, max_steps=3000, learning_rate=0.003, evaluations=5)

    def __init__(self, settings: GruSettings, vectors: Tensor) -> None:
        super().__init__(settings, vectors)
        self.settings, self._cell = settings, CELLS[settings.cell]
        size, hidden, gates = settings.embedding_size, settings.hidden_size, self._cell.gates * settings.hidden_size
        is_joined = settings.directions == "joined"
        # A checkpoint numbers the optimizer's state in this order, so new layers go last.
        self.encoder = EncoderLayer(self._cell, size, hidden, is_joined)
        self.bridge = nn.Linear(hidden, settings.layers * hidden)
        self.keys = nn.Linear(hidden, hidden, bias=False)
        self.values = nn.Linear(hidden, size)
        if settings.attention == "bahdanau":
            self.query = nn.Linear(hidden, hidden, bias=False)
            self.energy = nn.Linear(hidden, 1, bias=False)
        self.input_gates = nn.Linear(size, gates)
        self.context_gates = nn.Linear(size, gates, bias=False)
        self.hidden_gates = nn.Linear(hidden, gates, bias=False)
        self.readout = nn.Linear(hidden, size, bias=False)
        upper = range(settings.layers - 1)
        self.upper_encoders = nn.ModuleList(EncoderLayer(self._cell, hidden, hidden, is_joined) for _ in upper)
        self.upper_input_gates = nn.ModuleList(nn.Linear(hidden, gates) for _ in upper)
        self.upper_hidden_gates = nn.ModuleList(nn.Linear(hidden, gates, bias=False) for _ in upper)

    def read(self, table: Tensor, source: Tensor, previous: Tensor) -> Tensor:
        memory, state = self._encode(table, source)
        attended = Source.of(memory, Layout(len(source), 1, source.device), repeated_product)
        layers, outputs = self._repeated_layers(), []
        for gates in self.input_gates(self.dropout(self.embed(table, previous.T))):
            state, _ = self._advance(gates, state, attended, layers)
            outputs.append(state["output"])
        return torch.stack(outputs, dim=1)

    def prepare_search(self) -> None:
        super().prepare_search()
        every_token = torch.arange(len(self.table), device=self.table.device)
        self._token_gates, self._layers = self.input_gates(self.embed(self.table, every_token)), self._repeated_layers()

    def encode(self, source: Tensor) -> tuple[Tensors, Tensors]:
        return self._encode(self.table, source)

    def step(self, tokens: Tensor, memory: Tensors, state: Tensors, layout: Layout) -> Prediction:
        attended = Source.of(memory, layout, lambda matrices: lambda x: x.bmm(matrices))
        state, attention = self._advance(self._token_gates.index_select(0, tokens), state, attended, self._layers)
        return Prediction(self.logits(state["output"]), state, layout.collect(attention))

    def _encode(self, table: Tensor, source: Tensor) -> tuple[Tensors, Tensors]:
        """Each source has a token, and padding only after them."""
        real = source != PAD
        lengths = real.sum(1)
        distinct, indices = source.unique(return_inverse=True)
        embeddings = self.embed(table, functional.pad(distinct, (0, rounded_up(len(distinct)) - len(distinct))))
        encoded = self.dropout(self.encoder(embeddings, indices, lengths))
        for layer in self.upper_encoders:
            places = torch.arange(source.numel(), device=source.device).view_as(source)
            encoded = encoded + self.dropout(layer(encoded.flatten(0, 1), places, lengths))
        values = self.values(encoded)
        if self.settings.source_shortcut:
            values = values + look_up(embeddings, indices)
        padding = torch.where(real[:, None], 0.0, -torch.inf)
        first = self.bridge(encoded.sum(1) / lengths[:, None]).tanh().chunk(self.settings.layers, dim=1)
        state = {"output": first[0].new_zeros(len(source), table.size(1))}
        for depth, hidden in enumerate(first):
            state |= _named(depth, (hidden, *[torch.zeros_like(hidden)] * (self._cell.states - 1)))
        return {"keys": self.keys(encoded).float(), "values": values.float(), "padding": padding}, state

    def _repeated_layers(self) -> Layers:
        layers = [self.context_gates, self.hidden_gates, self.readout, *self.upper_hidden_gates]
        layers += [self.query] if self.settings.attention == "bahdanau" else []
        return {layer: repeated_linear(layer.get_parameter("weight")) for layer in layers}

    def _advance(self, gates: Tensor, before: Tensors, source: Source, layers: Layers) -> tuple[Tensors, Tensor]:
        """The next state, and the attention, [sources, beams, length].

        Bahdanau attends and then updates the state. Luong does the reverse, and feeds the last output back.
        """
        state, fed = {}, before["output"]

        def recur(depth: int, inputs: Tensor, hidden_gates: nn.Module) -> Tensor:
            old = tuple(before[f"{depth}.{number}"] for number in range(self._cell.states))
            new = self._cell.step(inputs, layers[hidden_gates](old[0]), old)
            state.update(_named(depth, new))
            return new[0]

        if attends_first := self.settings.attention == "bahdanau":
            context, attention = self._attend(layers[self.query](before[f"{self.settings.layers - 1}.0"]), source)
            fed = context.to(fed.dtype)
        hidden = recur(0, gates + layers[self.context_gates](fed), self.hidden_gates)
        for depth, (input_gates, hidden_gates) in enumerate(
            zip(self.upper_input_gates, self.upper_hidden_gates, strict=True), start=1
        ):
            hidden = hidden + recur(depth, input_gates(self.dropout(hidden)), hidden_gates)
        if not attends_first:
            context, attention = self._attend(hidden, source)
        mixed = context + layers[self.readout](hidden)
        output = functional.layer_norm(mixed, mixed.shape[1:]) if self.settings.layer_norm else mixed.tanh()
        return state | {"output": self.dropout(output.to(hidden.dtype))}, attention

    def _attend(self, query: Tensor, source: Source) -> tuple[Tensor, Tensor]:
        layout = source.layout
        with torch.autocast(query.device.type, enabled=False):
            if self.settings.attention == "bahdanau":
                scores = layout.spread(self._energies(query.float(), source))
            else:
                scores = source.times_keys(layout.spread(query.float())) * query.size(1) ** -0.5
            attention = (scores + source.padding).softmax(2)
            return layout.collect(source.times_values(attention)), attention

    def _energies(self, query: Tensor, source: Source) -> Tensor:
        """[rows, length], up to a constant: `tanh(x)` is `2 * sigmoid(2 * x) - 1`, which takes a third of the time.

        A search takes only its live rows, and so few at once that their sums stay in the cache.
        """
        doubled, weight = 2 * query[:, None], 2 * self.energy.weight[0]
        if torch.is_grad_enabled():
            return doubled.add(source.keys, alpha=2).sigmoid_() @ weight
        rows = max(1, CACHED_NUMBERS // source.keys[0].numel()) if query.is_cpu else len(query)
        parts = zip(source.layout.sources.split(rows), doubled.split(rows), strict=True)
        return torch.cat(
            [part.add(source.keys.index_select(0, own), alpha=2).sigmoid_() @ weight for own, part in parts]
        )


def _named(depth: int, state: State) -> Tensors:
    return {f"{depth}.{number}": tensor for number, tensor in enumerate(state)}
