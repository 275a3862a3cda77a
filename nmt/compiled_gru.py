"""`recurrence.gru_step` and its derivative for a CPU, each in one pass. Torch takes a pass for each operation.

numba compiles the loops at their first use. They check no index, and read bf16 as its bits.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
import torch
from numba.extending import register_jitable
from numpy.typing import NDArray
from torch import Tensor

Rows = NDArray[Any]

# A division by zero is not checked for, and a multiplication may be fused with an addition.
_ARITHMETIC: dict[str, Any] = {"error_model": "numpy", "fastmath": {"contract"}}
_inlined: Any = register_jitable(forceinline=True, **_ARITHMETIC)
_HALF: Any = np.float32(0.5)
# The rational function that Eigen and XLA take for tanh, good to a few units of fp32's last place.
_LIMIT = np.float32(7.9053111)
_ABOVE = np.array(
    [-2.7607685e-16, 2.0001879e-13, -8.6046715e-11, 5.1222971e-8, 1.4857224e-5, 6.3726193e-4, 4.8935246e-3], np.float32
)
_BELOW = np.array([1.1982584e-6, 1.1853471e-4, 2.2684346e-3, 4.8935252e-3], np.float32)


class GruStep(torch.autograd.Function):
    """Each row of `inputs` goes on from the row of `recalled` and `hidden` that `parents` names."""

    @staticmethod
    def forward(ctx: Any, inputs: Tensor, recalled: Tensor, hidden: Tensor, parents: Tensor) -> Tensor:
        ctx.save_for_backward(inputs, recalled, hidden, parents)
        state = hidden.new_empty(len(inputs), hidden.size(1))
        _forward(*map(_array, (inputs, recalled, hidden, parents, state)))
        return state

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        inputs, recalled, hidden, _ = given = ctx.saved_tensors
        results = inputs.new_empty(inputs.shape), recalled.new_zeros(recalled.shape), hidden.new_zeros(hidden.shape)
        _backward(*map(_array, (*given, *gradients, *results)))
        return *results, None


def _array(tensor: Tensor) -> Rows:
    tensor = tensor.detach().contiguous()
    return (tensor.view(torch.uint16) if tensor.dtype == torch.bfloat16 else tensor).numpy()


def _compiled(function: Callable[..., None]) -> Callable[..., None]:
    try:
        return numba.njit(function, nogil=True, cache=True, **_ARITHMETIC)
    except RuntimeError:  # no folder can be written
        return numba.njit(function, nogil=True, **_ARITHMETIC)


@_compiled
def _forward(inputs: Rows, recalled: Rows, hidden: Rows, parents: Rows, state: Rows) -> None:
    for row, parent in enumerate(parents):
        own, old, before = inputs[row].reshape(3, -1), recalled[parent].reshape(3, -1), hidden[parent]
        for unit in range(len(before)):
            _, update, candidate = _activations(own, old, unit)
            state[row, unit] = _like(before[unit], candidate + update * (_read(before[unit]) - candidate))


@_compiled
def _backward(
    inputs: Rows,
    recalled: Rows,
    hidden: Rows,
    parents: Rows,
    gradient: Rows,
    of_inputs: Rows,
    of_recalled: Rows,
    of_hidden: Rows,
) -> None:
    size = hidden.shape[1]
    found = np.empty((5, size), np.float32)  # a loop that wrote to all three results would not be vectorized
    for row, parent in enumerate(parents):
        own, old = inputs[row].reshape(3, -1), recalled[parent].reshape(3, -1)
        for unit in range(size):
            reset, update, candidate = _activations(own, old, unit)
            kept = _read(gradient[row, unit]) * update
            renewed = _read(gradient[row, unit]) - kept
            of_candidate = renewed - renewed * candidate * candidate
            found[0, unit] = (of_candidate - of_candidate * reset) * reset * _read(old[2, unit])
            found[1, unit] = renewed * update * (_read(hidden[parent, unit]) - candidate)
            found[2, unit], found[3, unit], found[4, unit] = of_candidate, of_candidate * reset, kept
        for unit, value in enumerate(found[:3].ravel()):
            of_inputs[row, unit] = _like(inputs[row, unit], value)
        _add(of_recalled[parent, : 2 * size], found[:2].ravel())
        _add(of_recalled[parent, 2 * size :], found[3])
        _add(of_hidden[parent], found[4])


@_inlined
def _add(sums: Rows, values: Rows) -> None:
    for unit in range(len(sums)):
        sums[unit] = _like(sums[unit], _read(sums[unit]) + values[unit])


@_inlined
def _activations(own: Rows, old: Rows, unit: int) -> Any:
    reset = _HALF + _HALF * _tanh(_HALF * (_read(own[0, unit]) + _read(old[0, unit])))
    update = _HALF + _HALF * _tanh(_HALF * (_read(own[1, unit]) + _read(old[1, unit])))
    return reset, update, _tanh(_read(own[2, unit]) + reset * _read(old[2, unit]))


@_inlined
def _tanh(x: Any) -> Any:
    x = _LIMIT if x > _LIMIT else -_LIMIT if x < -_LIMIT else x
    square, above, below = x * x, np.float32(0), np.float32(0)
    for factor in _ABOVE:
        above = above * square + factor
    for factor in _BELOW:
        below = below * square + factor
    return x * above / below


@_inlined
def _read(stored: Any) -> Any:
    if isinstance(stored, np.float32):
        return stored
    return np.uint32(stored << 16).view(np.float32)


@_inlined
def _like(stored: Any, value: Any) -> Any:
    if isinstance(stored, np.float32):
        return value
    bits = np.float32(value).view(np.uint32)
    return np.uint16(np.uint32(bits + 0x7FFF + (bits >> 16 & 1)) >> 16)  # to the nearest; of two, the even one
