"""The two ends of a network that learns from scratch: its embeddings, and its output layer with the loss."""

from abc import abstractmethod
from typing import ClassVar

import torch
from pydantic import Field, PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from data_prep.settings import Settings
from nmt.hardware import computing_type, rounded_up
from nmt.loss import cross_entropy
from nmt.networks.network import Network
from nmt.products import PackedLinear
from nmt.training import TrainingSettings
from nmt.vocabulary import PAD, START


class EmbeddedSettings(Settings):
    embedding_size: PositiveInt = 192
    fasttext: bool = True  # add a learned projection of the shared fastText vectors to the embeddings
    tied_output: bool = True  # the output layer's weights are the embeddings
    dropout: float = Field(default=0.1, ge=0, lt=1)  # never on source embeddings: every slot has to reach the title
    label_smoothing: float = Field(default=0.1, ge=0, lt=1)
    sampled_gradient: bool = True  # estimate the output layer's gradient where the vocabulary is large


class EmbeddedNetwork(Network):
    """Source and target share one embedding. A subclass is made from its settings and each token's fixed vector."""

    settings_type: ClassVar[type[EmbeddedSettings]]
    default_training: ClassVar[TrainingSettings]
    vectors: Tensor

    def __init__(self, settings: EmbeddedSettings, vectors: Tensor) -> None:
        super().__init__()
        size, self._ends = settings.embedding_size, settings
        self.register_buffer("vectors", vectors if settings.fasttext else vectors[:, :0])  # [vocabulary, dimensions]
        self.embedding = nn.Parameter(torch.randn(len(vectors), size) * size**-0.5)
        self.output_bias = nn.Parameter(torch.zeros(len(vectors)))
        self.output_weight = (
            None if settings.tied_output else nn.Parameter(torch.randn(len(vectors), size) * size**-0.5)
        )
        if self.vectors.size(1):
            self.vector_projection = nn.Linear(vectors.size(1), size, bias=False)
        self.dropout = Dropout(settings.dropout)

    @abstractmethod
    def read(self, table: Tensor, source: Tensor, previous: Tensor) -> Tensor:
        """What the output layer reads after each of the `previous` target tokens: [batch, length, embedding size]."""

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        table = self._embeddings()
        weight = self._output_weight(table)  # made first, so that its gradient comes before the look-ups' sparse ones
        outputs = self.read(table, source, functional.pad(target[:, :-1], (1, 0), value=START))
        # Only real tokens reach the output layer, and the few padding ones that round their number up.
        tokens = target.flatten()
        count = int(tokens.count_nonzero())
        rows = (tokens == PAD).argsort(stable=True)[: rounded_up(count)]
        return cross_entropy(
            look_up(outputs.flatten(end_dim=1), rows),
            weight,
            computing_type(self.output_bias),
            tokens[rows[:count]],
            self._ends.label_smoothing,
            self._ends.sampled_gradient,
        )

    def prepare_search(self) -> None:
        self.table = self._embeddings().detach()
        self.logits = PackedLinear(self._output_weight(self.table), self.output_bias)

    def embed(self, table: Tensor, tokens: Tensor) -> Tensor:
        # On a CPU, a sparse gradient is added to the output layer's in place. Adam needs the sum to be dense.
        is_sparse = table.is_cpu and self._ends.tied_output
        return computing_type(functional.embedding(tokens, table, sparse=is_sparse) * table.size(1) ** 0.5)

    def _embeddings(self) -> Tensor:
        """[vocabulary, embedding size]"""
        if not self.vectors.size(1):
            return self.embedding
        scale = self.embedding.size(1) ** -0.5
        return torch.addmm(self.embedding, self.vectors, self.vector_projection.weight.T * scale)

    def _output_weight(self, table: Tensor) -> Tensor:
        return computing_type(table if self.output_weight is None else self.output_weight)


class Dropout(nn.Module):
    """At a rate in whole 256ths. Torch's own draws a number for each element, and this one a byte."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self._dropped = min(round(256 * rate), 255)

    def forward(self, x: Tensor) -> Tensor:
        if not (self.training and self._dropped):
            return x
        words = torch.empty(x.numel() // 8 + 1, dtype=torch.int64, device=x.device).random_(-(2**63), None)
        kept = words.view(torch.uint8)[: x.numel()].ge_(self._dropped)
        return x * kept.view(x.shape).to(x.dtype).mul_(256 / (256 - self._dropped))


def look_up(table: Tensor, indices: Tensor) -> Tensor:
    """On a CPU, `embedding`'s gradient takes three times as long. On a GPU, only that one adds up in fp32."""
    if not table.is_cpu:
        return functional.embedding(indices, table)
    return table.index_select(0, indices.flatten()).unflatten(0, indices.shape)
