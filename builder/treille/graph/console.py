"""Running untrusted queries in a process apart, which is killed if one oversteps.

Starting the process takes most of a small query's time, so one that is still sound is used again.
"""

import faulthandler
import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import BoundedSemaphore, Event, Lock, Thread

import msgspec

from treille.errors import TreilleError
from treille.graph.guard import checked, require_values
from treille.graph.rows import QueryError, Rows, Store

_MEGABYTE = 1 << 20
_TURNS = BoundedSemaphore(2)  # so that many callers cannot multiply the limit on memory
_WATCH = 0.02  # seconds between two looks at a running query
_WORN = 0.25  # of the limit on memory: a process that holds more would cramp the next query
_STOPPED = "The query was stopped."


class Limits(msgspec.Struct, frozen=True):
    seconds: float = 10
    megabytes: int = 1024
    rows: int = 10_000
    answer_megabytes: int = 16


class _Job(msgspec.Struct):
    store: str  # a file, or the URI of a server
    remote: bool
    cypher: str
    limits: Limits


class _Outcome(msgspec.Struct):
    rows: Rows | None = None
    error: str = ""
    store_failed: bool = False


class _Worker:
    """A process that answers each line of JSON with another. It ends when its input does."""

    def __init__(self, limits: Limits) -> None:
        import psutil

        self.limits, self._offence = limits, ""
        command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
        self._process = psutil.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)

    def ask(self, request: bytes, stop: Event) -> _Outcome:
        done, answer = Event(), b""
        watch = Thread(target=self._watch, args=(done, stop))
        watch.start()
        try:
            with suppress(OSError):  # it is dead, as its silence will tell
                self._process.stdin.write(request + b"\n")
                self._process.stdin.flush()
            answer = self._process.stdout.readline()
        finally:
            done.set()
            watch.join()
        if self._offence or not answer.endswith(b"\n"):
            crash = "The query crashed the engine that ran it. The graph is unharmed."
            raise QueryError(self._offence or crash)
        return msgspec.json.decode(answer, type=_Outcome)

    def is_sound(self) -> bool:
        return self._process.poll() is None and self._megabytes() < _WORN * self.limits.megabytes

    def end(self) -> None:
        self._kill()
        with suppress(OSError):
            self._process.communicate()

    def _watch(self, done: Event, stop: Event) -> None:
        seconds, megabytes = self.limits.seconds, self.limits.megabytes
        deadline = time.monotonic() + seconds
        while not done.wait(_WATCH):
            if stop.is_set():
                self._offence = _STOPPED
            elif time.monotonic() > deadline:
                self._offence = f"The query was stopped after {seconds:g} s. Narrow it."
            elif self._megabytes() > megabytes:
                self._offence = f"The query needed over {megabytes} MB of memory. Narrow it."
            if self._offence:
                return self._kill()

    def _megabytes(self) -> float:
        import psutil

        with suppress(psutil.NoSuchProcess):
            return self._process.memory_info().rss / _MEGABYTE
        return 0

    def _kill(self) -> None:
        import psutil

        with suppress(psutil.NoSuchProcess):
            self._process.kill()


class Console:
    """Runs queries on the embedded store at a path, or on the Neo4j at a URI."""

    def __init__(self, store: Path | str) -> None:
        self._store = store
        self._idle: list[_Worker] = []
        self._lock = Lock()

    def run(self, cypher: str, limits: Limits, stop: Event) -> Rows:
        job = _Job(str(self._store), isinstance(self._store, str), checked(cypher), limits)
        require_values(cypher, ())
        try:
            request = msgspec.json.encode(job)
        except UnicodeEncodeError as error:
            raise QueryError("The query is not valid Unicode.") from error
        if not _TURNS.acquire(timeout=3 * limits.seconds):
            raise QueryError("The console is busy with other queries. Try again in a moment.")
        try:
            outcome = self._ask(request, limits, stop)
        finally:
            _TURNS.release()
        if outcome.rows is None:
            raise (TreilleError if outcome.store_failed else QueryError)(outcome.error)
        return outcome.rows

    def close(self) -> None:
        while worker := self._take():
            worker.end()

    def _ask(self, request: bytes, limits: Limits, stop: Event) -> _Outcome:
        if stop.is_set():
            raise QueryError(_STOPPED)
        while (worker := self._take()) and not (worker.limits == limits and worker.is_sound()):
            worker.end()
        worker, sound = worker or _Worker(limits), False
        try:
            outcome = worker.ask(request, stop)
            sound = worker.is_sound() and not outcome.store_failed
            return outcome
        finally:
            if sound:
                self._idle.append(worker)
            else:
                worker.end()

    def _take(self) -> _Worker | None:
        with self._lock:
            return self._idle.pop() if self._idle else None


@cache
def _open(store: str, remote: bool, limits: Limits) -> Store:
    if remote:
        from treille.graph.server import Neo4jStore

        return Neo4jStore(store, limits.seconds)
    from treille.graph.embedded import EmbeddedStore, open_database

    return EmbeddedStore(open_database(Path(store), limits.megabytes * _MEGABYTE))


def _answer(job: _Job) -> bytes:
    try:
        store = _open(job.store, job.remote, job.limits)
        outcome = _Outcome(store.run(job.cypher, limit=job.limits.rows))
    except TreilleError as error:
        outcome = _Outcome(error=str(error), store_failed=not isinstance(error, QueryError))
    answer = msgspec.json.encode(outcome, enc_hook=str)
    if len(answer) > job.limits.answer_megabytes * _MEGABYTE:
        problem = f"The answer is over {job.limits.answer_megabytes} MB. Return less."
        return msgspec.json.encode(_Outcome(error=problem))
    return answer


def _work() -> None:
    for line in sys.stdin.buffer:
        job = msgspec.json.decode(line, type=_Job)
        # Should the supervisor die, a runaway query still ends.
        faulthandler.dump_traceback_later(2 * job.limits.seconds, exit=True)
        sys.stdout.buffer.write(_answer(job) + b"\n")
        sys.stdout.flush()
        faulthandler.cancel_dump_traceback_later()
    os._exit(0)  # closing a store that was only read would be time lost


if __name__ == "__main__":
    _work()
