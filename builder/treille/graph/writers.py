"""Writing several tables to Neo4j at once. The server gives a transaction only one core."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from treille.graph.schema import EDGES, NODES

WRITERS = 2


def write_side_by_side(
    steps: Mapping[str, Iterator[int]], report: Callable[[str, int | None], None]
) -> None:
    """Run the steps of each label or edge type, the first ones first.

    A step is one transaction, and yields its number of rows. `report` is told that number, or None
    once a table is whole. Tables that share a label take turns, or each would wait for the other's
    locks. After a fault or an interruption, only the steps under way are finished.
    """
    waiting = list(steps)
    running: dict[Future[int | None], str] = {}
    with ThreadPoolExecutor(WRITERS) as pool:
        while waiting or running:
            for name in waiting.copy():
                taken = {label for other in running.values() for label in _labels(other)}
                if len(running) < WRITERS and taken.isdisjoint(_labels(name)):
                    waiting.remove(name)
                    running[pool.submit(_step, steps[name])] = name
            for step in wait(running, return_when=FIRST_COMPLETED).done:
                name, rows = running.pop(step), step.result()
                report(name, rows)
                if rows is not None:
                    waiting.insert(0, name)


def _step(steps: Iterator[int]) -> int | None:
    return next(steps, None)


def _labels(name: str) -> tuple[str, ...]:
    return (name,) if name in NODES else EDGES[name].starts + EDGES[name].ends
