"""The generative model: its features' vocabulary, its networks and their loss.

It models the whole reference. Where that has a word that no listing has, it picks one of the words that
references often add, or the unknown word. Titles never show those; suggestions do.
"""

from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from nmt.beam_search import Tensors
from nmt.layout import Layout
from titlegen.listings.fusion.batches import NO_TARGET, UNKNOWN
from titlegen.listings.fusion.evidence import OVERLAPPING
from titlegen.listings.fusion.features import FeatureIndex
from titlegen.listings.fusion.network import MASKED, DecoderSettings, Network, Place

RELEVANCE_WEIGHT = 0.5
AGREEMENT_WEIGHT = 0.25


class Decoder(nn.Module):
    """One network, or several that differ only in their random start and decode together."""

    vocabulary: Tensor  # the sorted hashes of the features that have an embedding
    inherited: Tensor  # the embeddings that an adapted decoder starts from, and decays towards

    def __init__(self, settings: DecoderSettings, vocabulary: Tensor, additions: int, dimensions: int) -> None:
        super().__init__()
        self.settings, self.first_candidate = settings, additions + 1
        self.register_buffer("vocabulary", vocabulary)
        self.register_buffer("inherited", torch.zeros(settings.networks, 1, 1), persistent=False)
        self._index = FeatureIndex(vocabulary.numpy())
        self._networks = nn.ModuleList(
            Network(settings, len(vocabulary), self.first_candidate, dimensions) for _ in range(settings.networks)
        )

    @property
    def networks(self) -> list[Network]:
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

    def prepare(self, batch: Tensors) -> Tensors:
        """What all the networks read."""
        hashes = batch["hashes"]
        found = self._index.find(hashes.cpu().numpy().ravel())
        rows, known = (torch.as_tensor(one.reshape(hashes.shape), device=hashes.device) for one in found)
        listed = batch["share"].new_zeros(len(batch["share"]), self.first_candidate).scatter_(1, batch["twins"], MASKED)
        listed[:, UNKNOWN] = 0
        return batch | {
            "rows": rows,  # [sets, candidates, features]
            "known": known,
            "padding": torch.where(batch["share"] > 0, 0.0, MASKED),
            "listed": listed,  # [sets, added words]: a word that is a candidate cannot be added
        }

    def forward(self, **batch: Tensor) -> Tensor:
        common, targets, first = self.prepare(batch), batch["targets"], self.first_candidate
        tokens = functional.pad(targets[:, :-1].clamp(min=0), (1, 0), value=first)
        pointed = (tokens - first).clamp(min=0)
        places = torch.arange(tokens.size(1), device=tokens.device)
        whole, layout = Layout(len(tokens), len(places), tokens.device), Layout.of(targets != NO_TARGET)
        last = layout.collect(pointed.gather(1, (places * (pointed > 0)).cummax(1).values))
        overlaps = (
            whole.spread(batch["pairs"][whole.sources, OVERLAPPING, pointed.flatten()]) * (pointed > 0)[:, :, None]
        )
        place = Place(common, layout, batch["pairs"][layout.sources, :, last], layout.collect(overlaps.cumsum(1) > 0))
        belongs = torch.zeros_like(batch["share"]).scatter_(1, (targets - first).clamp(min=0), 1.0)
        wanted, present = layout.collect(targets), (batch["share"] > 0).float()

        def follow(network: Network) -> tuple[Tensor, Tensor]:
            """The loss, and the log-probabilities at each place."""
            encoded = network.encode(common)
            read = whole.spread(network.read(encoded, whole, tokens.flatten()))
            with torch.autocast(read.device.type, enabled=False):
                hidden, _ = network.gru(network.dropout(read), network.first_state(encoded, common["padding"])[None])
            beliefs = network.predict(encoded, place, layout.collect(hidden), layout.collect(read)).log_softmax(1)
            choosing = functional.binary_cross_entropy_with_logits(encoded.relevance, belongs, present, reduction="sum")
            return functional.nll_loss(beliefs, wanted, reduction="sum") + RELEVANCE_WEIGHT * choosing, beliefs

        losses = []
        for network, inherited in zip(self.networks, self.inherited, strict=True):
            # Two passes that differ in their dropout should agree (R-Drop), which steadies it as an ensemble would.
            (loss, beliefs), (other_loss, others) = follow(network), follow(network)
            divergence = ((beliefs.exp() - others.exp()) * (beliefs - others)).sum()
            # Decay in the optimizer would spare the rare features, which are the ones that overfit.
            features = network.features.weight
            prior = self.settings.feature_decay * functional.mse_loss(
                features, inherited.expand_as(features), reduction="sum"
            )
            losses.append(((loss + other_loss) / 2 + AGREEMENT_WEIGHT * divergence) / len(targets) + prior)
        return torch.stack(losses).mean()
