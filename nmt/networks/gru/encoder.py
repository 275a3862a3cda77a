"""A bidirectional recurrent layer. Sources begin and end alike, so it has one state for each distinct prefix."""

import torch
from torch import Tensor, nn

from nmt.networks.embedded import look_up
from nmt.networks.gru.prefixes import Prefixes, find_prefixes, find_suffixes
from nmt.networks.gru.repeated import repeated_linear
from nmt.recurrence import Cell


class EncoderLayer(nn.Module):
    def __init__(self, cell: Cell, input_size: int, size: int) -> None:
        super().__init__()
        self._cell = cell
        self.input_gates = nn.Linear(input_size, 2 * cell.gates * size)
        self.hidden_gates = nn.Parameter(torch.empty(2, size, cell.gates * size).uniform_(-(size**-0.5), size**-0.5))

    def forward(self, inputs: Tensor, source: Tensor, lengths: Tensor) -> Tensor:
        """The two directions' outputs, summed, and 0 for padding: [batch, length, size].

        `source`, [batch, length], indexes the rows of `inputs`, so a repeated token's gates are computed once.
        """
        sequences = source.cpu().numpy(), lengths.cpu().numpy()
        trees = find_prefixes(*sequences), find_suffixes(*sequences)
        forwards, backwards = map(self._one_way, trees, self.input_gates(inputs).chunk(2, dim=1), self.hidden_gates)
        return forwards + backwards

    def _one_way(self, prefixes: Prefixes, gates: Tensor, weight: Tensor) -> Tensor:
        tokens, parents, places = (
            torch.as_tensor(one, device=gates.device) for one in (prefixes.tokens, prefixes.parents, prefixes.places)
        )
        recall, outputs = repeated_linear(weight.T), [gates.new_zeros(1, len(weight))]
        state = (outputs[0],) * self._cell.states
        for inputs, rows in zip(
            look_up(gates, tokens).split(prefixes.counts), parents.split(prefixes.counts), strict=True
        ):
            state = self._cell.step(inputs, recall(state[0]), state, rows)
            outputs.append(state[0])
        return look_up(torch.cat(outputs), places)
