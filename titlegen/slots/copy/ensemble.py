"""Several networks as one. They train side by side, each on its own loss, and choose together."""

from collections.abc import Iterator, Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from nmt.beam_search import Tensors
from nmt.layout import Layout
from titlegen.slots.copy.connectors import is_tight, joins
from titlegen.slots.copy.network import NEVER, Encoded, Network, NetworkSettings


class Ensemble(nn.Module):
    """The members' states lie side by side in one tensor's last dimension."""

    joins: Tensor
    tight: Tensor
    lists: Tensor

    def __init__(self, settings: NetworkSettings, features: int, connectors: Sequence[str], dimensions: int) -> None:
        super().__init__()
        # Only every second member reads pairs of values, so that the members make different mistakes.
        self._networks = [
            Network(settings, features, len(connectors), dimensions, reads_pairs=number % 2 == 0)
            for number in range(settings.members)
        ]
        self.members = nn.ModuleList(self._networks)
        self.register_buffer("joins", torch.tensor(list(map(joins, connectors))), persistent=False)
        self.register_buffer("tight", torch.tensor(list(map(is_tight, connectors))), persistent=False)
        commas = torch.tensor([text == ", " for text in connectors])
        self.register_buffer("lists", self.joins | commas, persistent=False)

    @property
    def start(self) -> Tensor:
        return torch.cat([network.start for network in self._networks])

    def note_counts(self, counts: Sequence[int]) -> None:
        for network in self._networks:
            network.note_counts(counts)

    def start_from(self, weights: Mapping[str, Tensor]) -> None:
        """Take another ensemble's weights. Features and connectors that it lacked keep their fresh rows."""
        for name, tensor in self.state_dict().items():
            tensor[: len(weights[name])] = weights[name]

    def encode(self, inputs: Mapping[str, Tensor]) -> Tensors:
        """What the decoder needs: each member's encodings, and [pages, forms] facts."""
        memory = {name: inputs[name] for name in ("owners", "has_form", "continues", "may_touch")}
        memory |= {name: inputs[name].gather(1, inputs["owners"]) for name in ("slots", "governed")}
        for number, network in enumerate(self._networks):
            memory[f"values {number}"], memory[f"forms {number}"] = network.encode(inputs)
        return memory

    def _each(self, memory: Tensors, hidden: Tensor) -> Iterator[tuple[Network, Encoded, Tensor]]:
        for number, state in enumerate(hidden.chunk(len(self._networks), 1)):
            yield self._networks[number], Encoded(memory[f"values {number}"], memory[f"forms {number}"]), state

    def advance(self, memory: Tensors, layout: Layout, hidden: Tensor, form: Tensor, connector: Tensor) -> Tensor:
        states = [
            network.advance(state, layout.own(encoded.forms, form), connector)
            for network, encoded, state in self._each(memory, hidden)
        ]
        return torch.cat(states, dim=1)

    def form_logits(self, memory: Tensors, layout: Layout, hidden: Tensor, unsaid: Tensor, previous: Tensor) -> Tensor:
        """[members, rows, forms]. `previous` is -1 at first.

        Only unsaid values' forms are allowed, and one that lacks its governing word only after its own slot.
        """
        slots = layout.own(memory["slots"])
        same_slot = (slots == slots.gather(1, previous.clamp(min=0)[:, None])) & (previous[:, None] >= 0)
        allowed = unsaid.gather(1, layout.own(memory["owners"])) & layout.own(memory["has_form"])
        allowed &= (same_slot & self.lists.any()) | ~layout.own(memory["continues"])
        logits = [
            network.form_logits(encoded, layout, state, unsaid, same_slot)
            for network, encoded, state in self._each(memory, hidden)
        ]
        return torch.stack(logits).where(allowed, NEVER)

    def connector_logits(
        self, memory: Tensors, layout: Layout, hidden: Tensor, form: Tensor, previous: Tensor
    ) -> Tensor:
        """[members, rows, connectors]. No connector may put a value under another slot's `for` or `without`."""
        previous = previous.clamp(min=0)

        def of(name: str, index: Tensor) -> Tensor:
            return layout.own(memory[name], index)[:, None]

        same_slot = of("slots", form) == of("slots", previous)
        forbidden = of("continues", form) & ~self.lists
        forbidden |= of("governed", previous) & ~same_slot & (self.joins | self.tight)
        forbidden |= ~(of("may_touch", form) & of("may_touch", previous)) & self.tight
        logits = [
            network.connector_choice(state, layout.own(encoded.forms, form), same_slot)
            for network, encoded, state in self._each(memory, hidden)
        ]
        return torch.stack(logits).masked_fill(forbidden, NEVER)

    def log_likelihoods(
        self, target_values: Tensor, target_forms: Tensor, target_connectors: Tensor, **inputs: Tensor
    ) -> Tensor:
        """Of each page's title. Where `copy` lacks the title's form of a value, any form of that value counts."""
        memory = self.encode(inputs)
        has_step = inputs["has_value"]  # a title has one step for each value
        pages, steps = has_step.shape
        of_value = (memory["owners"][:, None] == target_values[:, :, None]) & memory["has_form"][:, None]
        forms = torch.where(target_forms >= 0, target_forms, of_value.byte().argmax(2))
        previous = functional.pad(forms[:, :-1], (1, 0), value=-1)
        said = functional.one_hot(target_values, steps) * has_step[:, :, None]
        unsaid = has_step[:, None] & (said.cumsum(1) == said)
        wanted = torch.where((target_forms >= 0)[:, :, None], functional.one_hot(forms, of_value.size(2)) > 0, of_value)
        connectors = target_connectors.clamp(min=0)

        layout, states = Layout(pages, steps, forms.device), []
        for network, encoded, state in self._each(memory, self.start.expand(pages, -1)):
            written, own = layout.spread(layout.own(encoded.forms, forms.flatten())), [state]
            for step in range(max(steps - 1, 1)):  # processes can share only weights that every batch uses
                own.append(network.advance(own[-1], written[:, step], connectors[:, step]))
            states.append(torch.stack(own, dim=1)[:, :steps])
        hidden, unsaid, forms, previous, wanted, connectors = map(
            layout.collect, (torch.cat(states, dim=2), unsaid, forms, previous, wanted, connectors)
        )

        choices = self.form_logits(memory, layout, hidden, unsaid, previous).log_softmax(2)
        of_forms = choices.masked_fill(~wanted, NEVER).logsumexp(2)
        choices = self.connector_logits(memory, layout, hidden, forms, previous).log_softmax(2)
        of_connectors = choices.take_along_dim(connectors[None, :, None], 2)[:, :, 0]
        has_connector = (previous >= 0) & (target_connectors.flatten() >= 0)
        # A reference may do what the search forbids; there is nothing to learn from that step.
        of_steps = of_forms * (of_forms > NEVER / 2) + of_connectors * (has_connector & (of_connectors > NEVER / 2))
        return (layout.spread(of_steps.mean(0)) * has_step).sum(1)

    def forward(self, **batch: Tensor) -> Tensor:
        return -self.log_likelihoods(**batch).mean()
