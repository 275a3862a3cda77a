"""Recurrent cells made of plain products, because torch's own stay in fp32 under autocast on a CPU."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import torch
from torch import Tensor

from nmt.products import linear

State = tuple[Tensor, ...]  # each [rows, size]; the first is the cell's output


class Cell(NamedTuple):
    gates: int
    states: int
    # From the gates' share of the input and of the last output, each [rows, gates * size], and the last state.
    step: Callable[[Tensor, Tensor, State], State]


def gru_step(inputs: Tensor, recalled: Tensor, state: State) -> State:
    """The gates are in `torch.nn.GRU`'s order."""
    sizes = [2 * state[0].size(-1), state[0].size(-1)]
    (own_gates, own_candidate), (old_gates, old_candidate) = inputs.split(sizes, -1), recalled.split(sizes, -1)
    reset, update = (own_gates + old_gates).sigmoid_().chunk(2, -1)
    return (torch.lerp(own_candidate.addcmul(reset, old_candidate).tanh_(), state[0], update),)


def lstm_step(inputs: Tensor, recalled: Tensor, state: State) -> State:
    """The gates are in `torch.nn.LSTM`'s order."""
    admit, keep, candidate, show = (inputs + recalled).chunk(4, -1)
    memory = keep.sigmoid() * state[1] + admit.sigmoid() * candidate.tanh()
    return show.sigmoid() * memory.tanh(), memory


CELLS = {"gru": Cell(3, 1, gru_step), "lstm": Cell(4, 2, lstm_step)}


def gru_cell(x: Tensor, hidden: Tensor, weights: Iterable[Tensor]) -> Tensor:
    """A step of a `torch.nn.GRU` or `GRUCell` that has these parameters."""
    input_weight, hidden_weight, input_bias, hidden_bias = weights
    inputs, recalled = linear(x, input_weight, input_bias), linear(hidden, hidden_weight, hidden_bias)
    return gru_step(inputs, recalled, (hidden.to(inputs.dtype),))[0]
