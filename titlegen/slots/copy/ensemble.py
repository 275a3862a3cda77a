"""Several networks as one. They train side by side, each on its own loss, and choose together."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

from titlegen.slots.copy.network import Network, NetworkSettings, Tensors, take

_OWN = ("values", "forms")  # what the members encode differently


class Ensemble(nn.Module):
    """The members' states lie side by side in one tensor's last dimension."""

    def __init__(self, settings: NetworkSettings, features: int, connectors: Sequence[str], dimensions: int) -> None:
        super().__init__()
        # Only every second member reads pairs of values, so that the members make different mistakes.
        self._networks = [
            Network(settings, features, connectors, dimensions, reads_pairs=number % 2 == 0)
            for number in range(settings.members)
        ]
        self.members = nn.ModuleList(self._networks)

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
        memories = [network.encode(inputs) for network in self._networks]
        own = {f"{name} {number}": memory[name] for number, memory in enumerate(memories) for name in _OWN}
        return own | {name: tensor for name, tensor in memories[0].items() if name not in _OWN}

    def _each(self, memory: Tensors, hidden: Tensor) -> list[tuple[Network, Tensors, Tensor]]:
        return [
            (network, memory | {name: memory[f"{name} {number}"] for name in _OWN}, state)
            for number, (network, state) in enumerate(
                zip(self._networks, hidden.chunk(len(self._networks), 2), strict=True)
            )
        ]

    def advance(self, memory: Tensors, hidden: Tensor, form: Tensor, connector: Tensor) -> Tensor:
        states = [
            network.advance(state, take(own["forms"], form), connector)
            for network, own, state in self._each(memory, hidden)
        ]
        return torch.cat(states, dim=2)

    def form_logits(self, memory: Tensors, hidden: Tensor, unsaid: Tensor, previous: Tensor) -> Tensor:
        return _mean(
            [network.form_logits(own, state, unsaid, previous) for network, own, state in self._each(memory, hidden)]
        )

    def connector_choice(self, memory: Tensors, hidden: Tensor, form: Tensor, previous: Tensor) -> Tensor:
        return _mean(
            [network.connector_choice(own, state, form, previous) for network, own, state in self._each(memory, hidden)]
        )

    def log_likelihoods(self, **batch: Tensor) -> Tensor:
        return _mean([network.log_likelihoods(**batch) for network in self._networks])

    def forward(self, **batch: Tensor) -> Tensor:
        return -self.log_likelihoods(**batch).mean()


def _mean(tensors: Sequence[Tensor]) -> Tensor:
    return torch.stack(list(tensors)).mean(0)
