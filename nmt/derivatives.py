"""Computations whose derivative is written out, where autograd's own would take many nodes or needless copies."""

from collections.abc import Callable
from typing import Any, Protocol

import torch
from torch import Tensor


class Differentiable(Protocol):
    def forward(self) -> Tensor: ...

    def backward(self, gradient: Tensor) -> tuple[Tensor, ...]:
        """The gradient of each tensor that it was made from. It is called once, and may overwrite what it kept."""


def run(make: Callable[..., Differentiable], *tensors: Tensor) -> Tensor:
    """`make(learning, *tensors).forward()`, as one node for autograd. It computes in the types that it is given."""
    with torch.autocast(tensors[0].device.type, enabled=False):
        return _Node.apply(make, torch.is_grad_enabled(), *tensors)


class _Node(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, make: Callable[..., Differentiable], learning: bool, *tensors: Tensor) -> Tensor:
        ctx.computation = make(learning, *tensors)
        return ctx.computation.forward()

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        computation, ctx.computation = ctx.computation, None
        return None, None, *computation.backward(*gradients)
