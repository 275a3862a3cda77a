"""The attention GRU of Mathur et al., section 4: a bidirectional encoder and a GRU decoder with attention."""

from typing import Literal

import torch
from pydantic import Field, PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from data_prep.settings import Settings
from nmt.beam_search import Tensors
from nmt.hardware import rounded_up
from nmt.recurrence import StepProduct, computing_type, gru_step
from nmt.vocabulary import PAD, START


class NetworkSettings(Settings):
    embedding_size: PositiveInt = 192
    hidden_size: PositiveInt = 256
    attention: Literal["luong", "bahdanau"] = "luong"
    source_shortcut: bool = True  # not in the paper: attention also carries source embeddings, which eases copying
    dropout: float = Field(default=0.1, ge=0, lt=1)  # never on source embeddings: every slot has to reach the title
    label_smoothing: float = Field(default=0.1, ge=0, lt=1)


class Encoder(nn.Module):
    def __init__(self, input_size: int, size: int) -> None:
        super().__init__()
        self.size = size
        self.input_gates = nn.Linear(input_size, 2 * 3 * size)
        self.hidden_gates = nn.Parameter(torch.empty(2, size, 3 * size).uniform_(-(size**-0.5), size**-0.5))

    def forward(self, embeddings: Tensor, source: Tensor, lengths: Tensor) -> Tensor:
        """The two directions' states, summed: [batch, length, size]. `source` indexes `embeddings`."""
        positions = torch.arange(source.size(1), device=source.device)
        # Reversing each row within its length keeps padding last in both directions, so the loop needs no mask.
        reverse = torch.where(positions < lengths[:, None], lengths[:, None] - 1 - positions, positions)
        table = self.input_gates(embeddings).view(-1, 3 * self.size)  # row 2 * token + direction
        rows = torch.stack([2 * source.T, 2 * source.gather(1, reverse).T + 1], dim=1)  # [length, 2, batch]
        recur = StepProduct(self.hidden_gates)
        hidden = table.new_zeros(2, len(source), self.size)
        states = []
        for gates in functional.embedding(rows, table):
            hidden = gru_step(gates, recur(hidden), hidden)
            states.append(hidden)
        forward, backward = torch.stack(states, dim=2)
        return forward + backward.gather(1, reverse[:, :, None].expand_as(backward))


class AttentionGRU(nn.Module):
    """Source, target and output layer share one embedding: a learned one plus a projection of fixed `vectors`."""

    vectors: Tensor

    def __init__(self, settings: NetworkSettings, vectors: Tensor) -> None:
        super().__init__()
        self.settings = settings
        size, hidden = settings.embedding_size, settings.hidden_size
        self.register_buffer("vectors", vectors)  # [vocabulary, dimensions]
        self.embedding = nn.Parameter(torch.randn(len(vectors), size) * size**-0.5)
        self.vector_projection = nn.Linear(vectors.size(1), size, bias=False)
        self.encoder = Encoder(size, hidden)
        self.bridge = nn.Linear(hidden, hidden)
        self.keys = nn.Linear(hidden, hidden, bias=False)
        self.values = nn.Linear(hidden, size)
        if settings.attention == "bahdanau":
            self.query = nn.Linear(hidden, hidden, bias=False)
            self.energy = nn.Linear(hidden, 1, bias=False)
        self.input_gates = nn.Linear(size, 3 * hidden)
        self.context_gates = nn.Linear(size, 3 * hidden, bias=False)
        self.hidden_gates = nn.Linear(hidden, 3 * hidden, bias=False)
        self.readout = nn.Linear(hidden, size, bias=False)
        self.output_bias = nn.Parameter(torch.zeros(len(vectors)))
        self.dropout = nn.Dropout(settings.dropout)

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        """The mean loss of a target token. Both are [batch, length], padded; targets close with the end token."""
        table = self.embeddings()
        outputs, _ = self.follow(table, source, target)
        # Only real tokens reach the output layer, and the few padding ones that round their number up.
        padding = target.flatten() == PAD
        rows = padding.argsort(stable=True)[: rounded_up(int((~padding).sum()))]
        logits = functional.linear(outputs.flatten(end_dim=1)[rows], table, self.output_bias)
        smoothing = self.settings.label_smoothing
        return functional.cross_entropy(logits, target.flatten()[rows], ignore_index=PAD, label_smoothing=smoothing)

    def embeddings(self) -> Tensor:
        """[vocabulary, embedding size]"""
        return computing_type(self.embedding) + self.vector_projection(self.vectors) * self.embedding.size(1) ** -0.5

    def embed(self, table: Tensor, tokens: Tensor) -> Tensor:
        return functional.embedding(tokens, table) * table.size(1) ** 0.5

    def encode(self, table: Tensor, source: Tensor) -> tuple[Tensors, Tensors]:
        """What the decoder attends to, and its first state."""
        real = source != PAD
        lengths = real.sum(1)
        distinct, indices = source.unique(return_inverse=True)  # each token's gates are computed once
        distinct = functional.pad(distinct, (0, rounded_up(len(distinct)) - len(distinct)))
        states = self.dropout(self.encoder(self.embed(table, distinct), indices, lengths))
        summary = (states * real[:, :, None]).sum(1) / lengths[:, None]
        values = self.values(states)
        if self.settings.source_shortcut:
            values = values + self.embed(table, source)
        inputs = {"keys": self.keys(states), "values": values, "padding": ~real[:, None]}
        return inputs, {"hidden": self.bridge(summary).tanh()[:, None], "output": torch.zeros_like(values[:, :1])}

    def follow(self, table: Tensor, source: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        """Decode along a given target: outputs [batch, length, size] and attention [batch, length, source]."""
        inputs, state = self.encode(table, source)
        previous = functional.pad(target[:, :-1], (1, 0), value=START)
        decoder = Decoder(self)
        decoder.attend_to(inputs)
        outputs, attention = [], []
        for gates in self.input_gates(self.dropout(self.embed(table, previous.T[:, :, None]))):
            state, weights = decoder.step(gates, state)
            outputs.append(state["output"])
            attention.append(weights)
        return torch.cat(outputs, dim=1), torch.cat(attention, dim=1)


class Decoder:
    """One pass of the decoder, for training and search alike. Tensors are [sources, beams, ...]."""

    def __init__(self, network: AttentionGRU) -> None:
        self._network = network
        self._additive = network.settings.attention == "bahdanau"
        self._context_gates = StepProduct(network.context_gates.weight.T)
        self._hidden_gates = StepProduct(network.hidden_gates.weight.T)
        self._readout = StepProduct(network.readout.weight.T)
        if self._additive:
            self._query = StepProduct(network.query.weight.T)

    def attend_to(self, inputs: Tensors) -> None:
        self._inputs = inputs
        self._mix_values = StepProduct(inputs["values"])
        if not self._additive:
            self._match_keys = StepProduct(inputs["keys"].mT)

    def step(self, input_gates: Tensor, state: Tensors) -> tuple[Tensors, Tensor]:
        """Bahdanau attends and then updates the state. Luong does the reverse, and feeds the last output back."""
        hidden = state["hidden"]
        if self._additive:
            context, weights = self.attend(hidden)
            hidden = gru_step(input_gates + self._context_gates(context), self._hidden_gates(hidden), hidden)
        else:
            hidden = gru_step(input_gates + self._context_gates(state["output"]), self._hidden_gates(hidden), hidden)
            context, weights = self.attend(hidden)
        # Normalized, because a tanh here saturates, and the model then drops slots.
        output = functional.layer_norm(context + self._readout(hidden), context.shape[-1:])
        output = self._network.dropout(output.to(context.dtype))
        return {"hidden": hidden, "output": output}, weights

    def attend(self, hidden: Tensor) -> tuple[Tensor, Tensor]:
        """The context, and the weight of each source position in it."""
        if self._additive:
            energies = (self._inputs["keys"][:, None] + self._query(hidden)[:, :, None]).tanh()
            scores = self._network.energy(energies)[..., 0]
        else:
            scores = self._match_keys(hidden) * hidden.size(-1) ** -0.5
        weights = scores.masked_fill(self._inputs["padding"], -torch.inf).softmax(-1).to(scores.dtype)
        return self._mix_values(weights), weights
