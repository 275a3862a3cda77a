"""A small Transformer (Vaswani et al. 2017) of torch's own layers, normalized before each block."""

from contextlib import nullcontext
from typing import Self

import torch
from pydantic import PositiveInt, model_validator
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from nmt.beam_search import Tensors
from nmt.layout import Layout
from nmt.networks.embedded import Dropout, EmbeddedNetwork, EmbeddedSettings
from nmt.networks.network import Prediction
from nmt.training import TrainingSettings
from nmt.vocabulary import PAD


class TransformerSettings(EmbeddedSettings):
    embedding_size: PositiveInt = 128
    hidden_size: PositiveInt = 512  # of the feed-forward blocks
    layers: PositiveInt = 2  # on each side
    heads: PositiveInt = 4

    @model_validator(mode="after")
    def _heads_divide_the_size(self) -> Self:
        if self.embedding_size % (2 * self.heads):
            raise ValueError(f"embedding_size must be a multiple of twice the heads, {2 * self.heads}")
        return self


class Transformer(EmbeddedNetwork):
    settings_type = TransformerSettings
    default_training = TrainingSettings(epochs=30, min_steps=1500, max_steps=7500, learning_rate=0.003, evaluations=5)

    def __init__(self, settings: TransformerSettings, vectors: Tensor) -> None:
        super().__init__(settings, vectors)
        size = settings.embedding_size
        self.embedding.data /= 3  # where words start out louder than positions, it is slow to learn to copy
        self.encoder, self.decoder = (
            nn.ModuleList(_layer(kind, settings) for _ in range(settings.layers))
            for kind in (nn.TransformerEncoderLayer, _DecoderLayer)
        )
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(size), nn.LayerNorm(size)

    def read(self, table: Tensor, source: Tensor, previous: Tensor) -> Tensor:
        # On a CPU, the gradient of torch's fused attention takes ten times as long in bf16 as that of its plain one.
        with sdpa_kernel(SDPBackend.MATH) if table.is_cpu else nullcontext():
            encoded, padding = self._encode(table, source)
            x = self.dropout(self._embed_from(0, table, previous))
            future = nn.Transformer.generate_square_subsequent_mask(len(x), x.device)
            for layer in self.decoder:
                x = layer(x, encoded, future, memory_key_padding_mask=padding, tgt_is_causal=True)
        return self.decoder_norm(x).transpose(0, 1)

    def encode(self, source: Tensor) -> tuple[Tensors, Tensors]:
        encoded, padding = self._encode(self.table, source)
        memory, state = {"padding": padding[:, None, None]}, {}
        for number, layer in enumerate(self.decoder.children()):
            assert isinstance(layer, _DecoderLayer)
            memory[f"keys {number}"], memory[f"values {number}"] = layer.remember(encoded)
            state[f"cache {number}"] = encoded.new_empty(len(source), 0, 2 * encoded.size(2))
        return memory, state

    def step(self, tokens: Tensor, memory: Tensors, state: Tensors, layout: Layout) -> Prediction:
        x, caches = self._embed_from(state["cache 0"].size(1), self.table, tokens[:, None])[0], {}
        for number, layer in enumerate(self.decoder.children()):
            assert isinstance(layer, _DecoderLayer)
            x, caches[f"cache {number}"] = layer.attend_to_title(x, state[f"cache {number}"])
            remembered = memory[f"keys {number}"], memory[f"values {number}"], memory["padding"]
            x, attention = layer.attend_to_source(x, *remembered, layout)
            x = x + layer.linear2(layer.linear1(layer.norm3(x)).relu_())
        return Prediction(self.logits(self.decoder_norm(x)), caches, layout.collect(attention.mean(1)))

    def _encode(self, table: Tensor, source: Tensor) -> tuple[Tensor, Tensor]:
        """The states, [length, batch, size], and a mask to add to attention's scores, [batch, length]."""
        x, padding = self._embed_from(0, table, source), torch.where(source == PAD, -torch.inf, 0.0)
        for layer in self.encoder:
            x = layer(x, src_key_padding_mask=padding)
        return self.encoder_norm(x), padding

    def _embed_from(self, start: int, table: Tensor, tokens: Tensor) -> Tensor:
        """With sinusoidal positions, as [length, batch, size], the order in which torch's attention copies least."""
        size, device = table.size(1), table.device
        rates = 10_000 ** -(torch.arange(0, size, 2, device=device) / size)
        angles = torch.arange(start, start + tokens.size(1), device=device)[:, None, None] * rates
        return self.embed(table, tokens.T) + torch.cat([angles.sin(), angles.cos()], dim=2)


class _DecoderLayer(nn.TransformerDecoderLayer):
    """Torch's layer has no cache. These methods compute what its `forward` does, for one position at a time."""

    def remember(self, encoded: Tensor) -> tuple[Tensor, Tensor]:
        """The source's keys and values, each [sources, heads, length, head size]."""
        attention, size = self.multihead_attn, encoded.size(2)
        both = functional.linear(encoded, attention.in_proj_weight[size:], attention.in_proj_bias[size:]).float()
        keys, values = both.unflatten(2, (2, attention.num_heads, -1)).permute(2, 1, 3, 0, 4).contiguous()
        return keys, values

    def attend_to_title(self, x: Tensor, cache: Tensor) -> tuple[Tensor, Tensor]:
        """The cache has the keys and values of each row's earlier positions: [rows, positions, 2 * size]."""
        attention, size = self.self_attn, x.size(1)
        projected = functional.linear(self.norm1(x), attention.in_proj_weight, attention.in_proj_bias)[:, None]
        cache = torch.cat([cache.to(projected.dtype), projected[:, :, size:]], dim=1)
        parts = (projected[:, :, :size], *cache.chunk(2, dim=2))
        query, keys, values = (part.unflatten(2, (attention.num_heads, -1)).transpose(1, 2) for part in parts)
        return x + attention.out_proj(functional.scaled_dot_product_attention(query, keys, values).flatten(1)), cache

    def attend_to_source(
        self, x: Tensor, keys: Tensor, values: Tensor, padding: Tensor, layout: Layout
    ) -> tuple[Tensor, Tensor]:
        """Also returns the weights, [sources, heads, beams, length]. A source's beams share its keys and values."""
        attention, size = self.multihead_attn, x.size(1)
        query = functional.linear(self.norm2(x), attention.in_proj_weight[:size], attention.in_proj_bias[:size])
        query = layout.spread(query.float()).unflatten(2, (attention.num_heads, -1)).transpose(1, 2)
        with torch.autocast(x.device.type, enabled=False):  # these products are too small to gain from bf16
            weights = padding.add(query @ keys.mT, alpha=keys.size(3) ** -0.5).softmax(3)
            context = (weights @ values).transpose(1, 2).flatten(2)
        return x + attention.out_proj(layout.collect(context)), weights


def _layer(kind: type[nn.Module], settings: TransformerSettings) -> nn.Module:
    """Only each block's output has dropout."""
    layer = kind(settings.embedding_size, settings.heads, settings.hidden_size, dropout=0.0, norm_first=True)
    for name in dict(layer.named_children()).keys() & {"dropout1", "dropout2", "dropout3"}:
        layer.register_module(name, Dropout(settings.dropout))
    return layer
