"""The cell for rows of states, in torch. A state may have several successors, and a row of gates several uses.

For each new state, `inputs` has its row of the input gates, and `parents`, in order, that of the earlier states.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor

from nmt.cell.formulas import Gates, next_state, slopes


class Loops(NamedTuple):
    view: Callable[[Tensor], Any]  # a tensor as the other two take it
    step: Callable[..., None]
    back: Callable[..., None]


def _step(
    input_gates: Tensor, hidden_gates: Tensor, hidden: Tensor, inputs: Tensor, parents: Tensor, out: Tensor
) -> None:
    out.copy_(next_state(*_rows(input_gates, hidden_gates, hidden, inputs, parents)))


def _back(
    input_gates: Tensor,
    hidden_gates: Tensor,
    hidden: Tensor,
    inputs: Tensor,
    parents: Tensor,
    gradient: Tensor,
    of_inputs: Tensor,
    of_hidden: Tensor,
) -> None:
    """From the new states' gradient. Writes that of each one's input gates, overwrites the hidden gates with theirs,
    and adds to that of the earlier states."""
    own, recalled, kept = slopes(*_rows(input_gates, hidden_gates, hidden, inputs, parents), gradient)
    torch.cat(own, 1, out=of_inputs)
    hidden_gates.zero_().index_put_((parents,), torch.cat(recalled, 1), accumulate=True)
    of_hidden.index_put_((parents,), kept, accumulate=True)


def _rows(
    input_gates: Tensor, hidden_gates: Tensor, hidden: Tensor, inputs: Tensor, parents: Tensor
) -> tuple[Gates, Gates, Tensor]:
    return input_gates[inputs].chunk(3, 1), hidden_gates[parents].chunk(3, 1), hidden[parents]


PLAIN = Loops(Tensor.detach, _step, _back)
