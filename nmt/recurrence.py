"""GRU steps made of plain products, because `torch.nn.GRU` stays in fp32 under autocast on a CPU."""

from typing import Any

import torch
from torch import Tensor

Tape = list[tuple[Tensor, Tensor]]


def gru_step(input_gates: Tensor, hidden_gates: Tensor, hidden: Tensor) -> Tensor:
    """The next state. Both gates are [..., 3 * size], in `torch.nn.GRU`'s order: reset, update, candidate."""
    size = hidden.size(-1)
    input_switches, input_candidate = input_gates.split([2 * size, size], dim=-1)
    hidden_switches, hidden_candidate = hidden_gates.split([2 * size, size], dim=-1)
    reset, update = (input_switches + hidden_switches).sigmoid_().chunk(2, dim=-1)
    return torch.lerp(torch.addcmul(input_candidate, reset, hidden_candidate).tanh_(), hidden, update)


def computing_type(tensor: Tensor) -> Tensor:
    """The tensor in the type that autocast would multiply it in, converted once instead of at every step."""
    device = tensor.device.type
    return tensor.to(torch.get_autocast_dtype(device)) if torch.is_autocast_enabled(device) else tensor


class StepProduct:
    """`x @ matrix` at each step of a recurrence. The matrix gets its gradient from one large product at the end.

    Autograd would make and add up a matrix-sized gradient at every step, which costs more than the step itself.
    """

    def __init__(self, matrix: Tensor) -> None:
        matrix = computing_type(matrix)
        self._matrix = matrix.detach()
        self._tape: Tape = []
        learning = torch.is_grad_enabled() and matrix.requires_grad
        self._link = _Collect.apply(matrix, self._tape) if learning else None

    def __call__(self, x: Tensor) -> Tensor:
        return x @ self._matrix if self._link is None else _Record.apply(x, self._link, self._matrix, self._tape)


class _Record(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, link: Tensor, matrix: Tensor, tape: Tape) -> Tensor:
        ctx.save_for_backward(x, matrix)
        ctx.tape = tape
        return x @ matrix

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None, None]:
        x, matrix = ctx.saved_tensors
        ctx.tape.append((x.detach(), gradients[0]))
        return gradients[0] @ matrix.mT, None, None, None


class _Collect(torch.autograd.Function):
    """Its output is an input of every `_Record`, so autograd comes here after all of them."""

    @staticmethod
    def forward(ctx: Any, matrix: Tensor, tape: Tape) -> Tensor:
        ctx.tape, ctx.batched = tape, matrix.dim() == 3
        return matrix.new_empty(0)

    @staticmethod
    def backward(ctx: Any, *_: Tensor) -> tuple[Tensor, None]:
        inputs, gradients = (torch.cat(column, dim=-2) for column in zip(*ctx.tape, strict=True))
        ctx.tape.clear()
        if not ctx.batched:
            inputs, gradients = inputs.flatten(end_dim=-2), gradients.flatten(end_dim=-2)
        return inputs.mT @ gradients, None
