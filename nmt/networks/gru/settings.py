"""The attention GRU's settings."""

from typing import Literal

from pydantic import PositiveInt

from nmt.networks.embedded import EmbeddedSettings


class GruSettings(EmbeddedSettings):
    hidden_size: PositiveInt = 256
    layers: PositiveInt = 1  # on each side
    cell: Literal["gru", "lstm"] = "gru"
    attention: Literal["luong", "bahdanau"] = "luong"
    # Neither is in the paper.
    source_shortcut: bool = True  # attention also carries the source's embeddings, which eases copying
    layer_norm: bool = True  # before the output layer, in place of a tanh, which saturates and so drops slots
