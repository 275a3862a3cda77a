"""GRU steps made of plain products, because `torch.nn.GRU` stays in fp32 under autocast on a CPU.

Each step has its derivative beside it. Autograd's own, made of a dozen nodes a step, takes several times as long.
"""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

import torch
from torch import Tensor

from nmt.products import StepProduct, linear


class Recurrence(Protocol):
    def forward(self) -> Tensor: ...

    def backward(self, gradient: Tensor) -> tuple[Tensor, ...]:
        """The gradient of each tensor that the recurrence was made from."""


def run(make: Callable[..., Recurrence], *tensors: Tensor) -> Tensor:
    """`make(learning, *tensors).forward()`, as one node for autograd. It computes in the types that it is given."""
    with torch.autocast(tensors[0].device.type, enabled=False):
        return _Node.apply(make, torch.is_grad_enabled(), *tensors)


class _Node(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, make: Callable[..., Recurrence], learning: bool, *tensors: Tensor) -> Tensor:
        ctx.recurrence = make(learning, *tensors)
        return ctx.recurrence.forward()

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        recurrence, ctx.recurrence = ctx.recurrence, None
        return None, None, *recurrence.backward(*gradients)


class Cell:
    """Gates are [..., 3 * size], in `torch.nn.GRU`'s order: reset, update, candidate."""

    def __init__(self, learning: bool) -> None:
        self._learning = learning
        self._steps: list[tuple[Tensor, ...]] = []

    def __call__(self, input_gates: Tensor, hidden_gates: Tensor, hidden: Tensor) -> Tensor:
        """The next state."""
        size = hidden.size(-1)
        input_switches, input_candidate = input_gates.split_with_sizes([2 * size, size], -1)
        hidden_switches, recalled = hidden_gates.split_with_sizes([2 * size, size], -1)
        switches = (input_switches + hidden_switches).sigmoid_()
        reset, update = switches.chunk(2, -1)
        candidate = torch.addcmul(input_candidate, reset, recalled).tanh_()
        if self._learning:
            self._steps.append((switches, reset, update, recalled, candidate, hidden))
        return torch.lerp(candidate, hidden, update)

    def back(self, gradient: Tensor, input_gates: Tensor) -> tuple[Tensor, Tensor]:
        """Fills `input_gates` with their gradient. Returns the hidden gates', and the state's apart from them."""
        switches, reset, update, recalled, candidate, hidden = self._steps.pop()
        hidden_gates = torch.empty_like(input_gates)
        of_reset, of_update, of_recalled = hidden_gates.chunk(3, -1)
        of_switches, of_candidate = input_gates.split_with_sizes([switches.size(-1), hidden.size(-1)], -1)
        renewed = torch.addcmul(gradient, gradient, update, value=-1)
        torch.ops.aten.tanh_backward.grad_input(renewed, candidate, grad_input=of_candidate)
        torch.mul(of_candidate, recalled, out=of_reset)
        torch.mul(gradient, hidden - candidate, out=of_update)
        torch.mul(of_candidate, reset, out=of_recalled)
        shared = hidden_gates[..., : switches.size(-1)]
        shared.copy_(torch.ops.aten.sigmoid_backward.grad_input(shared, switches, grad_input=of_switches))
        return hidden_gates, gradient * update


def gru_cell(x: Tensor, hidden: Tensor, weights: Iterable[Tensor]) -> Tensor:
    """A step of a `torch.nn.GRU` or `GRUCell` that has these parameters."""
    input_weight, hidden_weight, input_bias, hidden_bias = weights
    gates = linear(x, input_weight, input_bias), linear(hidden, hidden_weight, hidden_bias)
    return Cell(learning=False)(*gates, hidden.to(gates[0].dtype))


class Scan:
    """Several GRUs side by side, from zero states: [steps, GRUs, batch, 3 * size] gates give their states."""

    def __init__(self, learning: bool, input_gates: Tensor, weights: Tensor) -> None:
        self._input_gates = input_gates
        self._product = StepProduct(weights, learning)  # [GRUs, size, 3 * size]
        self._cell = Cell(learning)

    def forward(self) -> Tensor:
        first, *later = self._input_gates
        zeros = torch.zeros_like(first)
        states = [self._cell(first, zeros, zeros.chunk(3, -1)[0])]
        for gates in later:
            recalled = self._product(states[-1])
            states.append(self._cell(gates, recalled, states[-1]))
        return torch.stack(states)

    def backward(self, gradient: Tensor) -> tuple[Tensor, ...]:
        input_gates, carried = torch.empty_like(self._input_gates), gradient[-1]
        for step in reversed(range(len(gradient))):
            hidden_gates, carried = self._cell.back(carried, input_gates[step])
            if step:
                carried += gradient[step - 1]
                carried += self._product.back(hidden_gates)
        return input_gates, self._product.matrix_gradient()
