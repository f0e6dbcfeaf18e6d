"""The terminal: results on stdout, progress and messages on stderr. Text is never markup."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from treille.core.progress import Progress

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True, soft_wrap=True)


class TerminalProgress(Progress):
    """A bar for each job under way, then a line with the time that it took."""

    def __init__(self) -> None:
        self._bars = bars.Progress(
            bars.SpinnerColumn(),
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.TimeElapsedColumn(),
            console=err,
            transient=True,
            disable=not err.is_terminal,
        )

    def announce(self, text: str) -> None:
        err.print(text)

    @contextmanager
    def task(self, activity: str) -> Iterator[Callable[[float], None]]:
        start = time.perf_counter()
        task = self._bars.add_task(activity, total=None)
        self._bars.start()
        try:
            yield lambda share_done: self._bars.update(task, completed=share_done, total=1)
        finally:
            self._bars.remove_task(task)
            if not self._bars.tasks and err.is_terminal:
                self._bars.stop()
        err.print(f"{time.perf_counter() - start:6.1f} s  {activity}", style="dim")
