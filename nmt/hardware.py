"""Which device and precision this machine is best used with."""

import os
from typing import Literal

import torch
from torch import Tensor

Precision = Literal["auto", "bf16", "fp32"]


def default_device() -> torch.device:
    told_to_use_cpu = os.environ.get("ACCELERATE_USE_CPU", "").lower() == "true"  # by `accelerate launch --cpu`
    if torch.cuda.is_available() and not told_to_use_cpu:
        return torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
    return torch.device("cpu")


def uses_bf16(precision: Precision, device: torch.device) -> bool:
    """Under `auto`, only where the hardware multiplies bf16 natively: emulating it is slower than fp32."""
    if precision != "auto":
        return precision == "bf16"
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


def autocast(precision: Precision, device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=uses_bf16(precision, device))


def computing_type(tensor: Tensor) -> Tensor:
    """The tensor in the type that autocast would multiply it in, converted once instead of at every step."""
    device = tensor.device.type
    return tensor.to(torch.get_autocast_dtype(device)) if torch.is_autocast_enabled(device) else tensor


def rounded_up(rows: int, bits: int = 4) -> int:
    """To so many leading bits. A CPU compiles and keeps a kernel for each shape, so products should have few shapes."""
    return rows + -rows % (1 << max(rows.bit_length() - bits, 0))
