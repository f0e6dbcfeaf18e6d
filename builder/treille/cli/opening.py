"""Opening the graph for a command, with the user's latest decisions in it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import treille
from treille.core.progress import Progress
from treille.graph.api import Graph


class _RareProgress(Progress):
    """The terminal's progress, for a command that seldom has any to show."""

    @contextmanager
    def task(self, activity: str) -> Iterator[Callable[[float], None]]:
        from treille.cli.console import TerminalProgress

        with TerminalProgress().task(activity) as advance:
            yield advance


def open_graph(home: Path | None, neo4j: str | None) -> Graph:
    return treille.open(home, neo4j, _RareProgress())
