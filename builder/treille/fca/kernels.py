"""How the inner loops are compiled and spread over the cores."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

import numba
from numba.core import event
from numba.extending import intrinsic

from treille.core.kernels import OPTIONS

Item = TypeVar("Item")
Result = TypeVar("Result")

Compiler = Callable[[Callable[..., Any]], Any]
# An inlined function is called only from kernels.
_INNER: dict[str, Any] = {**OPTIONS, "no_cpython_wrapper": True}
inlined: Compiler = numba.njit(forceinline=True, **_INNER)
# Without reference counts, a function can return a slice only if its code is pasted in its caller.
pasted: Compiler = numba.njit(inline="always", **OPTIONS)
# An instruction is a function that writes its own LLVM code.
instruction: Compiler = intrinsic


def thread_count() -> int:
    """The cores that this process may use, or NUMBA_NUM_THREADS."""
    return numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]


def in_threads(job: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    items = list(items)
    if min(len(items), thread_count()) < 2:
        return [job(item) for item in items]
    with ThreadPoolExecutor(thread_count()) as pool:
        return list(pool.map(job, items))


def streamed(job: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """The same, with only a few results made ahead of their use."""
    ahead: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(thread_count()) as pool:
        for item in items:
            ahead.append(pool.submit(job, item))
            if len(ahead) > 2 * thread_count():
                yield ahead.popleft().result()
        yield from (future.result() for future in ahead)


def in_batches(job: Callable[[slice], Result], total: int, size: int = 8192) -> list[Result]:
    """Run a job on consecutive slices of range(total); on one empty slice if that is empty."""
    starts = range(0, max(total, 1), size)
    return in_threads(job, (slice(start, min(start + size, total)) for start in starts))


@cache
def _announce_compilation() -> None:
    logging.getLogger("treille.fca").info(
        "Compiling the lattice engine for this machine. It takes a few seconds, once."
    )


class _CompilationListener(event.Listener):
    """Numba calls it only for code that it does not find in its cache."""

    def on_start(self, started: event.Event) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith("treille.fca"):
            _announce_compilation()

    def on_end(self, ended: event.Event) -> None:
        pass


event.register("numba:compile", _CompilationListener())
