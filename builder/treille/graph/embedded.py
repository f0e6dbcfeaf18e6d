"""The embedded store: a ladybug database, on disk for a build or in memory for a stage."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from itertools import groupby, islice, product
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any

import ladybug

from treille.core.addresses import usable_cores
from treille.core.ids import PREFIXES
from treille.errors import TreilleError
from treille.graph import engine
from treille.graph.rows import QueryError, Rows
from treille.graph.schema import EDGES, NODES, Kind

if TYPE_CHECKING:
    import pyarrow as pa

_KINDS = tuple((NODES | EDGES).values())  # nodes first
_SMALL = 5000  # rows. More would take longer to log in a transaction than a checkpoint takes.
_MEMORY = 4 << 30  # the buffer pool, which ladybug would otherwise let grow to 80% of the machine
# What to do, by the words of the error: ladybug raises RuntimeError for everything.
_ADVICE = {
    "Buffer manager|bad_alloc|Resource temporarily": (
        "It lacks memory. If `ulimit -v` sets a limit, raise it: a default build needs 8 GB."
    ),
    "Permission denied": "Check its permissions.",
    "not a valid Lbug|outside the database file|it is empty": (
        "It is damaged. Delete it and run `treille build` again."
    ),
}
_TYPES = {
    "string": "STRING",
    "strings": "STRING[]",
    "int": "INT64",
    "float": "DOUBLE",
    "bool": "BOOL",
}


def write_store(path: Path, table: Callable[[str], pa.Table]) -> None:
    """Write a new store from a build's `nodes.<Label>` and `edges.<TYPE>` tables."""
    with _writing(path) as database:
        fill(database, lambda kind: table(kind.table))


def update_store(path: Path, added: Mapping[Kind, pa.Table], emptied: Collection[Kind]) -> None:
    """Empty some labels and edge types of a store, then add rows to them and to others."""
    with _writing(path) as database, ladybug.Connection(database) as connection:
        if kinds := [kind for kind in _KINDS if kind in emptied]:
            drops = "; ".join(f"DROP TABLE {kind.name}" for kind in reversed(kinds))
            # The checkpoint frees their pages for the new tables.
            connection.execute(f"BEGIN TRANSACTION; {drops}; COMMIT; CHECKPOINT")
            _declare(connection, kinds)
        _copy(connection, ((kind, added[kind]) for kind in _KINDS if kind in added))


@contextmanager
def _writing(path: Path) -> Iterator[ladybug.Database]:
    try:
        with engine.start(path, memory=0) as database:
            yield database
    except RuntimeError as error:
        advice = _advice(error, "Check that the disk has room.")
        raise TreilleError(f"The store {path} could not be written ({error}). {advice}") from error


def with_their_edges(changed: Collection[Kind]) -> list[Kind]:
    """An edge points to its nodes' places in their table, so it is written again with them."""
    labels = {kind.name for kind in changed}
    return [kind for kind in _KINDS if labels & {kind.name, *kind.starts, *kind.ends}]


def fill(database: ladybug.Database, table: Callable[[Kind], pa.Table]) -> None:
    """Declare the schema in an empty database and copy each kind's table into it."""
    with ladybug.Connection(database) as connection:
        _declare(connection, _KINDS)
        _copy(connection, ((kind, table(kind)) for kind in _KINDS))


def _declare(connection: ladybug.Connection, kinds: Collection[Kind]) -> None:
    connection.execute("; ".join(["BEGIN TRANSACTION", *map(_declaration, kinds), "COMMIT"]))


def _copy(connection: ladybug.Connection, tables: Iterable[tuple[Kind, pa.Table]]) -> None:
    """A checkpoint follows each copy or transaction, so small tables share one."""
    for small, run in groupby(tables, lambda own: len(own[1]) < _SMALL):
        if small:
            connection.execute("BEGIN TRANSACTION")
        for kind, rows in run:
            _copy_table(connection, kind, rows)
        if small:
            connection.execute("COMMIT")


def _copy_table(connection: ladybug.Connection, kind: Kind, rows: pa.Table) -> None:
    # On several threads, ladybug 0.22 deadlocks while copying some 600,000 nodes.
    connection.set_max_threads_for_exec(usable_cores() if kind.starts else 1)
    for start, end, part in by_labels(kind, rows):
        pair = f"(from='{start}', to='{end}')" if start else ""
        if len(part):
            connection.execute(f"COPY {kind.name} FROM $part {pair}", {"part": part})


def _declaration(kind: Kind) -> str:
    columns = [f"`{name}` {_TYPES[type_]}" for name, type_ in kind.properties.items()]
    if not kind.starts:
        return f"CREATE NODE TABLE {kind.name}(id STRING PRIMARY KEY, {', '.join(columns)})"
    pairs = [f"FROM {start} TO {end}" for start, end in product(kind.starts, kind.ends)]
    return f"CREATE REL TABLE {kind.name}({', '.join(pairs + columns)})"


def by_labels(kind: Kind, table: pa.Table) -> Iterator[tuple[str, str, pa.Table]]:
    """The edges between each pair of labels, which is how ladybug copies them. Nodes come whole."""
    import pyarrow.compute as pc

    if not kind.starts:
        yield "", "", table
    for start, end in product(kind.starts, kind.ends):
        part = table
        if len(kind.starts) > 1:
            part = part.filter(pc.starts_with(part["from_id"], PREFIXES[start]))
        if len(kind.ends) > 1:
            part = part.filter(pc.starts_with(part["to_id"], PREFIXES[end]))
        yield start, end, part


def open_database(path: Path | None, memory: int = _MEMORY) -> ladybug.Database:
    """A build's store, read-only; or, with no path, an empty database in memory."""
    try:
        if path and not path.stat().st_size:
            raise RuntimeError("it is empty")
        return engine.start(path, memory, read_only=bool(path))
    except (RuntimeError, OSError) as error:
        advice = _advice(error, "Run `treille build` again, and report this if it persists.")
        raise TreilleError(
            f"The store {path or 'in memory'} cannot be opened ({error}). {advice}"
        ) from error


def _advice(error: Exception, otherwise: str) -> str:
    return next((step for sign, step in _ADVICE.items() if re.search(sign, str(error))), otherwise)


class EmbeddedStore:
    """Runs Cypher on a ladybug database, from any number of threads."""

    missing_layers: tuple[str, ...] = ()

    def __init__(self, database: ladybug.Database) -> None:
        self._database = database
        self._idle: SimpleQueue[ladybug.Connection] = SimpleQueue()

    def run(
        self, cypher: str, values: Mapping[str, Any] | None = None, limit: int | None = None
    ) -> Rows:
        with self._connection() as connection:
            try:
                result = connection.execute(cypher, dict(values or {}))
            except (RuntimeError, TypeError) as error:
                raise QueryError(str(error)) from error
            if isinstance(result, list):
                raise QueryError("Give one statement at a time.")
            with result:
                rows: list[Any] = list(islice(result, limit))
                for column, type_ in enumerate(result.get_column_data_types()):
                    if type_ not in _TYPES.values():
                        for row in rows:
                            row[column] = _plain(row[column])
                return Rows(result.get_column_names(), rows, result.has_next())

    def confine(self, cypher: str) -> str:
        return cypher

    @contextmanager
    def _connection(self) -> Iterator[ladybug.Connection]:
        """Connections are reused, because each keeps the queries that it has prepared."""
        try:
            connection = self._idle.get_nowait()
        except Empty:
            connection = ladybug.Connection(self._database)
        try:
            yield connection
        finally:
            self._idle.put(connection)

    def close(self) -> None:
        self._database.close()


def _plain(value: Any) -> Any:
    """A value as Neo4j's store gives it: a node or an edge is the map of its properties."""
    if isinstance(value, Decimal):  # a sum of integers
        return int(value) if value == int(value) else float(value)
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    if kind := NODES.get(value.get("_LABEL", "")) or EDGES.get(value.get("_LABEL", "")):
        return {name: value[name] for name in ("id", *kind.properties) if name in value}
    if value.keys() == {"_NODES", "_RELS"}:
        return {"nodes": _plain(value["_NODES"]), "edges": _plain(value["_RELS"])}
    return {name: _plain(item) for name, item in value.items()}
