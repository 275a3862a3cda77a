"""A bidirectional recurrent layer."""

import torch
from torch import Tensor, nn

from nmt.hardware import computing_type
from nmt.networks.embedded import look_up
from nmt.networks.gru.repeated import repeated_product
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
        # Both tables have a token's or a step's forward direction at 2n, and its backward one at 2n + 1.
        read = torch.stack([2 * source.T, 2 * source.gather(1, mirrored).T + 1], dim=1)
        outputs = self._recur(look_up(self.input_gates(inputs).view(2 * len(inputs), -1), read))
        steps = torch.stack([2 * places.expand_as(mirrored), 2 * mirrored + 1], dim=2)
        both = look_up(outputs.flatten(0, 2), len(rows) * steps + rows[:, None, None])
        return (both.flatten(2) if self._is_joined else both.sum(2)) * is_real[:, :, None]

    def _recur(self, gates: Tensor) -> Tensor:
        """Both directions at once: from [length, 2, batch, gates] to [length, 2, batch, size]."""
        recall, outputs = repeated_product(computing_type(self.hidden_gates)), list[Tensor]()
        state = (gates.new_zeros(2, gates.size(2), self.hidden_gates.size(1)),) * self._cell.states
        for inputs in gates:
            # The first state is 0, and so is its product.
            state = self._cell.step(inputs, recall(state[0]) if outputs else torch.zeros_like(inputs), state)
            outputs.append(state[0])
        return torch.stack(outputs)
