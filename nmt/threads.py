"""Two chains of small operations at once. Cores that share each operation wait for each other and swap its data."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

import torch

Task = TypeVar("Task")
Result = TypeVar("Result")


def side_by_side(work: Callable[[Task], Result], tasks: Sequence[Task], device: torch.device) -> list[Result]:
    """On a CPU, each task gets a thread, and an equal share of torch's.

    Only the main thread's tasks do. Any other caller would have to wait for those, or is one of them.
    """
    is_main = threading.current_thread() is threading.main_thread()
    if device.type != "cpu" or not is_main or not 1 < len(tasks) <= torch.get_num_threads():
        return list(map(work, tasks))
    share = torch.get_num_threads() // len(tasks)
    futures = [_thread(os.getpid(), number, share).submit(work, task) for number, task in enumerate(tasks)]
    return [future.result() for future in futures]


@cache
def _thread(_process: int, _number: int, share: int) -> ThreadPoolExecutor:
    """Torch keeps a number of threads for each thread. A new one takes the last that was set, at its first look."""
    thread, whole = ThreadPoolExecutor(1), torch.get_num_threads()
    thread.submit(torch.get_num_threads)
    thread.submit(torch.set_num_threads, share).result()
    torch.set_num_threads(whole)
    return thread
