"""A bar of progress in a notebook. rich's own way there needs ipywidgets, in the kernel and the browser."""

import time
from collections.abc import Callable, Iterator

from rich.progress import Progress, TaskID

_SECONDS = 0.2  # between drawings


def in_cell(bar: Progress, task: TaskID) -> Iterator[Callable[[int], None]]:
    """Give a function that advances the bar, which is one output of the cell, redrawn in place."""
    from IPython.display import DisplayHandle

    output, due = DisplayHandle(), 0.0

    def advance(count: int) -> None:
        nonlocal due
        bar.start_task(task)
        bar.advance(task, count)
        if (now := time.monotonic()) >= due:
            (output.update if due else output.display)(bar)
            due = now + _SECONDS

    try:
        yield advance
    finally:
        if due:
            output.update(bar)
