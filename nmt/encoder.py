"""The attention GRU's encoder, and its derivative."""

from functools import partial
from itertools import pairwise

import torch
from torch import Tensor, nn

from nmt import derivatives, recurrence
from nmt.hardware import computing_type, rounded_up
from nmt.prefixes import Prefixes, find_prefixes, find_suffixes
from nmt.products import PackedLinear, Wide
from nmt.threads import side_by_side

_WAYS = (1, 0)  # backwards starts first: it takes longer, since sources begin more alike than they end


class Encoder(nn.Module):
    def __init__(self, input_size: int, size: int) -> None:
        super().__init__()
        self.input_gates = Wide(input_size, 2 * 3 * size)
        self.hidden_gates = nn.Parameter(torch.empty(2, size, 3 * size).uniform_(-(size**-0.5), size**-0.5))

    def forward(self, embeddings: Tensor, source: Tensor, lengths: Tensor) -> Tensor:
        """The two directions' states, summed, and 0 for padding: [batch, length, size]. `source` indexes the rows."""
        table = self.input_gates(embeddings).view(len(embeddings), 2, -1)
        return derivatives.run(partial(BothWays, source, lengths), table, computing_type(self.hidden_gates))


class BothWays:
    """A `Differentiable`: a GRU in each direction over [batch, length] tokens, and the sums of their states.

    The table has each token's input gates, [tokens, 2, 3 * size], and the weights are [2, size, 3 * size].
    """

    def __init__(self, tokens: Tensor, lengths: Tensor, learning: bool, table: Tensor, weights: Tensor) -> None:
        self._tokens, self._lengths = tokens.cpu().numpy(), lengths.cpu().numpy()
        self._learning, self._table, self._weights = learning, table, weights
        self._ways: dict[int, _OneWay] = {}

    def forward(self) -> Tensor:
        def run(way: int) -> Tensor:
            prefixes = (find_suffixes if way else find_prefixes)(2 * self._tokens + way, self._lengths)
            self._ways[way] = _OneWay(prefixes, self._learning, self._table.flatten(0, 1), self._weights[way])
            return self._ways[way].forward()

        return torch.add(*side_by_side(run, _WAYS, self._table.device))

    def backward(self, gradient: Tensor) -> tuple[Tensor, ...]:
        table, weights = torch.zeros_like(self._table), torch.empty_like(self._weights)
        side_by_side(
            lambda way: self._ways[way].backward(gradient, table.flatten(0, 1), weights[way]), _WAYS, table.device
        )
        return table, weights


class _OneWay:
    """It has one state for each distinct prefix: sources begin and end alike, and padding needs none."""

    def __init__(self, prefixes: Prefixes, learning: bool, table: Tensor, weights: Tensor) -> None:
        self._learning, self._table, self._weights = learning, table, weights
        self._loops = recurrence.loops_for(table.device)
        self._tokens, self._parents, self._places = (
            torch.as_tensor(one, device=table.device) for one in (prefixes.tokens, prefixes.parents, prefixes.places)
        )
        self._steps = list(pairwise(map(slice, [0, *prefixes.ends], prefixes.ends)))  # from each length to the next
        # A product's rows are rounded up, and run over into those of the next length.
        self._states = table.new_zeros(rounded_up(prefixes.ends[-1]) + len(self._places), len(weights))
        self._recalled = table.new_empty(len(self._states) if learning else 1, weights.size(1))
        self._recalled[0] = 0
        self._views = list(map(self._loops.view, (table, self._recalled, self._states, self._tokens, self._parents)))

    def forward(self) -> Tensor:
        table, recalled, states, tokens, parents = self._views
        packed = None if self._learning else PackedLinear(self._weights.T)
        for before, after in self._steps:
            rows, gates = _rounded(before), recalled[before]
            if before.start and packed:
                gates = self._loops.view(packed(self._states[rows]))
            elif before.start:
                torch.mm(self._states[rows], self._weights, out=self._recalled[rows])
            self._loops.step(table, gates, states[before], tokens[after], parents[after], states[after])
        return self._states.index_select(0, self._places.flatten()).unflatten(0, self._places.shape)

    def backward(self, gradient: Tensor, of_table: Tensor, of_weights: Tensor) -> None:
        """Adds to the table's gradient, and writes that of the weights."""
        table, recalled, states, tokens, parents = self._views
        of_states = torch.zeros_like(self._states).index_add_(0, self._places.flatten(), gradient.flatten(0, 1))
        of_inputs, transposed = self._table.new_empty(len(tokens), self._table.size(1)), self._weights.T
        wanted, written = map(self._loops.view, (of_states, of_inputs))
        inner = slice(0, self._steps[-1][1].start)  # all but the longest prefixes
        self._recalled[inner.stop :] = 0
        for before, after in reversed(self._steps):
            step = table, recalled[before], states[before], tokens[after], parents[after]
            self._loops.back(*step, wanted[after], written[after], wanted[before])
            if before.start:
                of_states[_rounded(before)].addmm_(self._recalled[_rounded(before)], transposed)
        of_table.index_add_(0, self._tokens[1:], of_inputs[1:])
        torch.mm(self._states[_rounded(inner)].T, self._recalled[_rounded(inner)], out=of_weights)


def _rounded(rows: slice) -> slice:
    return slice(rows.start, rows.start + rounded_up(rows.stop - rows.start))
