"""Which device, precision and number of threads this machine is best used with."""

import ctypes
import os
import platform
from typing import Literal

import torch
from torch import Tensor

Precision = Literal["auto", "bf16", "fp32"]


def default_device() -> torch.device:
    if torch.cuda.is_available():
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


def use_all_cores() -> None:
    """Launchers leave each process one thread. Share the cores instead, unless TITLEGEN_THREADS gives a number."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    share = max(1, cores // int(os.environ.get("LOCAL_WORLD_SIZE", 1)))
    torch.set_num_threads(int(os.environ.get("TITLEGEN_THREADS", share)))


def reuse_freed_memory() -> None:
    """glibc hands large freed blocks back to the system, so every step would page its tensors in anew."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_max = -1, -4  # from malloc.h
        libc = ctypes.CDLL(None)
        libc.mallopt(trim_threshold, 1 << 30)
        libc.mallopt(mmap_max, 0)


def rounded_up(rows: int, bits: int = 4) -> int:
    """To so many leading bits. A CPU compiles and keeps a kernel for each shape, so products should have few shapes."""
    return rows + -rows % (1 << max(rows.bit_length() - bits, 0))
