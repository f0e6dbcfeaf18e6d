"""Running an untrusted query in a process of its own, which is killed if it oversteps."""

import faulthandler
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import BoundedSemaphore

import msgspec

from treille.errors import TreilleError
from treille.graph.guard import checked, require_values
from treille.graph.rows import QueryError, Rows, Store

_MEGABYTE = 1 << 20
_TURNS = BoundedSemaphore(2)  # so that many callers cannot multiply the limit on memory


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


def run_untrusted(store: Path | str, cypher: str, limits: Limits) -> Rows:
    """Run a query on the embedded store at a path, or on the Neo4j at a URI."""
    job = _Job(str(store), isinstance(store, str), checked(cypher), limits)
    require_values(cypher, ())
    try:
        request = msgspec.json.encode(job)
    except UnicodeEncodeError as error:
        raise QueryError("The query is not valid Unicode.") from error
    if not _TURNS.acquire(timeout=3 * limits.seconds):
        raise QueryError("The console is busy with other queries. Try again in a moment.")
    try:
        outcome = msgspec.json.decode(_supervise(request, limits), type=_Outcome)
    finally:
        _TURNS.release()
    if outcome.rows is None:
        raise (TreilleError if outcome.store_failed else QueryError)(outcome.error)
    return outcome.rows


def _supervise(request: bytes | None, limits: Limits) -> bytes:
    import psutil

    deadline = time.monotonic() + limits.seconds
    command = [sys.executable, "-P", "-m", __name__]
    pipe = subprocess.PIPE
    with psutil.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as worker:
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    answer, _ = worker.communicate(request, timeout=0.02)
                    break
                request = None
                if time.monotonic() > deadline:
                    raise QueryError(
                        f"The query was stopped after {limits.seconds:g} s. Narrow it."
                    )
                with suppress(psutil.NoSuchProcess):
                    if worker.memory_info().rss > limits.megabytes * _MEGABYTE:
                        raise QueryError(
                            f"The query needed over {limits.megabytes} MB of memory. Narrow it."
                        )
        finally:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
    if not answer:
        raise QueryError("The query crashed the engine that ran it. The graph is unharmed.")
    return answer


def _open(job: _Job) -> Store:
    if job.remote:
        from treille.graph.server import Neo4jStore

        return Neo4jStore(job.store, job.limits.seconds)
    from treille.graph.embedded import EmbeddedStore, open_database

    return EmbeddedStore(open_database(Path(job.store), job.limits.megabytes * _MEGABYTE))


def _answer(job: _Job) -> bytes:
    try:
        outcome = _Outcome(_open(job).run(job.cypher, limit=job.limits.rows))
    except TreilleError as error:
        outcome = _Outcome(error=str(error), store_failed=not isinstance(error, QueryError))
    answer = msgspec.json.encode(outcome, enc_hook=str)
    if len(answer) > job.limits.answer_megabytes * _MEGABYTE:
        problem = f"The answer is over {job.limits.answer_megabytes} MB. Return less."
        return msgspec.json.encode(_Outcome(error=problem))
    return answer


def _work() -> None:
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=_Job)
    # Should the supervisor die, a runaway query still ends.
    faulthandler.dump_traceback_later(2 * job.limits.seconds, exit=True)
    sys.stdout.buffer.write(_answer(job))
    sys.stdout.flush()
    os._exit(0)  # freeing a large result can take longer than making it


if __name__ == "__main__":
    _work()
