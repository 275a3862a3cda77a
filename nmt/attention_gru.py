"""The attention GRU of Mathur et al., section 4: a bidirectional encoder and a GRU decoder with attention."""

from functools import partial
from typing import Literal

import torch
from pydantic import Field, PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from data_prep.settings import Settings
from nmt import derivatives
from nmt.decoder import Following, Memory
from nmt.encoder import Encoder
from nmt.hardware import computing_type, rounded_up
from nmt.loss import CrossEntropy
from nmt.products import Wide
from nmt.vocabulary import PAD, START


class NetworkSettings(Settings):
    embedding_size: PositiveInt = 192
    hidden_size: PositiveInt = 256
    attention: Literal["luong", "bahdanau"] = "luong"
    source_shortcut: bool = True  # not in the paper: attention also carries source embeddings, which eases copying
    dropout: float = Field(default=0.1, ge=0, lt=1)  # never on source embeddings: every slot has to reach the title
    label_smoothing: float = Field(default=0.1, ge=0, lt=1)


class AttentionGRU(nn.Module):
    """Source, target and output layer share one embedding: a learned one plus a projection of fixed `vectors`."""

    vectors: Tensor

    def __init__(self, settings: NetworkSettings, vectors: Tensor) -> None:
        super().__init__()
        self.settings = settings
        size, hidden = settings.embedding_size, settings.hidden_size
        self.register_buffer("vectors", vectors)  # [vocabulary, dimensions]; there may be none
        self.embedding = nn.Parameter(torch.randn(len(vectors), size) * size**-0.5)
        if vectors.size(1):
            self.vector_projection = nn.Linear(vectors.size(1), size, bias=False)
        self.encoder = Encoder(size, hidden)
        self.bridge = nn.Linear(hidden, hidden)
        self.keys = nn.Linear(hidden, hidden, bias=False)
        self.values = nn.Linear(hidden, size)
        if settings.attention == "bahdanau":
            self.query = nn.Linear(hidden, hidden, bias=False)
            self.energy = nn.Linear(hidden, 1, bias=False)
        self.input_gates = Wide(size, 3 * hidden)
        self.context_gates = nn.Linear(size, 3 * hidden, bias=False)
        self.hidden_gates = nn.Linear(hidden, 3 * hidden, bias=False)
        self.readout = nn.Linear(hidden, size, bias=False)
        self.output_bias = nn.Parameter(torch.zeros(len(vectors)))

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        """The mean loss of a target token. Both are [batch, length], padded; targets close with the end token."""
        table = self.embeddings()
        output_table = computing_type(table)  # made first, so that its gradient comes last
        outputs, _ = self.follow(table, source, target)
        # Only real tokens reach the output layer, and the few padding ones that round their number up.
        tokens = target.T.flatten()
        count = int(tokens.count_nonzero())
        rows = (tokens == PAD).argsort(stable=True)[: rounded_up(count)]
        loss = partial(CrossEntropy, tokens[rows[:count]], self.settings.label_smoothing)
        return derivatives.run(
            loss, look_up(outputs.flatten(end_dim=1), rows), output_table, computing_type(self.output_bias)
        )

    def embeddings(self) -> Tensor:
        """[vocabulary, embedding size]"""
        if not self.vectors.size(1):
            return self.embedding
        scale = self.embedding.size(1) ** -0.5
        return torch.addmm(self.embedding, self.vectors, self.vector_projection.weight.T * scale)

    def embed(self, table: Tensor, tokens: Tensor) -> Tensor:
        # On a CPU, a sparse gradient is added to the output layer's in place, provided that it comes before it.
        return computing_type(functional.embedding(tokens, table, sparse=table.is_cpu) * table.size(1) ** 0.5)

    def encode(self, table: Tensor, source: Tensor) -> tuple[Memory, Tensor]:
        """What the decoder attends to, and its first state. Each source has a token, and padding only after them."""
        real = source != PAD
        lengths = real.sum(1)
        distinct, indices = source.unique(return_inverse=True)  # each token's gates are computed once
        embeddings = self.embed(table, functional.pad(distinct, (0, rounded_up(len(distinct)) - len(distinct))))
        states = self._dropout(self.encoder(embeddings, indices, lengths))
        summary = states.sum(1) / lengths[:, None]
        values = self.values(states)
        if self.settings.source_shortcut:
            values = values + look_up(embeddings, indices)
        padding = torch.where(real[:, None], 0.0, -torch.inf)
        return Memory(self.keys(states).float(), values.float(), padding), self.bridge(summary).tanh()

    def follow(self, table: Tensor, source: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        """Decode along a given target: outputs [length, batch, size] and attention [batch, length, source]."""
        memory, hidden = self.encode(table, source)
        embedded = self.embed(table, functional.pad(target[:, :-1], (1, 0), value=START).T)
        attention: list[Tensor] = []
        masks = dropout_mask(embedded, self.settings.dropout * self.training)
        outputs = derivatives.run(
            partial(Following, memory.padding, masks, attention),
            self.input_gates(self._dropout(embedded)),
            hidden,
            memory.keys,
            memory.values,
            *self.decoder_weights(),
        )
        return outputs, torch.cat(attention, dim=1)

    def decoder_weights(self) -> list[Tensor]:
        additive = [self.query, self.energy] if self.settings.attention == "bahdanau" else []
        layers = (self.context_gates, self.hidden_gates, self.readout, *additive)
        return [computing_type(layer.weight) for layer in layers]

    def _dropout(self, tensor: Tensor) -> Tensor:
        return tensor * dropout_mask(tensor, self.settings.dropout) if self.training else tensor


def dropout_mask(like: Tensor, rate: float) -> Tensor:
    """The factors for dropout, at the rate in whole 256ths. Torch's own draws a number for each, this one a byte."""
    if not (dropped := min(round(256 * rate), 255)):
        return torch.ones_like(like)
    words = torch.empty(like.numel() // 8 + 1, dtype=torch.int64, device=like.device).random_(-(2**63), None)
    kept = words.view(torch.uint8)[: like.numel()].ge_(dropped)
    return kept.view(like.shape).to(like.dtype).mul_(256 / (256 - dropped))


def look_up(table: Tensor, indices: Tensor) -> Tensor:
    """On a CPU, `embedding`'s gradient takes three times as long. On a GPU, only that one adds up in fp32."""
    if not table.is_cpu:
        return functional.embedding(indices, table)
    return table.index_select(0, indices.flatten()).unflatten(0, indices.shape)
