"""Doing jobs side by side, each in a process, with their progress, messages and errors shown here.

A pool of futures would not do: it has no way back for progress, outlives a killed parent, and
restarts a process that has grown, which then spends seconds importing the libraries again.
"""

from __future__ import annotations

import logging
import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe, wait
from queue import SimpleQueue
from types import SimpleNamespace
from typing import Any, Generic, Self, TypeAlias, TypeVar

from treille.core.addresses import fit_threads
from treille.core.progress import Progress
from treille.errors import TreilleError

R = TypeVar("R")
Advance: TypeAlias = Callable[[float], None]
Job: TypeAlias = Callable[[Advance], R]  # it is told where to report the share that it has done

_KEPT_BYTES = 900 << 20  # the memory that a worker may keep for its next job
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")  # Arrow heeds it too
# glibc then gives large arrays back at once, which keeps a build 0.2 GB smaller.
_SMALL_HEAP = {"MALLOC_MMAP_THRESHOLD_": str(2 << 20), "MALLOC_TRIM_THRESHOLD_": str(32 << 20)}
_LOG = logging.getLogger("treille")


@dataclass
class _Task:
    name: str
    activity: str
    advance: Advance
    shown: ExitStack


class Crew(Generic[R]):
    """Up to `size` processes, started as they are needed and killed when the block ends."""

    def __init__(self, size: int, progress: Progress) -> None:
        self._size, self._progress = size, progress
        self._idle: list[Connection] = []
        self._busy: dict[Connection, _Task] = {}
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._cleanup.__exit__(*error)

    @property
    def full(self) -> bool:
        return len(self._busy) == self._size

    @property
    def started(self) -> bool:
        return bool(self._busy or self._idle)

    def start(self, name: str, activity: str, job: Job[R]) -> None:
        pipe = self._idle.pop() if self._idle else self._hire()
        shown = self._cleanup.enter_context(ExitStack())
        self._busy[pipe] = _Task(
            name, activity, shown.enter_context(self._progress.task(activity)), shown
        )
        pipe.send(job)

    def next_result(self) -> tuple[str, R]:
        """Wait for a job to end, and give its name too. Its error, if it fails, is raised here."""
        while True:
            ready: Any = wait(list(self._busy))
            pipe, task = ready[0], self._busy[ready[0]]
            try:
                kind, content = pipe.recv()
            except (EOFError, ConnectionError):
                raise TreilleError(
                    f"A worker process died, probably for want of memory ({task.activity}). Run "
                    "again with --workers 1: the stages already done are kept."
                ) from None
            match kind:
                case "progress":
                    task.advance(content)
                case "message":
                    logging.getLogger(content.name).log(content.levelno, content.getMessage())
                case "error":
                    raise content
                case "result":
                    self._busy.pop(pipe).shown.close()
                    self._idle.append(pipe)
                    return task.name, content

    def _hire(self) -> Connection:
        # Unlike multiprocessing, loky does not run the user's script again in each worker.
        from joblib.externals.loky.backend import get_context
        from joblib.externals.loky.backend.utils import kill_process_tree

        ours, theirs = Pipe()
        self._cleanup.enter_context(ours)
        with theirs:
            env = _ONE_THREAD | _SMALL_HEAP
            process = get_context("loky").Process(target=_work, args=(theirs,), env=env)
            process.start()
        self._cleanup.callback(kill_process_tree, process)
        return ours


def _work(pipe: Connection) -> None:
    """A worker's life."""
    from logging.handlers import QueueHandler

    import psutil

    from treille.core.memory import release_memory, share_one_heap

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and kills us
    fit_threads()
    share_one_heap()
    jobs: SimpleQueue[Job[object]] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, jobs), daemon=True).start()
    turn = threading.Lock()

    def send(kind: str, content: object) -> None:
        with turn:
            pipe.send((kind, content))

    _LOG.addHandler(QueueHandler(SimpleNamespace(put_nowait=lambda said: send("message", said))))
    _LOG.setLevel(logging.INFO)
    while True:
        try:
            send("result", jobs.get()(lambda share_done: send("progress", share_done)))
        except Exception as error:
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
            send("error", error)
        if psutil.Process().memory_info().rss > _KEPT_BYTES:
            release_memory()


def _listen(pipe: Connection, jobs: SimpleQueue[Job[object]]) -> None:
    """The pipe closes if the parent is killed, and the worker then stops even in mid-job."""
    try:
        while True:
            jobs.put(pipe.recv())
    finally:
        os._exit(1)
