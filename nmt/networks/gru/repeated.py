"""A product that a recurrence repeats with one matrix.

Autograd would make a gradient of the matrix's size at every step, and add them up. Here the steps only note their
inputs and gradients, and the matrix gets its own from one large product at the end.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor

from nmt.hardware import computing_type, rounded_up
from nmt.products import PackedLinear

Product = Callable[[Tensor], Tensor]
Notes = list[tuple[Tensor, Tensor]]


def repeated_linear(weight: Tensor) -> Product:
    """`functional.linear`, without a bias."""
    weight = computing_type(weight)
    return repeated_product(weight.T) if torch.is_grad_enabled() else PackedLinear(weight)


def repeated_product(matrix: Tensor) -> Product:
    """`x @ matrix`, in the matrix's type. It may be a batch of matrices."""
    notes: Notes = []
    return partial(_Step.apply, _Matrix.apply(matrix, notes), notes)


class _Step(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, matrix: Tensor, notes: Notes, x: Tensor) -> Tensor:
        ctx.save_for_backward(matrix, x)
        ctx.notes = notes
        return x @ matrix

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        matrix, x = ctx.saved_tensors
        ctx.notes.append((x.detach(), gradients[0]))
        return None, None, gradients[0] @ matrix.mT


class _Matrix(torch.autograd.Function):
    """Every step depends on this node, so autograd reaches it after the last of them."""

    @staticmethod
    def forward(ctx: Any, matrix: Tensor, notes: Notes) -> Tensor:
        ctx.set_materialize_grads(False)
        ctx.notes, ctx.is_transposed = notes, matrix.mT.is_contiguous()
        return matrix.view_as(matrix)

    @staticmethod
    def backward(ctx: Any, *_: Tensor) -> tuple[Tensor | None, ...]:
        inputs, gradients = map(_joined, zip(*ctx.notes, strict=True))
        return (gradients.mT @ inputs).mT if ctx.is_transposed else inputs.mT @ gradients, None


def _joined(steps: tuple[Tensor, ...]) -> Tensor:
    """With rows of zeros, to round their number up."""
    rows, (*batch, _, size) = sum(step.size(-2) for step in steps), steps[0].shape
    return torch.cat([*steps, steps[0].new_zeros(*batch, rounded_up(rows) - rows, size)], dim=-2)
