"""Run a function over many tasks in several processes, with the results in order.

Each worker has a pipe of its own. The standard library's pools share one, and wait for ever when a worker is stopped
in the middle of an answer.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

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


def _work(function: Callable[[Task], Result], pipe: Connection) -> None:
    """Answer each batch with its results, or with the error that stopped it."""
    _start_worker()
    with suppress(EOFError, OSError, MemoryError):  # the parent is gone, or will find the pipe closed and say so
        while True:
            batch = pipe.recv()
            answer: list[Result] | Exception
            try:
                answer = [function(task) for task in batch]
            except Exception as error:
                answer = error
            pipe.send(answer)


def _new_worker(function: Callable[[Task], Result], stack: ExitStack) -> Connection:
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    ours, theirs = multiprocessing.Pipe()
    process = context.Process(target=_work, args=(function, theirs), daemon=True)
    process.start()
    theirs.close()  # so that the worker's death ends a read
    for step in (ours.close, process.join, process.terminate):  # run in reverse
        stack.callback(step)
    return ours


def _answers(batches: list[Sequence[Task]], idle: list[Connection]) -> Iterator[Any]:
    """Each batch's answer, in order. Only a few are ahead at any time, so results do not pile up in memory."""
    ahead, sent, given = len(idle) * _BATCHES_AHEAD, 0, 0
    busy: dict[Any, int] = {}
    done: dict[int, Any] = {}
    try:
        while given < len(batches):
            if idle and sent < min(given + ahead, len(batches)):
                pipe = idle.pop()
                pipe.send(batches[sent])
                busy[pipe], sent = sent, sent + 1
            elif given in done:
                yield done.pop(given)
                given += 1
            else:
                ready: Any = wait(busy)[0]
                done[busy.pop(ready)] = ready.recv()
                idle.append(ready)
    except (EOFError, OSError) as error:
        raise WarsheetError("a worker process died, perhaps for lack of memory; try again with --jobs 1") from error


def run_all(
    function: Callable[[Task], Result], tasks: Sequence[Task], jobs: int, batch: int = _LARGEST_BATCH
) -> Iterator[Result]:
    if jobs <= 1 or len(tasks) <= 1:
        yield from map(function, tasks)
        return
    size = max(1, min(batch, len(tasks) // (jobs * _BATCHES_AHEAD * 2)))
    batches = [tasks[start : start + size] for start in range(0, len(tasks), size)]
    gc.freeze()  # spares forked workers from copying the pages that a collection would touch
    with ExitStack() as stack:
        pipes = [_new_worker(function, stack) for _ in range(min(jobs, len(tasks)))]
        for answer in _answers(batches, pipes):
            if isinstance(answer, Exception):
                raise answer
            yield from answer
