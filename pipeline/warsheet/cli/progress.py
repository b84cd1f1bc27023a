"""A bar on a terminal, and nothing in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN = 0.05


@contextmanager
def progress() -> Iterator[Callable[[str, int, int | None], None]]:
    """Gives a function that is told the step, how much of it is done, and its size if that is known."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich import console, markup
    from rich import progress as bars

    # No refreshing thread: workers are forked while the bar is up.
    with bars.Progress(console=console.Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task, shown, drawn = bar.add_task("", visible=False), "", 0.0

        def advance(step: str, done: int, total: int | None) -> None:
            nonlocal task, shown, drawn
            if step != shown:  # a task of its own, with its own estimate of the time left
                bar.remove_task(task)
                task, shown, drawn = bar.add_task(markup.escape(step), total=total), step, 0.0
            if time.monotonic() - drawn > _SECONDS_BETWEEN:
                bar.update(task, completed=done, refresh=True)
                drawn = time.monotonic()

        yield advance
