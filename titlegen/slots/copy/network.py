"""The network. It reads the values as a set; then it points at a form of one, chooses its connector, and so on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from data_prep.settings import Settings
from nmt.layout import Layout
from nmt.products import Dense
from nmt.recurrence import gru_cell
from titlegen.slots.copy.features import FORM_FEATURES, GENERAL_FEATURES

HEADS = 4
NEVER = -1e4  # a forbidden choice's logit; finite, so that a row of them gives no NaN


class Encoded(NamedTuple):
    values: Tensor  # [pages, values, width]
    forms: Tensor  # [pages, forms, width]


class NetworkSettings(Settings):
    members: PositiveInt = 2  # of the ensemble
    width: PositiveInt = Field(default=128, multiple_of=HEADS)
    feature_width: PositiveInt = 96
    layers: NonNegativeInt = 1
    dropout: float = Field(default=0.2, ge=0, lt=1)
    # Both teach it to place values that it has never seen.
    value_dropout: float = Field(default=0.05, ge=0, lt=1)  # of all that a value's words give away
    rare_count: NonNegativeFloat = 5.0  # a feature that is seen this often is trusted by half


class Attention(nn.Module):
    """A transformer layer. Torch's own spends most of its time on overhead at these lengths."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.LayerNorm(width), Dense(width, 3 * width))
        self.output = Dense(width, width)
        self.feed = nn.Sequential(nn.LayerNorm(width), _perceptron(width, 2 * width, width))

    def forward(self, values: Tensor, has_value: Tensor) -> Tensor:
        query, key, content = self.project(values).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        weights = (query @ key.transpose(2, 3) / key.size(3) ** 0.5).masked_fill(~has_value[:, None, None], NEVER)
        mixed = weights.softmax(3) @ content
        values = values + self.output(mixed.transpose(1, 2).flatten(2))
        return values + self.feed(values)


class Network(nn.Module):
    def __init__(
        self, settings: NetworkSettings, features: int, connectors: int, dimensions: int, reads_pairs: bool
    ) -> None:
        super().__init__()
        width = settings.width
        self.settings = settings
        self.reads_pairs = reads_pairs
        self.features = nn.Embedding(features + 1, settings.feature_width)
        nn.init.normal_(self.features.weight, std=0.05)
        self.read_value = Dense(settings.feature_width + 3 * dimensions, width)
        self.layers = nn.ModuleList(Attention(width) for _ in range(settings.layers))
        self.normalize = nn.LayerNorm(width)
        self.read_form = Dense(settings.feature_width, width)
        self.form = nn.Sequential(nn.ReLU(), Dense(width, width))
        self.form_context = Dense(width, width)
        self.connectors = nn.Embedding(connectors, width)
        nn.init.normal_(self.connectors.weight, std=0.1)
        self.start = nn.Parameter(torch.zeros(width))
        self.cell = nn.GRUCell(width, width)
        self.query = _perceptron(2 * width, width, width + 1)
        self.before_connector = nn.Sequential(Dense(2 * width + 1, width), nn.ReLU())
        self.connector_logits = Dense(width, connectors)
        self.dropout = nn.Dropout(settings.dropout)
        self.trust: Tensor
        self.register_buffer("trust", torch.ones(features + 1))

    def note_counts(self, counts: Sequence[int]) -> None:
        """Trust a feature less the more rarely training sees it: it is dropped more often, and later weighs less."""
        rare = self.settings.rare_count
        seen = torch.tensor(counts).clamp(min=1)
        self.trust[1:] = seen / (seen + rare)

    def encode(self, inputs: Mapping[str, Tensor]) -> Encoded:
        features, vectors, has_value = inputs["features"], inputs["vectors"].float(), inputs["has_value"]
        pairs = inputs["pair_features"] * self.reads_pairs
        if self.training:
            kept = torch.rand(features.shape, device=features.device) < self.trust[features]
            kept &= torch.rand(*features.shape[:2], 1, device=features.device) >= self.settings.value_dropout
            kept[:, :, :GENERAL_FEATURES] = True
            features = features * kept
            pairs = pairs * (torch.rand(pairs.shape, device=pairs.device) < self.trust[pairs])
        # One look-up for all, since each costs a gradient as large as the table.
        padded = functional.pad(inputs["form_features"], (0, features.size(2) - FORM_FEATURES))
        sums = self._sum(torch.cat([features, padded, pairs], dim=1))
        of_values, of_edits, of_page = sums.split([features.size(1), padded.size(1), 1], dim=1)
        values = self.read_value(torch.cat([of_values + of_page, self.dropout(vectors)], dim=2))
        for layer in self.layers:
            values = layer(values, has_value)
        values = self.dropout(self.normalize(values)) * has_value[:, :, None]
        owners = inputs["owners"]
        layout = Layout(len(owners), owners.size(1), owners.device)
        own, context = (
            layout.spread(layout.own(rows, owners.flatten())) for rows in (values, self.form_context(values))
        )
        forms = own + self.form(context + self.read_form(of_edits))
        return Encoded(values, forms)

    def _sum(self, features: Tensor) -> Tensor:
        present = features > 0
        counts = present.sum(2).flatten()
        offsets = (counts.cumsum(0) - counts).int()
        rows = features.flatten().index_select(0, present.flatten().nonzero()[:, 0])
        weights = None if self.training else self.trust[rows]  # what dropping them left on average
        sums = functional.embedding_bag(rows, self.features.weight, offsets, mode="sum", per_sample_weights=weights)
        return sums.unflatten(0, features.shape[:2])

    def advance(self, hidden: Tensor, form: Tensor, connector: Tensor) -> Tensor:
        """The state after a form and its connector."""
        return gru_cell(form + self.connectors(connector), hidden, self.cell.parameters()).float()

    def form_logits(
        self, encoded: Encoded, layout: Layout, hidden: Tensor, unsaid: Tensor, same_slot: Tensor
    ) -> Tensor:
        """[rows, forms], where a row is a step in training and a beam in search."""
        rest = layout.times(unsaid.to(encoded.values.dtype), encoded.values) / 2
        query = self.query(torch.cat([hidden, rest], dim=1))
        return (layout.times(query[:, 1:], encoded.forms.mT) / 4 + query[:, :1] * same_slot).float()

    def connector_choice(self, hidden: Tensor, form: Tensor, same_slot: Tensor) -> Tensor:
        """Logits, [rows, connectors]."""
        return self.connector_logits(self.before_connector(torch.cat([hidden, form, same_slot], dim=1))).float()


def _perceptron(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(Dense(inputs, hidden), nn.ReLU(), Dense(hidden, outputs))
