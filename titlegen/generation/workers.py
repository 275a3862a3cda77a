"""Share batches between this machine's cores, or between the processes that `accelerate launch` started."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice

from data_prep.errors import UserError
from data_prep.records import Record
from titlegen.generation.batch import Batch, Result

Work = Callable[[list[Record]], list[Result]]

MOST_WORKERS = 16  # one process reads and writes for all, and cannot keep more of them busy

_work: Work  # in a worker


def usable_cores(most: int = MOST_WORKERS) -> int:
    """This process's share of the cores, unless TITLEGEN_THREADS gives a number."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    share = max(1, cores // int(os.environ.get("LOCAL_WORLD_SIZE", 1)))
    given = os.environ.get("TITLEGEN_THREADS") or str(min(share, most))
    if not given.isdecimal() or int(given) < 1:
        raise UserError(f"TITLEGEN_THREADS={given}: give a whole number from 1 up")
    return int(given)


def on_cores(work: Work, batches: Iterable[Batch], workers: int) -> Iterator[Batch]:
    """An input of one or two batches needs no workers."""
    remaining = iter(batches)
    if workers > 1 and not _uses_gpu():
        ahead = list(islice(remaining, 3))
        remaining = chain(ahead, remaining)
        if len(ahead) == 3:
            yield from _in_pool(work, remaining, workers)
    yield from (_done(work, batch) for batch in remaining)


def _done(work: Work, batch: Batch) -> Batch:
    batch.results = batch.results or work(batch.records)
    return batch


def _uses_gpu() -> bool:
    return "torch" in sys.modules and bool(sys.modules["torch"].cuda.is_initialized())


def _in_pool(work: Work, batches: Iterable[Batch], workers: int) -> Iterator[Batch]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Forked workers share the model's memory. Elsewhere forking is unsafe, so each loads the model again.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (work,))
    pending: deque[tuple[Batch, Future[list[Result]] | None]] = deque()

    def finish_oldest() -> Batch:
        batch, future = pending.popleft()
        batch.results = future.result() if future else batch.results
        return batch

    try:
        for batch in batches:
            pending.append((batch, None if batch.results else pool.submit(_run, batch.records)))
            if len(pending) > 2 * workers:
                yield finish_oldest()
        while pending:
            yield finish_oldest()
    except BrokenProcessPool:
        raise UserError("a worker was killed, perhaps for memory; run again with a lower TITLEGEN_THREADS") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Work) -> None:
    from threadpoolctl import threadpool_limits

    global _work
    _work = work
    gc.freeze()  # or the collector would write to all that a forked worker shares with its parent, and so copy it
    os.environ["TITLEGEN_THREADS"] = "1"
    threadpool_limits(1)
    if "torch" in sys.modules:
        sys.modules["torch"].set_num_threads(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends the run
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(records: list[Record]) -> list[Result]:
    return _work(records)


def was_launched() -> bool:
    return int(os.environ.get("WORLD_SIZE", 1)) > 1


def is_main_process() -> bool:
    return not was_launched() or os.environ.get("RANK", "0") == "0"


def on_processes(work: Work, batches: Iterable[Batch]) -> Iterator[Batch]:
    """Every process reads the whole input and does one batch of each round. The main one yields them all."""
    from accelerate.utils import gather_object

    from nmt.processes import own_accelerator

    with own_accelerator() as processes:
        rank, remaining = processes.process_index, iter(batches)
        while True:
            round_ = list(islice(remaining, processes.num_processes))
            views = gather_object([([batch.digest for batch in round_], [bool(batch.results) for batch in round_])])
            digests, done = views[0]  # only the main process knows what an earlier run finished
            if any(theirs != digests for theirs, _ in views):
                raise UserError("the processes read different records; give every machine the same file and options")
            if not round_:
                break
            is_mine = rank < len(round_) and not done[rank]
            results = gather_object([work(round_[rank].records) if is_mine else []])
            if processes.is_main_process:
                for batch, found in zip(round_, results, strict=False):
                    batch.results = batch.results or found
                    yield batch
        processes.state.destroy_process_group()
