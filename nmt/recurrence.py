"""GRU steps made of plain products, because `torch.nn.GRU` stays in fp32 under autocast on a CPU.

Their derivatives are written out. Autograd's own, made of a dozen nodes a step, take several times as long.
"""

from collections.abc import Iterable
from functools import cache
from types import ModuleType

import torch
from torch import Tensor

from nmt.cell import formulas
from nmt.products import StepProduct, linear


class Cell:
    """Gates are [..., 3 * size]. To learn on a CPU it takes compiled loops, which a search is spared loading."""

    def __init__(self, learning: bool) -> None:
        self._learning = learning
        self._steps: list[tuple[Tensor, Tensor, Tensor]] = []

    def __call__(self, input_gates: Tensor, hidden_gates: Tensor, hidden: Tensor) -> Tensor:
        """The next state."""
        if self._learning:
            self._steps.append((input_gates, hidden_gates, hidden))
            if _is_fused(hidden):
                return _fused().step(input_gates, hidden_gates, hidden)
        return formulas.next_state(input_gates.chunk(3, -1), hidden_gates.chunk(3, -1), hidden)

    def back(self, gradient: Tensor) -> tuple[Tensor, Tensor]:
        """Overwrites the last step's gates with their gradients, and returns them. `gradient` becomes its state's."""
        input_gates, hidden_gates, hidden = self._steps.pop()
        if _is_fused(hidden):
            _fused().back(input_gates, hidden_gates, hidden, gradient)
        else:
            *gates, kept = formulas.slopes(input_gates.chunk(3, -1), hidden_gates.chunk(3, -1), hidden, gradient)
            for slopes, target in zip(gates, (input_gates, hidden_gates), strict=True):
                torch.cat(slopes, -1, out=target)
            gradient.copy_(kept)
        return input_gates, hidden_gates


def _is_fused(tensor: Tensor) -> bool:
    return tensor.is_cpu


@cache
def _fused() -> ModuleType:
    from nmt.cell import fused

    return fused


def gru_cell(x: Tensor, hidden: Tensor, weights: Iterable[Tensor]) -> Tensor:
    """A step of a `torch.nn.GRU` or `GRUCell` that has these parameters."""
    input_weight, hidden_weight, input_bias, hidden_bias = weights
    gates = linear(x, input_weight, input_bias), linear(hidden, hidden_weight, hidden_bias)
    return Cell(learning=False)(*gates, hidden.to(gates[0].dtype))


class BothWays:
    """A `Differentiable`: a GRU in each direction over [batch, length] tokens, and the sums of their states.

    The table has each token's input gates, [tokens, 2, 3 * size]. Its last token is the padding, whose row is
    overwritten.
    """

    def __init__(self, tokens: Tensor, learning: bool, table: Tensor, weights: Tensor) -> None:
        self._rows, self._table = torch.stack([2 * tokens.T, 2 * tokens.T.flip(0) + 1], 1).flatten(), table
        self._gates = table.new_empty(tokens.size(1), 2, len(tokens), table.size(2))
        self._product = StepProduct(weights, learning)  # [2, size, 3 * size]
        self._cell = Cell(learning)

    def forward(self) -> Tensor:
        self._table[-1].chunk(3, -1)[1].fill_(torch.inf)  # with its update gate shut, padding keeps a state
        torch.index_select(self._table.flatten(0, 1), 0, self._rows, out=self._gates.flatten(0, 2))
        first, *later = self._gates
        states = [self._cell(first, torch.zeros_like(first), first.new_zeros(2, first.size(1), first.size(2) // 3))]
        for gates in later:
            states.append(self._cell(gates, self._product(states[-1]), states[-1]))
        sums = first.new_empty(first.size(1), len(states), states[0].size(2))
        for place, onward, backward in zip(sums.unbind(1), states, reversed(states), strict=True):
            torch.add(onward[0], backward[1], out=place)
        return sums

    def backward(self, gradient: Tensor) -> tuple[Tensor, ...]:
        steps = torch.stack([gradient.transpose(0, 1), gradient.transpose(0, 1).flip(0)], 1).unbind()
        for step in reversed(range(len(steps))):
            _, hidden_gates = self._cell.back(steps[step])
            if step:
                steps[step - 1].add_(self._product.back(hidden_gates, onto=steps[step]))
        table = torch.zeros_like(self._table)
        table.flatten(0, 1).index_add_(0, self._rows, self._gates.flatten(0, 2))
        return table, self._product.matrix_gradient()
