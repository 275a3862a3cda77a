"""Matrix products with fixed weights, as a CPU does them quickest.

With AVX-512, oneDNN is up to twice as fast as torch's own product on AMD's CPUs. Torch offers it only through private
operators, which are all in this file. They are why `setup.cfg` bounds torch's version.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from nmt.hardware import rounded_up

FEWEST_MULTIPLICATIONS = 1 << 21  # for fewer, a call of oneDNN and its kernel's memory cost more than it saves
ONEDNN_PAYS = torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability() == "AVX512"


class PackedLinear:
    """`functional.linear` with no gradient, in the weights' type. oneDNN lays them out once, not at every call."""

    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        weight = weight.detach()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(weight) if _suits_onednn(weight) else weight
        self._bias = None if bias is None else bias.detach().to(weight.dtype)

    def __call__(self, x: Tensor) -> Tensor:
        return product(x.to(self._weight.dtype), self._weight, self._bias)


def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`functional.linear`. Where no gradient is wanted, oneDNN multiplies many rows."""
    if torch.is_grad_enabled() or x.numel() * len(weight) < FEWEST_MULTIPLICATIONS or not _suits_onednn(x):
        return functional.linear(x, weight, bias)
    rows = x.flatten(end_dim=-2)
    if spare := rounded_up(len(rows), bits=3) - len(rows):
        rows = torch.cat([rows, rows[:spare]])
    return product(rows, weight, bias)[: len(rows) - spare].view(*x.shape[:-1], -1)


def product(x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """`functional.linear` with no gradient. oneDNN adds the bias as it goes, where torch first fills the result."""
    if weight.is_mkldnn or _suits_onednn(weight):
        return torch.ops.mkldnn._linear_pointwise.default(x, weight, bias, "none", [], "")
    return functional.linear(x, weight, bias)


class Dense(nn.Linear):
    def forward(self, x: Tensor) -> Tensor:
        return linear(x, self.weight, self.bias)


def _suits_onednn(tensor: Tensor) -> bool:
    return ONEDNN_PAYS and tensor.is_cpu and tensor.dtype in (torch.float32, torch.bfloat16)
