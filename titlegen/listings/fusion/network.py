"""One of the decoder's networks: self-attention over a set's candidates, and a GRU that points at the next one."""

from typing import NamedTuple

import torch
from pydantic import Field, NonNegativeFloat, PositiveInt
from torch import Tensor, nn

from data_prep.settings import Settings
from nmt.beam_search import Tensors
from nmt.layout import Layout
from nmt.products import Dense
from titlegen.listings.fusion.evidence import JUST_AFTER, JUST_BEFORE, PAIR_FEATURES, SINGLE_FEATURES
from titlegen.listings.fusion.features import SPELLED_OUT

HEADS = 4
STRANGER_SHARE = 0.07  # of the candidates, which training shows as if they had never been seen
MASKED = -1e4


class DecoderSettings(Settings):
    networks: PositiveInt = 1
    width: PositiveInt = Field(default=48, multiple_of=HEADS)
    layers: PositiveInt = 1
    dropout: float = Field(default=0.2, ge=0, lt=1)
    feature_dropout: float = Field(default=0.25, ge=0, lt=1)
    feature_decay: NonNegativeFloat = 0.004


class Encoded(NamedTuple):
    states: Tensor  # [sets, candidates, width]
    relevance: Tensor  # [sets, candidates]: the logit that the title has it


class Place:
    """Where titles stand, as rows: several places of one title, or the ends of several."""

    def __init__(self, common: Tensors, layout: Layout, pairs: Tensor, used: Tensor) -> None:
        """`pairs` has the last written candidate's, and `used` marks those that overlap one that was written."""
        self.layout, self.pairs, self.used = layout, pairs, used.float()
        self.padding, self.twins, self.listed = (layout.own(common[name]) for name in ("padding", "twins", "listed"))


class Network(nn.Module):
    def __init__(self, settings: DecoderSettings, features: int, added: int, dimensions: int) -> None:
        super().__init__()
        width = settings.width
        self.dropout, self.feature_dropout = nn.Dropout(settings.dropout), nn.Dropout(settings.feature_dropout)
        self.features = nn.EmbeddingBag(features, width, mode="sum")
        self.counts = Dense(SINGLE_FEATURES, width)
        self.vectors = Dense(dimensions, width, bias=False)
        self.neighbours = Dense(2 * width, width, bias=False)
        self.layers = nn.ModuleList(_Layer(width) for _ in range(settings.layers))
        self.norm = nn.LayerNorm(width)
        self.relevance = Dense(width, 1)
        self.added = nn.Embedding(added, width)
        self.start = Dense(width, width)
        self.gru = nn.GRU(width, width, batch_first=True)
        self.glance = Dense(width, width)
        self.mix = nn.Sequential(Dense(3 * width, 2 * width), nn.ReLU(inplace=True))
        self.query = Dense(2 * width, width + PAIR_FEATURES + 2)
        self.addition = Dense(2 * width, added)
        nn.init.normal_(self.features.weight, std=0.02)
        # Evidence that training never shows, such as capitals in a corpus without any, then has no effect.
        nn.init.zeros_(self.counts.weight)

    def encode(self, common: Tensors) -> Encoded:
        known, vectors, pairs = common["known"].flatten(0, 1), common["vectors"], common["pairs"]
        if self.training:
            known = self.feature_dropout(known).clone()
            known[:, SPELLED_OUT] *= torch.rand_like(known[:, :1]) >= STRANGER_SHARE
        states = self.features(common["rows"].flatten(0, 1), per_sample_weights=known).view(*vectors.shape[:2], -1)
        states = self.vectors(vectors).add_(states).add_(self.counts(common["singles"]), alpha=3)
        neighbours = torch.cat([pairs[:, JUST_BEFORE] @ states, pairs[:, JUST_AFTER] @ states], 2)
        states = self.dropout(states.add(self.neighbours(neighbours), alpha=0.5))
        for layer in self.layers:
            states = layer(states, pairs, common["padding"])
        states = self.norm(states).float()
        return Encoded(states, self.relevance(states)[:, :, 0].float())

    def first_state(self, encoded: Encoded, padding: Tensor) -> Tensor:
        """[sets, width]: from the candidates, as far as they seem to belong in the title."""
        weights = (encoded.relevance + padding).softmax(1)
        return self.start((weights[:, None] @ encoded.states)[:, 0]).tanh()

    def read(self, encoded: Encoded, layout: Layout, tokens: Tensor) -> Tensor:
        """[rows, width]: the GRU's input after each token."""
        first = self.added.num_embeddings
        pointed = layout.own(encoded.states, (tokens - first).clamp(min=0))
        return torch.where((tokens < first)[:, None], self.added(tokens.clamp(max=first - 1)), pointed)

    def predict(self, encoded: Encoded, place: Place, hidden: Tensor, read: Tensor) -> Tensor:
        """Logits of the next token, [rows, tokens]. `read` is the GRU's last input."""
        states, layout, used = encoded.states, place.layout, place.used
        scale, relevance = states.size(2) ** -0.5, layout.own(encoded.relevance)
        prior = relevance + place.padding
        looks = prior.add(layout.times(self.glance(hidden), states.mT), alpha=scale).add(used, alpha=-4)
        mixed = self.dropout(self.mix(torch.cat([hidden, layout.times(looks.softmax(1), states), read], 1)))
        query, weights, of_relevance, of_used = self.query(mixed).split([states.size(2), PAIR_FEATURES, 1, 1], 1)
        added = self.addition(mixed).float()
        pointing = prior.add(layout.times(query, states.mT), alpha=scale)
        pointing = pointing.add((place.pairs * weights[:, :, None]).sum(1), alpha=3)
        pointing = pointing.addcmul(relevance, of_relevance).addcmul(used, of_used - 6)
        # `White` is one word, whether a listing has it or not: what speaks for adding it speaks for pointing at it.
        pointing = pointing + added.gather(1, place.twins) * (place.twins > 0)
        return torch.cat([added + place.listed, pointing], 1)


class _Layer(nn.Module):
    """Self-attention, drawn by each head to the candidates that stand in some relation in the listings."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.attention_norm, self.feed_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.project = Dense(width, 3 * width)
        self.relations = nn.Parameter(torch.randn(HEADS, PAIR_FEATURES) / 2)
        self.merge = Dense(width, width)
        self.feed = nn.Sequential(Dense(width, 2 * width), nn.ReLU(inplace=True), Dense(2 * width, width))

    def forward(self, states: Tensor, pairs: Tensor, padding: Tensor) -> Tensor:
        sets, count, width = states.shape
        projected = self.project(self.attention_norm(states)).view(sets, count, 3, HEADS, -1)
        query, key, value = projected.permute(2, 0, 3, 1, 4).flatten(1, 2)
        scores = (3 * self.relations).expand(sets, -1, -1).bmm(pairs.flatten(2)).view(sets, -1, count)
        scores = scores.add_(padding[:, None]).view(-1, count, count)
        weights = scores.baddbmm_(query, key.mT, alpha=(width // HEADS) ** -0.5).softmax(2)
        states = self.merge(weights.bmm(value).view(sets, HEADS, count, -1).transpose(1, 2).flatten(2)).add_(states)
        return self.feed(self.feed_norm(states)).add_(states)
