"""The generative model: self-attention over a set's candidates, and a GRU that points at the next one.

It models the whole reference. Where that has a word that no listing has, the GRU picks one of the words that
references often add, or the unknown word. Titles never show those; suggestions do.
"""

from typing import Any

import torch
from pydantic import Field, PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from data_prep.settings import Settings
from titlegen.listings.fusion.batches import NO_TARGET
from titlegen.listings.fusion.evidence import PAIR_FEATURES, SINGLE_FEATURES, Evidence, count_evidence
from titlegen.listings.fusion.forms import SPELLED_OUT

HEADS = 4
RELEVANCE_WEIGHT = 0.5
MASKED = -1e4

Tensors = dict[str, Tensor]


class DecoderSettings(Settings):
    width: PositiveInt = Field(96, multiple_of=HEADS)
    layers: PositiveInt = 2
    dropout: float = Field(0.1, ge=0, lt=1)
    feature_dropout: float = Field(0.15, ge=0, lt=1)  # so that it can do without knowing a brand or a word


class Decoder(nn.Module):
    vocabulary: Tensor  # the sorted hashes of the features that have an embedding

    def __init__(self, settings: DecoderSettings, vocabulary: Tensor, additions: int, dimensions: int) -> None:
        super().__init__()
        width = settings.width
        self.settings, self.first_candidate = settings, additions + 1
        self.register_buffer("vocabulary", vocabulary)
        self.features = nn.EmbeddingBag(len(vocabulary), width, mode="sum")
        self.counts = nn.Linear(SINGLE_FEATURES, width)
        self.vectors = nn.Linear(dimensions, width, bias=False)
        self.neighbours = nn.Linear(2 * width, width, bias=False)
        self.layers = nn.ModuleList(_Layer(width) for _ in range(settings.layers))
        self.norm = nn.LayerNorm(width)
        self.relevance = nn.Linear(width, 1)
        self.added = nn.Embedding(self.first_candidate, width)
        self.start = nn.Linear(width, width)
        self.gru = nn.GRU(width, width, batch_first=True)
        self.glance = nn.Linear(width, width)
        self.mix = nn.Sequential(nn.Linear(3 * width, 2 * width), nn.ReLU())
        self.query = nn.Linear(2 * width, width + PAIR_FEATURES + 2)
        self.addition = nn.Linear(2 * width, self.first_candidate)
        nn.init.normal_(self.features.weight, std=0.02)
        # Evidence that training never shows, such as capitals in a corpus without any, then has no effect.
        nn.init.zeros_(self.counts.weight)

    @torch.no_grad()
    def inherit(self, other: "Decoder") -> None:
        """Take over the weights of a decoder whose features and added words are among this one's."""
        own = dict(self.named_parameters())
        for name, weights in other.named_parameters():
            if name == "features.weight":
                own[name][torch.searchsorted(self.vocabulary, other.vocabulary)] = weights
            else:
                own[name][: len(weights)] = weights

    def encode(self, batch: Tensors) -> tuple[Tensors, Evidence]:
        with torch.autocast(batch["traits"].device.type, enabled=False):
            evidence = count_evidence(batch["occurrences"], batch["listings"], batch["traits"])
        hashes = batch["hashes"].flatten(0, 1)
        rows = torch.searchsorted(self.vocabulary, hashes).clamp(max=len(self.vocabulary) - 1)
        known = (self.vocabulary[rows] == hashes).float()
        vectors = batch["vectors"]
        if self.training:
            strangers = torch.rand_like(vectors[:, :, :1]) < self.settings.feature_dropout / 2
            known *= torch.rand_like(known) >= self.settings.feature_dropout
            known[:, SPELLED_OUT] *= ~strangers.flatten(0, 1)
        states = self.features(rows, per_sample_weights=known).view(*vectors.shape[:2], -1)
        states = states + 3 * self.counts(evidence.singles) + self.vectors(vectors)
        around = evidence.pairs[:, :2] @ states[:, None]  # [sets, (next, previous), candidates, width]
        states = self._dropout(states + self.neighbours(torch.cat(around.unbind(1), 2)) / 2)
        padding = torch.where(evidence.present, 0.0, MASKED)
        for layer in self.layers:
            states = layer(states, evidence.pairs, padding)
        states = self.norm(states)
        encoded = {
            "states": states,  # [sets, candidates, width]
            "relevance": self.relevance(states)[:, :, 0].float(),
            "padding": padding,
            "pairs": evidence.pairs.permute(0, 2, 3, 1),  # [sets, previous, next, features]
            "twins": batch["twins"],
            "tokens": torch.cat([self.added.weight.expand(len(states), -1, -1), states], 1),
        }
        return encoded, evidence

    def first_state(self, encoded: Tensors) -> Tensor:
        """[sets, width]: from the candidates, as far as they seem to belong in the title."""
        weights = (encoded["relevance"] + encoded["padding"]).softmax(1)
        return self.start((weights[:, None] @ encoded["states"])[:, 0]).tanh().float()

    def predict(self, encoded: Tensors, hidden: Tensor, read: Tensor, last: Tensor, used: Tensor) -> Tensor:
        """Logits of the next token, [sets, places, tokens], at several places of one title or the ends of several.

        `read` is the GRU's input there, `last` the last candidate written, and `used` marks the candidates that
        overlap one that was written.
        """
        states, padding = encoded["states"], encoded["padding"][:, None]
        scale = states.size(2) ** -0.5
        relevance = encoded["relevance"][:, None]
        looks = self.glance(hidden) @ states.transpose(1, 2) * scale + relevance + padding - 4 * used
        mixed = self._dropout(self.mix(torch.cat([hidden, looks.softmax(2) @ states, read], 2)))
        query, weights, shifts = self.query(mixed).split([states.size(2), PAIR_FEATURES, 2], 2)
        pairs = encoded["pairs"][torch.arange(len(last), device=last.device)[:, None], last]
        added = self.addition(mixed).float()
        pointing = (query @ states.transpose(1, 2)).float() * scale + 3 * (pairs * weights[:, :, None]).sum(3)
        pointing = pointing + relevance * (1 + shifts[:, :, :1]) + used * (shifts[:, :, 1:] - 6) + padding
        # `White` is one word, whether a listing has it or not: what speaks for adding it speaks for pointing at it.
        twins = encoded["twins"][:, None].expand_as(pointing)
        pointing = pointing + added.gather(2, twins) * (twins > 0)
        listed = torch.zeros_like(added[:, 0]).scatter_(1, encoded["twins"], MASKED)
        listed[:, 0] = 0
        return torch.cat([added + listed[:, None], pointing], 2)

    def read(self, encoded: Tensors, tokens: Tensor) -> Tensor:
        """[sets, places, width]: the GRU's input after each token."""
        return encoded["tokens"].gather(1, tokens[:, :, None].expand(-1, -1, self.settings.width)).float()

    def forward(self, **batch: Any) -> Tensor:
        encoded, evidence = self.encode(batch)
        targets = batch["targets"]
        tokens = functional.pad(targets[:, :-1].clamp(min=0), (1, 0), value=self.first_candidate)
        pointed = (tokens - self.first_candidate).clamp(min=0)
        places = torch.arange(tokens.size(1), device=tokens.device)
        last = pointed.gather(1, (places * (pointed > 0)).cummax(1).values)
        overlaps = evidence.overlapping.gather(1, pointed[:, :, None].expand(-1, -1, evidence.share.size(1)))
        used = ((overlaps & (pointed > 0)[:, :, None]).cumsum(1) > 0).float()
        read = self.read(encoded, tokens)
        with torch.autocast(read.device.type, enabled=False):
            hidden, _ = self.gru(
                self._dropout(read), self.first_state(encoded | {"states": encoded["states"].float()})[None]
            )
        logits = self.predict(encoded, hidden, read, last, used)
        writing = functional.cross_entropy(
            logits.flatten(0, 1), targets.flatten(), ignore_index=NO_TARGET, reduction="sum"
        )
        belongs = torch.zeros_like(evidence.share).scatter_(1, (targets - self.first_candidate).clamp(min=0), 1.0)
        choosing = functional.binary_cross_entropy_with_logits(
            encoded["relevance"], belongs, evidence.present.float(), reduction="sum"
        )
        return (writing + RELEVANCE_WEIGHT * choosing) / len(targets)

    def _dropout(self, states: Tensor) -> Tensor:
        return functional.dropout(states, self.settings.dropout, self.training)


class _Layer(nn.Module):
    """Self-attention, drawn by each head to the candidates that stand in some relation in the listings."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.attention_norm, self.feed_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.project = nn.Linear(width, 3 * width)
        self.relations = nn.Parameter(torch.randn(HEADS, PAIR_FEATURES) / 2)
        self.merge = nn.Linear(width, width)
        self.feed = nn.Sequential(nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width))

    def forward(self, states: Tensor, pairs: Tensor, padding: Tensor) -> Tensor:
        sets, count, width = states.shape
        query, key, value = (
            self.project(self.attention_norm(states)).view(sets, count, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        )
        bias = (3 * self.relations.expand(sets, -1, -1)).bmm(pairs.flatten(2)).view(sets, HEADS, count, count)
        scores = (query * (width // HEADS) ** -0.5) @ key.transpose(2, 3) + bias + padding[:, None, None].to(bias.dtype)
        states = states + self.merge((scores.softmax(3) @ value).transpose(1, 2).flatten(2))
        return states + self.feed(self.feed_norm(states))
