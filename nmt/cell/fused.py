"""What `plain` does, in one pass over a CPU's tensors. Torch takes a pass for each operation."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numba.extending import overload, register_jitable
from numpy.typing import NDArray
from torch import Tensor

from nmt.cell.formulas import activations, next_state, slopes
from nmt.cell.plain import Loops
from nmt.compiling import ARITHMETIC, compiled

Rows = NDArray[Any]  # of fp32, or of bf16 as its bits

_INLINED: Any = ARITHMETIC | {"forceinline": True}
_HALF: Any = np.float32(0.5)
# The rational function that Eigen and XLA take for tanh, good to a few units of fp32's last place.
_LIMIT = np.float32(7.9053111)
_ABOVE = np.array(
    [-2.7607685e-16, 2.0001879e-13, -8.6046715e-11, 5.1222971e-8, 1.4857224e-5, 6.3726193e-4, 4.8935246e-3], np.float32
)
_BELOW = np.array([1.1982584e-6, 1.1853471e-4, 2.2684346e-3, 4.8935252e-3], np.float32)

for _formula in (activations, next_state, slopes):
    register_jitable(**_INLINED)(_formula)


def _array(tensor: Tensor) -> Rows:
    return (tensor.view(torch.uint16) if tensor.dtype == torch.bfloat16 else tensor).numpy()


@compiled
def _step(input_gates: Rows, hidden_gates: Rows, hidden: Rows, inputs: Rows, parents: Rows, out: Rows) -> None:
    for row in range(len(out)):
        own, recalled = input_gates[inputs[row]].reshape(3, -1), hidden_gates[parents[row]].reshape(3, -1)
        before = hidden[parents[row]]
        for unit in range(len(before)):
            old = before[unit]
            out[row, unit] = _like(old, next_state(_gates(own, unit), _gates(recalled, unit), _read(old)))


@compiled
def _back(
    input_gates: Rows,
    hidden_gates: Rows,
    hidden: Rows,
    inputs: Rows,
    parents: Rows,
    gradient: Rows,
    of_inputs: Rows,
    of_hidden: Rows,
) -> None:
    size = hidden.shape[1]
    sums = np.empty((4, size), np.float32)
    for parent in range(len(hidden)):
        recalled, sums[:] = hidden_gates[parent].reshape(3, -1), 0
        for row in range(np.searchsorted(parents, parent), np.searchsorted(parents, parent + 1)):
            own, of_own = input_gates[inputs[row]].reshape(3, -1), of_inputs[row].reshape(3, -1)
            for unit in range(size):
                old, wanted = _read(hidden[parent, unit]), _read(gradient[row, unit])
                of_gates, of_recalled, kept = slopes(_gates(own, unit), _gates(recalled, unit), old, wanted)
                _set_gates(of_own, unit, of_gates)
                sums[0, unit] += of_recalled[0]
                sums[1, unit] += of_recalled[1]
                sums[2, unit] += of_recalled[2]
                sums[3, unit] += kept
        for unit in range(size):
            _set_gates(recalled, unit, (sums[0, unit], sums[1, unit], sums[2, unit]))
            of_hidden[parent, unit] = _like(of_hidden[parent, unit], _read(of_hidden[parent, unit]) + sums[3, unit])


FUSED = Loops(_array, _step, _back)


@register_jitable(**_INLINED)
def _gates(gates: Rows, unit: int) -> Any:
    return _read(gates[0, unit]), _read(gates[1, unit]), _read(gates[2, unit])


@register_jitable(**_INLINED)
def _set_gates(gates: Rows, unit: int, values: Any) -> None:
    old = gates[0, unit]  # a loop here would keep the one around it from being vectorized
    gates[0, unit], gates[1, unit], gates[2, unit] = _like(old, values[0]), _like(old, values[1]), _like(old, values[2])


@register_jitable(**_INLINED)
def _read(stored: Any) -> Any:
    if isinstance(stored, np.float32):
        return stored
    return np.uint32(stored << 16).view(np.float32)


@register_jitable(**_INLINED)
def _like(stored: Any, value: Any) -> Any:
    if isinstance(stored, np.float32):
        return value
    bits = np.float32(value).view(np.uint32)
    return np.uint16(np.uint32(bits + 0x7FFF + (bits >> 16 & 1)) >> 16)  # to the nearest; of two, the even one


@overload(torch.tanh, jit_options=_INLINED, strict=False)
def _tanh(x: Any) -> Callable[..., Any]:
    def tanh(x: Any) -> Any:
        x = _LIMIT if x > _LIMIT else -_LIMIT if x < -_LIMIT else x
        square, above, below = x * x, np.float32(0), np.float32(0)
        for factor in _ABOVE:
            above = above * square + factor
        for factor in _BELOW:
            below = below * square + factor
        return x * above / below

    return tanh


@overload(torch.sigmoid, jit_options=_INLINED, strict=False)
def _sigmoid(x: Any) -> Callable[..., Any]:
    return lambda x: _HALF + _HALF * torch.tanh(_HALF * x)


@overload(torch.lerp, jit_options=_INLINED, strict=False)
def _lerp(start: Any, end: Any, weight: Any) -> Callable[..., Any]:
    return lambda start, end, weight: start + weight * (end - start)


@overload(torch.addcmul, jit_options=_INLINED, strict=False)
def _addcmul(start: Any, one: Any, other: Any) -> Callable[..., Any]:
    return lambda start, one, other: start + one * other
