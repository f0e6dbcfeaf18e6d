"""Where blocks are worked on: in this process, on every core, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from treille.errors import TreilleError, import_extra

Job = TypeVar("Job")
Result = TypeVar("Result")

CONNECT_WITHIN = 10  # seconds
WORKERS_WITHIN = 60


@dataclass(frozen=True)
class Workers:
    executor: Executor | None = None
    number: int = 1

    def shared_by(self, callers: int) -> "Workers":
        return Workers(self.executor, -(-self.number // callers))

    def map(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """The results in order. Only enough jobs are read ahead to keep the workers busy."""
        if self.executor is None:
            yield from map(work, jobs)
            return
        pending: deque[Future[Result]] = deque()
        try:
            for job in jobs:
                pending.append(self.executor.submit(work, job))
                if len(pending) >= 2 * self.number:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()


@contextmanager
def start_workers(number: int, scheduler: str | None, threads: bool = False) -> Iterator[Workers]:
    if scheduler:
        with _cluster(scheduler) as workers:
            yield workers
    elif number > 1 and threads:
        with ThreadPoolExecutor(number) as executor:
            yield Workers(executor, number)
    elif number > 1:
        # Unlike multiprocessing, loky does not run the user's script again in each worker.
        from joblib.externals.loky import ProcessPoolExecutor

        pool = ProcessPoolExecutor(number)
        try:
            yield Workers(pool, number)
        except BrokenExecutor as error:
            raise TreilleError(
                "A worker process died, probably for want of memory. Run again with fewer "
                "--workers: the files already done are kept."
            ) from error
        finally:
            pool.shutdown(kill_workers=True)
    else:
        yield Workers()


@contextmanager
def _cluster(scheduler: str) -> Iterator[Workers]:
    """Blocks travel with their jobs, so workers need no shared disk. Dask redoes a lost one."""
    distributed = import_extra("distributed", "cluster")
    import dask

    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "100MB"}):
        try:
            client = distributed.Client(scheduler, timeout=CONNECT_WITHIN, set_as_default=False)
        except (OSError, ValueError) as error:
            raise TreilleError(
                f"No Dask scheduler answers at {scheduler} ({error}). Start one with "
                "`dask scheduler`, or leave out --scheduler."
            ) from error
        with client:
            try:
                client.wait_for_workers(1, timeout=WORKERS_WITHIN)
            except TimeoutError as error:
                raise TreilleError(
                    f"The scheduler has no worker. Start some with `dask worker {scheduler}`."
                ) from error
            try:
                yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
            except distributed.KilledWorker as error:
                raise TreilleError(
                    "Several workers died on one block, probably for want of memory. Give each "
                    "2 GB and run again: the files already done are kept."
                ) from error
