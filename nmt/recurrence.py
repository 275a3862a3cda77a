"""GRU steps made of plain products, because `torch.nn.GRU` stays in fp32 under autocast on a CPU.

Their derivatives are written out. Autograd's own, made of a dozen nodes a step, take several times as long.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

from nmt.cell.formulas import next_state
from nmt.cell.plain import PLAIN, Loops
from nmt.products import linear


def loops_for(device: torch.device) -> Loops:
    if device.type != "cpu":
        return PLAIN
    from nmt.cell.fused import FUSED

    return FUSED


class Cell:
    """For states that each have one successor. Gates are [rows, 3 * size]."""

    def __init__(self, learning: bool, device: torch.device) -> None:
        self._learning, self._loops = learning, loops_for(device)
        self._steps: list[tuple[Tensor, Tensor, list[Any]]] = []

    def __call__(self, input_gates: Tensor, hidden_gates: Tensor, hidden: Tensor) -> Tensor:
        """The next state."""
        view, state = self._loops.view, torch.empty_like(hidden)
        rows = view(torch.arange(state.size(0), device=state.device))
        step = [view(input_gates), view(hidden_gates), view(hidden), rows, rows]
        self._loops.step(*step, view(state))
        if self._learning:
            self._steps.append((input_gates, hidden_gates, step))
        return state

    def back(self, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The gradients of the last step's arguments."""
        input_gates, hidden_gates, step = self._steps.pop()
        of_inputs, of_hidden = torch.empty_like(input_gates), torch.zeros_like(gradient)
        self._loops.back(*step, *map(self._loops.view, (gradient, of_inputs, of_hidden)))
        return of_inputs, hidden_gates, of_hidden


def gru_cell(x: Tensor, hidden: Tensor, weights: Iterable[Tensor]) -> Tensor:
    """A step of a `torch.nn.GRU` or `GRUCell` that has these parameters, with autograd's derivative."""
    input_weight, hidden_weight, input_bias, hidden_bias = weights
    inputs, recalled = linear(x, input_weight, input_bias), linear(hidden, hidden_weight, hidden_bias)
    return next_state(inputs.chunk(3, -1), recalled.chunk(3, -1), hidden.to(inputs.dtype))
