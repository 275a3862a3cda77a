"""The network. It reads the values as a set; then it points at a form of one, chooses its connector, and so on."""

from collections.abc import Mapping, Sequence

import torch
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from data_prep.settings import Settings
from titlegen.slots.copy.connectors import is_tight, joins
from titlegen.slots.copy.features import FORM_FEATURES, GENERAL_FEATURES

HEADS = 4
NEVER = -1e4  # a forbidden choice's logit; finite, so that a row of them gives no NaN

Tensors = dict[str, Tensor]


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
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.output = nn.Linear(width, width)
        self.feed = nn.Sequential(nn.LayerNorm(width), _perceptron(width, 2 * width, width))

    def forward(self, values: Tensor, has_value: Tensor) -> Tensor:
        query, key, content = self.project(values).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        weights = (query @ key.transpose(2, 3) / key.size(3) ** 0.5).masked_fill(~has_value[:, None, None], NEVER)
        mixed = weights.softmax(3) @ content
        values = values + self.output(mixed.transpose(1, 2).flatten(2))
        return values + self.feed(values)


class Network(nn.Module):
    def __init__(
        self, settings: NetworkSettings, features: int, connectors: Sequence[str], dimensions: int, reads_pairs: bool
    ) -> None:
        super().__init__()
        width = settings.width
        self.settings = settings
        self.reads_pairs = reads_pairs
        self.features = nn.Embedding(features + 1, settings.feature_width)
        nn.init.normal_(self.features.weight, std=0.05)
        self.read_value = nn.Linear(settings.feature_width + 3 * dimensions, width)
        self.layers = nn.ModuleList(Attention(width) for _ in range(settings.layers))
        self.normalize = nn.LayerNorm(width)
        self.read_form = nn.Linear(settings.feature_width, width)
        self.form = nn.Sequential(nn.ReLU(), nn.Linear(width, width))
        self.form_context = nn.Linear(width, width)
        self.connectors = nn.Embedding(len(connectors), width)
        nn.init.normal_(self.connectors.weight, std=0.1)
        self.start = nn.Parameter(torch.zeros(width))
        self.cell = nn.GRUCell(width, width)
        self.query = _perceptron(2 * width, width, width + 1)
        self.before_connector = nn.Sequential(nn.Linear(2 * width + 1, width), nn.ReLU())
        self.connector_logits = nn.Linear(width, len(connectors))
        self.dropout = nn.Dropout(settings.dropout)
        self.trust: Tensor
        self.register_buffer("trust", torch.ones(features + 1))
        self.joins: Tensor
        self.tight: Tensor
        self.lists: Tensor
        self.register_buffer("joins", torch.tensor(list(map(joins, connectors))), persistent=False)
        self.register_buffer("tight", torch.tensor(list(map(is_tight, connectors))), persistent=False)
        self.register_buffer(
            "lists", self.joins | torch.tensor([text == ", " for text in connectors]), persistent=False
        )

    def note_counts(self, counts: Sequence[int]) -> None:
        """Trust a feature less the more rarely training sees it: it is dropped more often, and later weighs less."""
        rare = self.settings.rare_count
        seen = torch.tensor(counts).clamp(min=1)
        self.trust[1:] = seen / (seen + rare)

    def encode(self, inputs: Mapping[str, Tensor]) -> Tensors:
        """What the decoder needs: `values` is [pages, values, width], and the rest [pages, forms, ...]."""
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
        own = self.form_context(values)
        forms = take(values, owners) + self.form(take(own, owners) + self.read_form(of_edits))
        of_forms = {name: inputs[name] for name in ("owners", "has_form", "continues", "may_touch")}
        of_owners = {name: inputs[name].gather(1, owners) for name in ("slots", "governed")}
        return {"values": values, "forms": forms, "has_value": has_value, **of_forms, **of_owners}

    def _sum(self, features: Tensor) -> Tensor:
        present = features > 0
        counts = present.sum(2).flatten()
        offsets = (counts.cumsum(0) - counts).int()
        rows = features[present]
        weights = None if self.training else self.trust[rows]  # what dropping them left on average
        sums = functional.embedding_bag(rows, self.features.weight, offsets, mode="sum", per_sample_weights=weights)
        return sums.unflatten(0, features.shape[:2])

    def advance(self, hidden: Tensor, form: Tensor, connector: Tensor) -> Tensor:
        """The state after a form and its connector."""
        written = (form + self.connectors(connector)).flatten(0, -2)
        return self.cell(written.float(), hidden.flatten(0, -2)).view_as(hidden)

    def form_logits(self, memory: Tensors, hidden: Tensor, unsaid: Tensor, previous: Tensor) -> Tensor:
        """[pages, rows, forms], where a row is a step in training and a beam in search. `previous` is -1 at first.

        Only unsaid values' forms are allowed, and one that lacks its governing word only after its own slot.
        """
        rest = unsaid.to(memory["values"].dtype) @ memory["values"] / 2
        query = self.query(torch.cat([hidden, rest], dim=2))
        same_slot = memory["slots"][:, None] == memory["slots"].gather(1, previous.clamp(min=0))[:, :, None]
        same_slot &= previous[:, :, None] >= 0
        logits = query[:, :, 1:] @ memory["forms"].transpose(1, 2) / 4 + query[:, :, :1] * same_slot
        is_unsaid = unsaid.gather(2, memory["owners"][:, None].expand(-1, unsaid.size(1), -1))
        may_continue = same_slot & self.lists.any()
        allowed = is_unsaid & memory["has_form"][:, None] & (may_continue | ~memory["continues"][:, None])
        return logits.float().masked_fill(~allowed, NEVER)

    def connector_choice(self, memory: Tensors, hidden: Tensor, form: Tensor, previous: Tensor) -> Tensor:
        """Logits, [pages, rows, connectors]. No connector may put a value under another slot's `for` or `without`."""

        def of(name: str, index: Tensor) -> Tensor:
            return memory[name].gather(1, index.clamp(min=0))[:, :, None]

        same_slot = of("slots", form) == of("slots", previous)
        seen = torch.cat([hidden, take(memory["forms"], form), same_slot], dim=2)
        logits = self.connector_logits(self.before_connector(seen)).float()
        forbidden = of("continues", form) & ~self.lists
        forbidden |= of("governed", previous) & ~same_slot & (self.joins | self.tight)
        forbidden |= ~(of("may_touch", form) & of("may_touch", previous)) & self.tight
        return logits.masked_fill(forbidden, NEVER)

    def log_likelihoods(
        self, target_values: Tensor, target_forms: Tensor, target_connectors: Tensor, **inputs: Tensor
    ) -> Tensor:
        """Of each page's title. Where `copy` lacks the title's form of a value, any form of that value counts."""
        memory = self.encode(inputs)
        has_step = memory["has_value"]  # a title has one step for each value
        of_value = (memory["owners"][:, None] == target_values[:, :, None]) & memory["has_form"][:, None]
        forms = torch.where(target_forms >= 0, target_forms, of_value.byte().argmax(2))
        previous = functional.pad(forms[:, :-1], (1, 0), value=-1)
        said = functional.one_hot(target_values, has_step.size(1)) * has_step[:, :, None]
        unsaid = has_step[:, None] & (said.cumsum(1) == said)

        written, states = take(memory["forms"], forms), [self.start.expand(len(forms), -1)]
        for step in range(max(forms.size(1) - 1, 1)):  # processes can share only weights that every batch uses
            states.append(self.advance(states[-1], written[:, step], target_connectors[:, step].clamp(min=0)))
        hidden = torch.stack(states, dim=1)[:, : forms.size(1)]

        wanted = torch.where((target_forms >= 0)[:, :, None], functional.one_hot(forms, of_value.size(2)) > 0, of_value)
        choices = self.form_logits(memory, hidden, unsaid, previous).log_softmax(2)
        of_forms = choices.masked_fill(~wanted, NEVER).logsumexp(2)
        connectors = self.connector_choice(memory, hidden, forms, previous).log_softmax(2)
        of_connectors = connectors.gather(2, target_connectors.clamp(min=0)[:, :, None])[:, :, 0]
        # A reference may do what the search forbids; there is nothing to learn from that step.
        of_forms = of_forms * (has_step & (of_forms > NEVER / 2))
        of_connectors = of_connectors * (
            has_step & (previous >= 0) & (target_connectors >= 0) & (of_connectors > NEVER / 2)
        )
        return (of_forms + of_connectors).sum(1)


def take(rows: Tensor, indices: Tensor) -> Tensor:
    """Each page's rows at its own indices: [pages, n, width] and [pages, m] give [pages, m, width]."""
    offsets = torch.arange(len(rows), device=rows.device)[:, None] * rows.size(1)
    return rows.flatten(0, 1).index_select(0, (indices + offsets).flatten()).unflatten(0, indices.shape)


def _perceptron(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))
