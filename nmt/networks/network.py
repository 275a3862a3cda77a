"""What the training loop and the translator ask of a network. Tokens are a `Vocabulary`'s ids."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from torch import Tensor, nn

from nmt.beam_search import Tensors
from nmt.layout import Layout


class Prediction(NamedTuple):
    logits: Tensor  # [rows, vocabulary]
    state: Tensors  # each [rows, ...]
    attention: Tensor | None  # [rows, source length]; only placeholders need it


class Network(nn.Module, ABC):
    @abstractmethod
    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        """The mean loss of a target token. Both are [batch, length], padded; targets close with the end token."""

    def prepare_search(self) -> None:
        """Work out what `encode` and `step` can reuse. It is called anew whenever the weights have changed."""

    @abstractmethod
    def encode(self, source: Tensor) -> tuple[Tensors, Tensors]:
        """The memory that every step reads, and the first state. Each tensor is [sources, ...]."""

    @abstractmethod
    def step(self, tokens: Tensor, memory: Tensors, state: Tensors, layout: Layout) -> Prediction:
        """What follows each row's last token, which at first is the start token. `layout` ties rows to sources."""
