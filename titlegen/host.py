"""Keep what our dependencies hold for a whole process as the program that called us had it."""

import multiprocessing
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def host_state_kept() -> Iterator[None]:
    """New layers and dropout draw from torch's global generator, and a progress bar fixes how processes start."""
    start_method = multiprocessing.get_start_method(allow_none=True)
    with ExitStack() as stack:
        stack.callback(multiprocessing.set_start_method, start_method, force=True)
        if torch := sys.modules.get("torch"):
            stack.enter_context(torch.random.fork_rng(devices=[]))
        yield
