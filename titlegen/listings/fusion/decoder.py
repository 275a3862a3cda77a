"""The generative model: self-attention over a set's candidates, and a GRU that points at the next one.

It models the whole reference. Where that has a word that no listing has, the GRU picks one of the words that
references often add, or the unknown word. Titles never show those; suggestions do.
"""

from typing import cast

import torch
from pydantic import Field, NonNegativeFloat, PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from data_prep.settings import Settings
from titlegen.listings.fusion.batches import NO_TARGET, UNKNOWN
from titlegen.listings.fusion.evidence import PAIR_FEATURES, SINGLE_FEATURES, Evidence, count_evidence
from titlegen.listings.fusion.forms import SPELLED_OUT

HEADS = 4
RELEVANCE_WEIGHT = 0.5
STRANGER_SHARE = 0.07  # of the candidates, which training shows as if they had never been seen
MASKED = -1e4

Tensors = dict[str, Tensor]


class DecoderSettings(Settings):
    networks: PositiveInt = 3  # references are too erratic for one network's guess to be stable
    width: PositiveInt = Field(default=64, multiple_of=HEADS)
    layers: PositiveInt = 1
    dropout: float = Field(default=0.1, ge=0, lt=1)
    feature_dropout: float = Field(default=0.15, ge=0, lt=1)
    feature_decay: NonNegativeFloat = 0.004


class Decoder(nn.Module):
    """Some networks that differ only in their random start, and decode together."""

    vocabulary: Tensor  # the sorted hashes of the features that have an embedding
    inherited: Tensor  # the embeddings that an adapted decoder starts from, and decays towards

    def __init__(self, settings: DecoderSettings, vocabulary: Tensor, additions: int, dimensions: int) -> None:
        super().__init__()
        self.settings, self.first_candidate = settings, additions + 1
        self.register_buffer("vocabulary", vocabulary)
        self.register_buffer("inherited", torch.zeros(settings.networks, 1, 1), persistent=False)
        self._networks = nn.ModuleList(
            Network(settings, len(vocabulary), self.first_candidate, dimensions) for _ in range(settings.networks)
        )

    @property
    def networks(self) -> list["Network"]:
        return cast(list[Network], list(self._networks))

    @torch.no_grad()
    def inherit(self, other: "Decoder") -> None:
        """Take over the weights of a decoder whose features and added words are among this one's."""
        own = dict(self.named_parameters())
        for name, weights in other.named_parameters():
            if name.endswith("features.weight"):
                own[name][torch.searchsorted(self.vocabulary, other.vocabulary)] = weights
            else:
                own[name][: len(weights)] = weights
        self.inherited = torch.stack([network.features.weight for network in self.networks])

    def prepare(self, batch: Tensors) -> tuple[Tensors, Evidence]:
        """What all the networks read."""
        with torch.autocast(batch["traits"].device.type, enabled=False):
            evidence = count_evidence(batch["occurrences"], batch["listings"], batch["traits"])
        hashes = batch["hashes"].flatten(0, 1)
        rows = torch.searchsorted(self.vocabulary, hashes).clamp(max=len(self.vocabulary) - 1)
        common = {
            "rows": rows,  # [sets * candidates, features]
            "known": (self.vocabulary[rows] == hashes).float(),
            "vectors": batch["vectors"],
            "twins": batch["twins"],
            "padding": torch.where(evidence.present, 0.0, MASKED),
            "pairs": evidence.pairs.transpose(1, 2),  # [sets, previous, features, next]
        }
        return common, evidence

    def forward(self, **batch: Tensor) -> Tensor:
        common, evidence = self.prepare(batch)
        targets = batch["targets"]
        tokens = functional.pad(targets[:, :-1].clamp(min=0), (1, 0), value=self.first_candidate)
        pointed = (tokens - self.first_candidate).clamp(min=0)
        places = torch.arange(tokens.size(1), device=tokens.device)
        rows = torch.arange(len(tokens), device=tokens.device)[:, None]
        pairs = common["pairs"][rows, pointed.gather(1, (places * (pointed > 0)).cummax(1).values)]
        used = ((evidence.overlapping[rows, pointed] & (pointed > 0)[:, :, None]).cumsum(1) > 0).float()
        belongs = torch.zeros_like(evidence.share).scatter_(1, (targets - self.first_candidate).clamp(min=0), 1.0)
        losses = []
        for network, inherited in zip(self.networks, self.inherited, strict=True):
            encoded = common | network.encode(common, evidence)
            read = network.read(encoded, tokens)
            with torch.autocast(read.device.type, enabled=False):
                hidden, _ = network.gru(network.dropout(read), network.first_state(encoded)[None])
            logits = network.predict(encoded, hidden, read, pairs, used).flatten(0, 1)
            writing = functional.cross_entropy(logits, targets.flatten(), ignore_index=NO_TARGET, reduction="sum")
            choosing = functional.binary_cross_entropy_with_logits(
                encoded["relevance"], belongs, evidence.present.float(), reduction="sum"
            )
            # Decay in the optimizer would spare the rare features, which are the ones that overfit.
            prior = functional.mse_loss(
                network.features.weight, inherited.expand_as(network.features.weight), reduction="sum"
            )
            losses.append((writing + RELEVANCE_WEIGHT * choosing) / len(targets) + self.settings.feature_decay * prior)
        return torch.stack(losses).mean()


class Network(nn.Module):
    def __init__(self, settings: DecoderSettings, features: int, added: int, dimensions: int) -> None:
        super().__init__()
        width = settings.width
        self.dropout, self.feature_dropout = nn.Dropout(settings.dropout), nn.Dropout(settings.feature_dropout)
        self.features = nn.EmbeddingBag(features, width, mode="sum")
        self.counts = nn.Linear(SINGLE_FEATURES, width)
        self.vectors = nn.Linear(dimensions, width, bias=False)
        self.neighbours = nn.Linear(2 * width, width, bias=False)
        self.layers = nn.ModuleList(_Layer(width) for _ in range(settings.layers))
        self.norm = nn.LayerNorm(width)
        self.relevance = nn.Linear(width, 1)
        self.added = nn.Embedding(added, width)
        self.start = nn.Linear(width, width)
        self.gru = nn.GRU(width, width, batch_first=True)
        self.glance = nn.Linear(width, width)
        self.mix = nn.Sequential(nn.Linear(3 * width, 2 * width), nn.ReLU())
        self.query = nn.Linear(2 * width, width + PAIR_FEATURES + 2)
        self.addition = nn.Linear(2 * width, added)
        nn.init.normal_(self.features.weight, std=0.02)
        # Evidence that training never shows, such as capitals in a corpus without any, then has no effect.
        nn.init.zeros_(self.counts.weight)

    def encode(self, common: Tensors, evidence: Evidence) -> Tensors:
        known, vectors = common["known"], common["vectors"]
        if self.training:
            known = self.feature_dropout(known).clone()
            known[:, SPELLED_OUT] *= torch.rand_like(known[:, :1]) >= STRANGER_SHARE
        states = self.features(common["rows"], per_sample_weights=known).view(*vectors.shape[:2], -1)
        states = states + 3 * self.counts(evidence.singles) + self.vectors(vectors)
        following, preceding = evidence.pairs[:, 0] @ states, evidence.pairs[:, 1] @ states
        states = self.dropout(states + self.neighbours(torch.cat([following, preceding], 2)) / 2)
        for layer in self.layers:
            states = layer(states, evidence.pairs, common["padding"])
        states = self.norm(states).float()  # [sets, candidates, width]
        return {"states": states, "relevance": self.relevance(states)[:, :, 0].float()}

    def first_state(self, encoded: Tensors) -> Tensor:
        """[sets, width]: from the candidates, as far as they seem to belong in the title."""
        weights = (encoded["relevance"] + encoded["padding"]).softmax(1)
        return self.start((weights[:, None] @ encoded["states"])[:, 0]).tanh()

    def read(self, encoded: Tensors, tokens: Tensor) -> Tensor:
        """[sets, places, width]: the GRU's input after each token."""
        states, first = encoded["states"], self.added.num_embeddings
        pointed = states.gather(1, (tokens - first).clamp(min=0)[:, :, None].expand(-1, -1, states.size(2)))
        return torch.where((tokens < first)[:, :, None], self.added(tokens.clamp(max=first - 1)), pointed)

    def predict(self, encoded: Tensors, hidden: Tensor, read: Tensor, pairs: Tensor, used: Tensor) -> Tensor:
        """Logits of the next token, [sets, places, tokens], at several places of one title or the ends of several.

        At each place, `read` is the GRU's input, `pairs` relates the last candidate written to every other, and
        `used` marks the candidates that overlap one that was written.
        """
        states, padding = encoded["states"], encoded["padding"][:, None]
        scale = states.size(2) ** -0.5
        relevance = encoded["relevance"][:, None]
        looks = self.glance(hidden) @ states.transpose(1, 2) * scale + relevance + padding - 4 * used
        mixed = self.dropout(self.mix(torch.cat([hidden, looks.softmax(2) @ states, read], 2)))
        query, weights, shifts = self.query(mixed).split([states.size(2), PAIR_FEATURES, 2], 2)
        added = self.addition(mixed).float()
        pointing = (query @ states.transpose(1, 2)).float() * scale + 3 * (pairs * weights[:, :, :, None]).sum(2)
        pointing = pointing + relevance * (1 + shifts[:, :, :1]) + used * (shifts[:, :, 1:] - 6) + padding
        # `White` is one word, whether a listing has it or not: what speaks for adding it speaks for pointing at it.
        twins = encoded["twins"][:, None].expand_as(pointing)
        pointing = pointing + added.gather(2, twins) * (twins > 0)
        listed = torch.zeros_like(added[:, 0]).scatter_(1, encoded["twins"], MASKED)
        listed[:, UNKNOWN] = 0
        return torch.cat([added + listed[:, None], pointing], 2)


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
