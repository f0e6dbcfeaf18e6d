"""The build that is being served. It follows the home without making a page wait or fail."""

import gc
import logging
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from treille.errors import TreilleError
from treille.graph.api import Graph
from treille.graph.rows import Rows
from treille.home import Build, Home
from treille.pipeline.revise import revised
from treille.review import Desk
from treille.web.refresher import Refresher
from treille.web.search import Finder
from treille.web.views import Views

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Opened:
    build: Build
    graph: Graph

    def __post_init__(self) -> None:
        weakref.finalize(self, self.graph.close)  # once its last request has been answered


@dataclass(frozen=True, eq=False)
class Snapshot(Opened):
    """One build, held in memory and in open files. A request keeps the one that it began with."""

    views: Views
    finder: Finder


class Live:
    def __init__(self, home: Home, neo4j: str | None = None) -> None:
        self.home = home
        self._snapshot = self._open(None)
        self.server = Graph(home, neo4j) if neo4j else None
        self._revision: Opened | None = None  # the store that queries use, if it is another
        self._is_queried = False
        self._noticed = self._snapshot.build.id
        self._switching = threading.Lock()
        self._background = ThreadPoolExecutor(1)
        self.refresher = Refresher(home)

    def now(self) -> Snapshot:
        """The latest build that is ready. A newer one is prepared in the background."""
        with suppress(OSError, ValueError):
            current = self.home.pointer.read_text(encoding="utf-8").strip()
            if current != self._noticed:
                self._noticed = current
                self._background.submit(self._follow)
        return self._snapshot

    def ask(self, question: Callable[[Graph], Rows]) -> tuple[Rows, bool]:
        """Put a question to the store. Also says whether the store lacked the latest decisions."""
        if self.server:  # only `treille load` writes there
            return question(self.server), False
        self._is_queried, failed = True, None
        while True:
            opened, fresh = self._up_to_date()
            try:
                return question(opened.graph), not fresh
            except TreilleError:
                # Its store may have been replaced while the question waited for its turn.
                if opened.build.store.exists() or opened.build == failed:
                    raise
                failed = opened.build

    def prepare(self) -> None:
        """Bring the latest decisions into the store now, since a query is likely to follow."""
        self._background.submit(self._up_to_date)

    def decided(self) -> None:
        """Someone who has queried is likely to check a decision. A mere reviewer is spared this."""
        if self._is_queried:
            self.prepare()

    def close(self) -> None:
        self.refresher.close()
        self._background.shutdown(cancel_futures=True)
        for opened in filter(None, (self._snapshot, self._revision)):
            opened.graph.close()
        if self.server:
            self.server.close()

    def _up_to_date(self) -> tuple[Opened, bool]:
        """The store with the latest decisions; or else the last that is ready, and False."""
        try:
            build = revised(self.home) or (
                revised(self.home) if self.refresher.catch_up() else None
            )
        except OSError as error:
            _log.warning("The store lacks the latest decisions. %s", error)
            build = None
        if build is None or not self._follow():
            return self._revision or self._snapshot, False
        with self._switching:
            snapshot = self._snapshot
            if build == snapshot.build:
                self._revision = None
            elif not self._revision or self._revision.build != build:
                self._revision = Opened(build, Graph(self.home, build=build))
            return self._revision or snapshot, True

    def _follow(self) -> bool:
        with self._switching:
            try:
                if self.home.current().id != self._snapshot.build.id:
                    self._snapshot = self._open(self._snapshot)
                    gc.collect()  # the earlier index is large, and holds cycles
            except (TreilleError, OSError) as error:
                _log.warning("Still serving the earlier build. %s", error)
                return False
        return True

    def _open(self, previous: Snapshot | None) -> Snapshot:
        graph = Graph(self.home)
        build = graph.build or self.home.current()
        if previous and previous.views.desk.build.proposed == build.proposed:
            views = previous.views  # only decisions differ, and they are laid over it
        else:
            views = Views(Desk(self.home))
            with ThreadPoolExecutor(1) as background:
                background.submit(graph.speller.index)  # a fault will recur in the Finder
                views.warm()
        return Snapshot(build, graph, views, Finder(graph, views))


async def _live(request: Request) -> Live:
    return request.app.state.live


async def _snapshot(request: Request) -> Snapshot:
    return request.app.state.live.now()


Served = Annotated[Live, Depends(_live)]
Current = Annotated[Snapshot, Depends(_snapshot)]
