"""Run a function over many tasks in several processes, with the results in order."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from warsheet.diagnostics import WarsheetError

Task = TypeVar("Task")
Result = TypeVar("Result")

# Neighbouring files share their tooltips, so a worker takes several at a time.
_LARGEST_BATCH = 8
_BATCHES_AHEAD = 4


def default_jobs() -> int:
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 8)


def _start_worker() -> None:
    """Ctrl-C is the parent's to handle, and a worker must not outlive a parent that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()

    def watch() -> None:
        if parent is not None:
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _run_batch(function: Callable[[Task], Result], batch: Sequence[Task]) -> list[Result]:
    return [function(task) for task in batch]


def run_all(
    function: Callable[[Task], Result], tasks: Sequence[Task], jobs: int, batch: int = _LARGEST_BATCH
) -> Iterator[Result]:
    """Only a few batches are ahead at any time, so results do not pile up in memory."""
    if jobs <= 1 or len(tasks) <= 1:
        yield from map(function, tasks)
        return
    size = max(1, min(batch, len(tasks) // (jobs * _BATCHES_AHEAD * 2)))
    gc.freeze()  # spares forked workers from copying the pages that a collection would touch
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(min(jobs, len(tasks)), context, _start_worker)
    pending: deque[Future[list[Result]]] = deque()
    try:
        for start in range(0, len(tasks), size):
            pending.append(pool.submit(_run_batch, function, tasks[start : start + size]))
            if len(pending) > jobs * _BATCHES_AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenProcessPool as error:
        raise WarsheetError("a worker process died, perhaps for lack of memory; try again with --jobs 1") from error
    finally:
        if pending:
            for worker in multiprocessing.active_children():
                worker.terminate()
        pool.shutdown(cancel_futures=True)
