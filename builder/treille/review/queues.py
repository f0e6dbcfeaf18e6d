"""The links that wait for a verdict."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from treille.core.ids import split_id
from treille.core.spelling import fold, split_pronominal
from treille.graph.links import Key, Link
from treille.graph.tables import is_doubted
from treille.review.index import GraphIndex

QueueName: TypeAlias = Literal["candidates", "doubtful"]
DOUBTFUL = 0.8  # a link of the graph that scores less is worth a second look


class Queue(NamedTuple):
    total: int  # waiting, whatever the limit
    links: list[Link]


class Queues:
    """The rows of each queue of a build, in their order."""

    def __init__(self, index: GraphIndex) -> None:
        self._index = index
        self._order = cache(self._sort)
        self._names = cache(self._name_ends)

    def waiting(
        self,
        type: str,
        queue: QueueName,
        decided: Iterable[Key],
        word: str | None,
        target: str | None,
        after: Key | None,
    ) -> NDArray[np.intp]:
        rows = self._order(type, queue)
        if after and len(passed := np.flatnonzero(np.isin(rows, self._places(type, [after])))):
            rows = rows[passed[0] + 1 :]
        if word:
            own = self._ending(type, "from_id", word) or self._ending(type, "to_id", word)
            rows = rows[np.isin(rows, own)]
        if target:
            rows = rows[np.isin(rows, self._ending(type, "to_id", target))]
        return rows[~np.isin(rows, self._places(type, decided))]

    def _places(self, type: str, keys: Iterable[Key]) -> list[int]:
        found = (self._index.find(key) for key in keys if key.type == type)
        return [row[0] for row in found if row]

    def _ending(self, type: str, column: str, text: str) -> list[int]:
        """The rows whose word, or whose target, a text names."""
        name = split_pronominal(split_id(text.strip())[1])[0]
        ids = self._names(type, column).get(fold(name), ())
        return [place for found in ids for place in self._index.places(type, column, found)]

    def _sort(self, type: str, queue: QueueName) -> NDArray[np.intp]:
        table = self._index.table(type)
        score, accepted = table["score"].to_numpy(), table["accepted"].to_numpy()
        doubtful = queue == "doubtful"
        doubted = is_doubted(table).to_numpy()
        weak = doubted | accepted & (score < DOUBTFUL)
        places = np.flatnonzero(weak if doubtful else ~accepted & ~doubted)
        return places[np.argsort(score[places] if doubtful else -score[places], kind="stable")]

    def _name_ends(self, type: str, column: str) -> dict[str, list[str]]:
        """Ids by search key. A class also goes without its number, and names its constructions."""
        found: dict[str, list[str]] = {}
        for identifier in self._index.table(type)[column].unique().to_pylist():
            label, name = split_id(identifier)
            names = {name}
            if label in ("VerbnetClass", "Construction"):
                names |= {name.partition(":")[0], name.partition("-")[0]}
            for key in map(fold, names):
                found.setdefault(key, []).append(identifier)
        return found
