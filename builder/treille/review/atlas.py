"""The graph as sources and models gave it, before any decision, indexed in memory by node."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from treille.core.ids import split_id
from treille.core.links import COLUMNS, KEY, Evidence, best_links, read_evidence
from treille.graph.schema import EDGES, LINKS, NODES, Kind
from treille.home import Build
from treille.review.keys import Key

if TYPE_CHECKING:
    import pyarrow as pa

Record: TypeAlias = dict[str, Any]
Status: TypeAlias = Literal["asserted", "candidate", "accepted", "rejected", "withdrawn"]


@dataclass(frozen=True)
class Link:
    """A scored link. It is in the graph if it is `accepted`."""

    key: Key
    origin: str
    score: float
    method: str
    accepted: bool
    evidence: tuple[Evidence, ...] = ()
    sources: tuple[str, ...] = ()
    details: Record = field(default_factory=dict)  # the properties proper to its type
    withdrawn: bool = False  # a licence whose membership was rejected

    @property
    def status(self) -> Status:
        """accepted or rejected by a reviewer, withdrawn, or else asserted or candidate."""
        if self.origin == "reviewed":
            return "accepted" if self.accepted else "rejected"
        return "withdrawn" if self.withdrawn else "asserted" if self.accepted else "candidate"


class Atlas:
    """Reads the table of a label or an edge type at first use, and finds its rows by id."""

    def __init__(self, read: Callable[[Kind], pa.Table]) -> None:
        self.table = cache(lambda name: read((NODES | EDGES)[name]).combine_chunks())
        self.index = cache(lambda name, column: _index(self.table(name)[column]))
        self._found: dict[Key, tuple[int, Link] | None] = {}

    def places(self, name: str, column: str, value: str) -> list[int]:
        """The numbers of the rows that hold this value."""
        return self.index(name, column)(value)

    def records(self, name: str, places: list[int]) -> list[Record]:
        if not places:
            return []
        # The rows of one node often follow each other, and a slice costs far less than a take.
        if places == list(range(places[0], places[0] + len(places))):
            return self.table(name).slice(places[0], len(places)).to_pylist()
        return self.table(name).take(places).to_pylist()

    def has(self, identifier: str) -> bool:
        return bool(self.places(split_id(identifier)[0], "id", identifier))

    def nodes(self, ids: Iterable[str]) -> dict[str, Record]:
        """The properties of those of these nodes that exist."""
        places: dict[str, list[int]] = {}
        for identifier in dict.fromkeys(ids):
            label = split_id(identifier)[0]
            places.setdefault(label, []).extend(self.places(label, "id", identifier))
        return {row["id"]: row for label in places for row in self.records(label, places[label])}

    def edges(self, type: str, column: str, identifier: str) -> list[Record]:
        """The edges of a type that have this node as their `from_id`, or as their `to_id`."""
        return self.records(type, self.places(type, column, identifier))

    def links(self, type: str, places: list[int]) -> list[Link]:
        return [_link(type, record) for record in self.records(type, places)]

    def find(self, key: Key) -> tuple[int, Link] | None:
        """The row of the link with this key, and the link."""
        if key not in self._found:
            from_word = self.places(key.type, "from_id", key.from_id)
            to_target = set(self.places(key.type, "to_id", key.to_id))
            places = [place for place in from_word if place in to_target]
            rows = zip(places, self.links(key.type, places), strict=True)
            self._found[key] = next((row for row in rows if row[1].key == key), None)
        return self._found[key]


def build_atlas(build: Build) -> Atlas:
    """The atlas of a build. Its files are opened now, so that it outlives a rebuild."""
    import pyarrow.parquet as pq

    wanted = [n for kind in (NODES | EDGES).values() for n in _table_names(kind, build)]
    files = {name: pq.ParquetFile(build.tables[name]) for name in wanted}
    reading = threading.Lock()

    def read(kind: Kind) -> pa.Table:
        with reading:
            tables = [
                files[name].read(_columns(kind), use_threads=False)
                for name in _table_names(kind, build)
            ]
        return _proposals(kind, tables) if kind.scored else tables[0]

    return Atlas(read)


def _table_names(kind: Kind, build: Build) -> list[str]:
    """Links come from the stages' tables: in the graph's, decisions have overwritten them."""
    return [name for name in kind.tables if name in build.tables] if kind.scored else [kind.table]


def _columns(kind: Kind) -> list[str]:
    return [*kind.keys, *kind.properties, *(["accepted"] if kind.scored else [])]


def _proposals(kind: Kind, tables: list[pa.Table]) -> pa.Table:
    import pyarrow as pa

    schema = kind.arrow().append(pa.field("accepted", pa.bool_()))
    filled = [table.cast(schema) for table in tables if table.num_rows]
    links = pa.concat_tables(filled or [schema.empty_table()])
    if len(filled) < 2:
        return links
    ranked = links.select([*KEY, "origin", "accepted", "score"]).to_pandas().reset_index()
    return links.take(best_links(ranked)["index"].to_numpy())


def _index(column: pa.ChunkedArray) -> Callable[[str], list[int]]:
    import numpy as np

    encoded = column.combine_chunks().dictionary_encode()
    codes = encoded.indices.to_numpy()
    order = np.argsort(codes, kind="stable").astype(np.int32)
    bounds = np.concatenate([[0], np.cumsum(np.bincount(codes))])
    known = {sys.intern(value): code for code, value in enumerate(encoded.dictionary.to_pylist())}

    def places(value: str) -> list[int]:
        code = known.get(value)
        return [] if code is None else order[bounds[code] : bounds[code + 1]].tolist()

    return places


@cache
def own_properties(type: str) -> list[str]:
    """The properties of a type of link, beyond those that all links have."""
    return [name for name in LINKS[type].properties if name not in COLUMNS]


def _link(type: str, row: Record) -> Link:
    return Link(
        Key(type, row["from_id"], row["to_id"], row["pronominal"]),
        *(row["origin"], row["score"], row["method"], row["accepted"]),
        tuple(read_evidence(row["evidence"])),
        tuple(row["sources"]),
        {name: row[name] for name in own_properties(type)},
    )
