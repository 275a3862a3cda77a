"""Settings of the whole process that make it faster. Only a program that owns its process may apply them."""

import atexit
import gc
import os
import sys

# Torch reads these once, when it loads.
ENVIRONMENT = {
    # With OpenMP's default, threads spin so long for each other that training slows several times over as soon as
    # another program wants a core.
    "GOMP_SPINCOUNT": "10000",
    "THP_MEM_ALLOC_ENABLE": "1",  # huge pages for large tensors, which are far quicker to map
}


def tune_process() -> None:
    """Call it before torch is imported."""
    for name, value in ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    gc.set_threshold(500_000)  # batches hold many small objects and few cycles; collecting often is wasted
    atexit.register(gc.freeze)  # or the collector would go over all of torch once more, for half a second


def tune_for_networks() -> None:
    import ctypes
    import platform

    import torch

    from titlegen.generation.workers import usable_cores

    torch.set_num_threads(usable_cores(most=sys.maxsize))  # launchers leave each process one thread
    if platform.libc_ver()[0] == "glibc":
        # It hands large freed blocks back to the system, so every step would page its tensors in anew.
        trim_threshold, mmap_max = -1, -4  # from malloc.h
        libc = ctypes.CDLL(None)
        libc.mallopt(trim_threshold, 1 << 30)
        libc.mallopt(mmap_max, 0)
