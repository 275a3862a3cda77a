"""A bidirectional recurrent layer."""

import torch
from torch import Tensor, nn

from nmt.networks.embedded import look_up
from nmt.networks.gru.repeated import repeated_linear
from nmt.recurrence import Cell


class EncoderLayer(nn.Module):
    def __init__(self, cell: Cell, input_size: int, size: int, is_joined: bool) -> None:
        super().__init__()
        self._cell, self._is_joined, size = cell, is_joined, size // 2 if is_joined else size
        self.input_gates = nn.Linear(input_size, 2 * cell.gates * size)
        self.hidden_gates = nn.Parameter(torch.empty(2, size, cell.gates * size).uniform_(-(size**-0.5), size**-0.5))

    def forward(self, inputs: Tensor, source: Tensor, lengths: Tensor) -> Tensor:
        """The two directions' outputs together, and 0 for padding: [batch, length, size].

        `source`, [batch, length], indexes the rows of `inputs`, so a repeated token's gates are computed once.
        """
        rows, places = (torch.arange(size, device=source.device) for size in source.shape)
        is_real = places < lengths[:, None]
        mirrored = torch.where(is_real, lengths[:, None] - 1 - places, places)  # the padding stays at the end
        gates, weights = self.input_gates(inputs).chunk(2, dim=1), self.hidden_gates.unbind()
        forwards = self._one_way(look_up(gates[0], source.T), weights[0])
        backwards = self._one_way(look_up(gates[1], source.gather(1, mirrored).T), weights[1])
        backwards = look_up(backwards.flatten(0, 1), mirrored + len(places) * rows[:, None])
        both = torch.cat([forwards, backwards], dim=2) if self._is_joined else forwards + backwards
        return both * is_real[:, :, None]

    def _one_way(self, gates: Tensor, weight: Tensor) -> Tensor:
        """From [length, batch, gates] to [batch, length, size]."""
        recall, outputs = repeated_linear(weight.T), list[Tensor]()
        state = (gates.new_zeros(gates.size(1), len(weight)),) * self._cell.states
        for inputs in gates:
            # The first state is 0, and so is its product.
            state = self._cell.step(inputs, recall(state[0]) if outputs else torch.zeros_like(inputs), state)
            outputs.append(state[0])
        return torch.stack(outputs, dim=1)
