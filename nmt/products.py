"""Matrix products that are repeated with one matrix, at each step of a recurrence or for each batch."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from nmt.hardware import rounded_up

FEWEST_ROWS = 32  # for fewer, a call of oneDNN costs more than it saves


class PackedLinear:
    """`functional.linear` with fixed weights, and with no gradient.

    On a CPU, oneDNN lays the weights out once. Plain torch does that at every call.
    """

    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        self._is_packed = _has_kernels(weight)
        weight = weight.detach()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(weight) if self._is_packed else weight
        self._bias = None if bias is None else bias.detach().to(weight.dtype)

    def __call__(self, x: Tensor) -> Tensor:
        if self._is_packed:
            return torch.ops.mkldnn._linear_pointwise.default(x, self._weight, self._bias, "none", [], "")
        return functional.linear(x, self._weight, self._bias)


def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """Where no gradient is wanted, oneDNN multiplies many rows: on AMD's CPUs that is twice as fast as MKL."""
    if torch.is_grad_enabled() or x.numel() < FEWEST_ROWS * weight.size(1) or not _has_kernels(x):
        return functional.linear(x, weight, bias)
    rows = x.flatten(end_dim=-2)
    if spare := rounded_up(len(rows), bits=3) - len(rows):
        rows = torch.cat([rows, rows[:spare]])
    product = torch.ops.mkldnn._linear_pointwise.default(rows, weight, bias, "none", [], "")
    return product[: len(rows) - spare].view(*x.shape[:-1], -1)


class Dense(nn.Linear):
    def forward(self, x: Tensor) -> Tensor:
        return linear(x, self.weight, self.bias)


def _has_kernels(tensor: Tensor) -> bool:
    if not (tensor.is_cpu and torch.backends.mkldnn.is_available()):
        return False
    return tensor.dtype == torch.float32 or bool(torch.ops.mkldnn._is_mkldnn_bf16_supported())


class StepProduct:
    """`x @ matrix` at each step, and back through the steps in reverse. Both may be stacks of matrices.

    The matrix gets its gradient from one large product at the end. Autograd would make and add up a matrix-sized
    gradient at every step, which costs more than the step itself.
    """

    def __init__(self, matrix: Tensor, learning: bool) -> None:
        self._matrix, self._learning = matrix, learning
        self._packed = None if learning or matrix.dim() > 2 else PackedLinear(matrix.T)
        self._inputs: list[Tensor] = []
        self._gradients: list[Tensor] = []

    def __call__(self, x: Tensor) -> Tensor:
        if self._learning:
            self._inputs.append(x)
        return self._packed(x) if self._packed else x @ self._matrix

    def back(self, gradient: Tensor) -> Tensor:
        self._gradients.append(gradient)
        return gradient @ self._matrix.mT

    def matrix_gradient(self) -> Tensor:
        """Laid out as the matrix is, which spares autograd a transposing copy."""
        if not self._inputs:
            return torch.zeros_like(self._matrix)
        inputs, gradients = torch.cat(self._inputs, -2), torch.cat(self._gradients[::-1], -2)
        return inputs.mT @ gradients if self._matrix.is_contiguous() else (gradients.mT @ inputs).mT
