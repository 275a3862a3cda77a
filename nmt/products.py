"""Matrix products as a CPU does them quickest, and those that a recurrence repeats with one matrix."""

from functools import cached_property

import torch
from torch import Tensor, nn
from torch.nn import functional

from nmt import derivatives
from nmt.hardware import computing_type, rounded_up

FEWEST_MULTIPLICATIONS = 1 << 21  # for fewer, a call of oneDNN and its kernel's memory cost more than it saves


class PackedLinear:
    """`functional.linear` with fixed weights, and with no gradient.

    On a CPU, oneDNN lays the weights out once. Plain torch does that at every call.
    """

    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        weight = weight.detach()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(weight) if _has_kernels(weight) else weight
        self._bias = None if bias is None else bias.detach().to(weight.dtype)

    def __call__(self, x: Tensor) -> Tensor:
        return product(x, self._weight, self._bias)


def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """Where no gradient is wanted, oneDNN multiplies many rows: on AMD's CPUs that is twice as fast as MKL."""
    if torch.is_grad_enabled() or x.numel() * len(weight) < FEWEST_MULTIPLICATIONS or not _has_kernels(x):
        return functional.linear(x, weight, bias)
    rows = x.flatten(end_dim=-2)
    if spare := rounded_up(len(rows), bits=3) - len(rows):
        rows = torch.cat([rows, rows[:spare]])
    return product(rows, weight, bias)[: len(rows) - spare].view(*x.shape[:-1], -1)


def product(x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """`functional.linear` with no gradient. oneDNN adds the bias as it goes, where torch first fills the result."""
    if weight.is_mkldnn or _has_kernels(weight):
        return torch.ops.mkldnn._linear_pointwise.default(x, weight, bias, "none", [], "")
    return functional.linear(x, weight, bias)


class Affine:
    """`product`, as a `Differentiable`."""

    def __init__(self, _: bool, x: Tensor, weight: Tensor, bias: Tensor) -> None:
        self._x, self._weight, self._bias = x, weight, bias

    def forward(self) -> Tensor:
        return product(self._x, self._weight, self._bias)

    def backward(self, gradient: Tensor) -> tuple[Tensor, ...]:
        rows = gradient.flatten(end_dim=-2)
        return gradient @ self._weight, rows.T @ self._x.flatten(end_dim=-2), rows.sum(0)


class Wide(nn.Linear):
    """A layer with so many outputs that filling them with the bias would take a good part of its time."""

    def forward(self, x: Tensor) -> Tensor:
        return derivatives.run(Affine, *map(computing_type, (x, self.weight, self.bias)))


class Dense(nn.Linear):
    def forward(self, x: Tensor) -> Tensor:
        return linear(x, self.weight, self.bias)


def _has_kernels(tensor: Tensor) -> bool:
    if not (tensor.is_cpu and torch.backends.mkldnn.is_available()):
        return False
    return tensor.dtype == torch.float32 or (
        tensor.dtype == torch.bfloat16 and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    )


class StepProduct:
    """A linear layer with no bias at each step, and back through the steps in reverse.

    Its weights get their gradient from one large product at the end. Autograd would make and add up a gradient of
    their size at every step, which costs more than the step itself.
    """

    def __init__(self, weight: Tensor, learning: bool) -> None:
        self._weight, self._transposed, self._packed = weight, weight.T, None if learning else PackedLinear(weight)
        self._inputs: list[Tensor] = []
        self._gradients: list[Tensor] = []

    def __call__(self, x: Tensor) -> Tensor:
        if self._packed:
            return self._packed(x)
        self._inputs.append(x)
        return x.mm(self._transposed)

    def back(self, gradient: Tensor, onto: Tensor) -> Tensor:
        """Adds the gradient of the step's `x` onto a tensor."""
        self._gradients.append(gradient)
        return onto.addmm_(gradient, self._weight)

    @cached_property
    def gradients(self) -> Tensor:
        """After the last step back: those of the products, one step after another."""
        return torch.cat(self._gradients[::-1])

    def weight_gradient(self) -> Tensor:
        return self.gradients.T @ torch.cat(self._inputs)
