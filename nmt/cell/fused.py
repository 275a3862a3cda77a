"""The cell's formulas in one pass over a CPU's tensors. Torch takes a pass for each operation."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np
import torch
from numba.extending import overload, register_jitable
from numpy.typing import NDArray
from torch import Tensor

from nmt.cell.formulas import activations, next_state, slopes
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


def _start_threads() -> int:
    """How many numba may use. Starting them tells OpenMP to use every core, which would also bind torch."""
    wanted, most = torch.get_num_threads(), numba.get_num_threads()
    torch.set_num_threads(wanted)
    return most


_MOST_THREADS = _start_threads()


def step(input_gates: Tensor, hidden_gates: Tensor, hidden: Tensor) -> Tensor:
    state = torch.empty_like(hidden)
    _run(_step, input_gates, hidden_gates, hidden, state)
    return state


def back(input_gates: Tensor, hidden_gates: Tensor, hidden: Tensor, gradient: Tensor) -> None:
    """Overwrites the gates with their gradients, and the next state's gradient with this one's."""
    _run(_back, input_gates, hidden_gates, hidden, gradient)


def _run(loop: Callable[..., None], *tensors: Tensor) -> None:
    numba.set_num_threads(min(torch.get_num_threads(), _MOST_THREADS))
    bits = torch.uint16 if tensors[0].dtype == torch.bfloat16 else torch.float32
    loop(*[one.view(bits).view(-1, one.size(-1)).numpy() for one in tensors])


@partial(compiled, parallel=True)
def _step(input_gates: Rows, hidden_gates: Rows, hidden: Rows, state: Rows) -> None:
    for row in numba.prange(len(hidden)):
        inputs, recalled = input_gates[row].reshape(3, -1), hidden_gates[row].reshape(3, -1)
        for unit in range(hidden.shape[1]):
            old = hidden[row, unit]
            state[row, unit] = _like(old, next_state(_gates(inputs, unit), _gates(recalled, unit), _read(old)))


@partial(compiled, parallel=True)
def _back(input_gates: Rows, hidden_gates: Rows, hidden: Rows, gradient: Rows) -> None:
    for row in numba.prange(len(hidden)):
        inputs, recalled = input_gates[row].reshape(3, -1), hidden_gates[row].reshape(3, -1)
        for unit in range(hidden.shape[1]):
            old, wanted = hidden[row, unit], _read(gradient[row, unit])
            of_inputs, of_recalled, kept = slopes(_gates(inputs, unit), _gates(recalled, unit), _read(old), wanted)
            _set_gates(inputs, unit, of_inputs)
            _set_gates(recalled, unit, of_recalled)
            gradient[row, unit] = _like(old, kept)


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
