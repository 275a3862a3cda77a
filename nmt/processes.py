"""Accelerate joins the processes and places the networks. How a network learns is decided by our own settings."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
from accelerate import Accelerator
from accelerate.state import AcceleratorState, GradientState, PartialState
from accelerate.utils import patch_environment

from nmt.hardware import default_device

log = logging.getLogger("titlegen")

_WHOLE_NETWORKS = "each process holds the whole network"
# Each setting's name, the value that turns it off, and what holds instead. It arrives as ACCELERATE_<NAME>.
UNUSED_SETTINGS = {
    "mixed_precision": ("no", "training.precision decides"),
    "dynamo_backend": ("no", "the networks are not compiled"),
    "gradient_accumulation_steps": ("1", "training.batch_size sets the examples of a step"),
    "gradient_clipping": ("none", "training.max_gradient_norm decides"),
    "num_cpu_threads_per_process": ("", "TITLEGEN_THREADS decides"),
    "use_deepspeed": ("false", _WHOLE_NETWORKS),
    "use_fsdp": ("false", _WHOLE_NETWORKS),
    "use_megatron_lm": ("false", _WHOLE_NETWORKS),
    "use_parallelism_config": ("false", _WHOLE_NETWORKS),
}


@contextmanager
def own_accelerator() -> Iterator[Accelerator]:
    """Accelerate keeps one state for a whole process. Ours neither follows the calling program's nor outlives us."""
    states = [kind._shared_state for kind in (PartialState, AcceleratorState, GradientState)]
    theirs = list(map(dict, states))
    try:
        for state in states:
            state.clear()
        with patch_environment(**{f"accelerate_{name}": off for name, (off, _) in UNUSED_SETTINGS.items()}):
            # Without `cpu=True`, processes on a machine with no GPU would train unsynchronised copies.
            accelerator = Accelerator(cpu=default_device().type == "cpu")
        yield accelerator
    finally:
        for state, before in zip(states, theirs, strict=True):
            state.clear()
            state.update(before)


def name_unused_settings() -> None:
    options = _launcher_options()
    for name, (off, instead) in UNUSED_SETTINGS.items():
        value = os.environ.get(f"ACCELERATE_{name.upper()}", options.get(name, off)).lower()
        if value != off:
            log.warning(f"accelerate's {name}={value} is not used: {instead}")


def _launcher_options() -> dict[str, str]:
    """`accelerate launch` accepts some options that it passes on only to DeepSpeed, so only its command shows them."""
    launcher = psutil.Process().parent() if "ACCELERATE_MIXED_PRECISION" in os.environ else None
    command = " ".join(launcher.cmdline()) if launcher else ""
    return {name.replace("-", "_"): value for name, value in re.findall(r" --([\w-]+)[= ]([^\s-]\S*)", command)}
