"""The attention GRU's settings."""

from typing import Literal, Self

from pydantic import PositiveInt, model_validator

from nmt.networks.embedded import EmbeddedSettings


class GruSettings(EmbeddedSettings):
    hidden_size: PositiveInt = 256
    layers: PositiveInt = 1  # on each side
    cell: Literal["gru", "lstm"] = "gru"
    # Each direction of the encoder has the hidden size and they are summed, or half of it and they are joined.
    directions: Literal["summed", "joined"] = "summed"
    attention: Literal["luong", "bahdanau"] = "luong"
    # Neither is in the paper.
    source_shortcut: bool = True  # attention also carries the source's embeddings, which eases copying
    layer_norm: bool = True  # before the output layer, in place of a tanh, which saturates and so drops slots

    @model_validator(mode="after")
    def _halves_are_whole(self) -> Self:
        if self.directions == "joined" and self.hidden_size % 2:
            raise ValueError("hidden_size must be even where the directions are joined")
        return self
