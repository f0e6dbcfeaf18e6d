"""Loading a build into Neo4j, beside whatever else the database holds."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import neo4j
import pyarrow as pa
import pyarrow.compute as pc

from treille.core.progress import QUIET, Progress
from treille.errors import TreilleError
from treille.graph.batches import ROWS, batches, unpacking
from treille.graph.layers import chosen_layers, is_whole, layer_table
from treille.graph.links import public_rows
from treille.graph.marks import EDGE_MARK, NODE_MARK, STATE_LABEL, load_state, table_digests
from treille.graph.schema import EDGES, LAYERS, NODES, Kind
from treille.graph.server import Server, read_state
from treille.graph.writers import write_side_by_side
from treille.home import BUILD_FORMAT, Build, Home

_KINDS = NODES | EDGES
_INDEXED = ("id", "lemma", "name", "pattern")  # what users' own queries start from


@dataclass(frozen=True)
class Loaded:
    nodes: int
    edges: int
    written: tuple[str, ...]  # the labels and edge types that were not already right


def load(
    uri: str,
    home: Home | Path | str | None = None,
    *,
    layers: Iterable[str] | None = None,
    force: bool = False,
    corpus_sentences: bool = False,
    progress: Progress = QUIET,
) -> Loaded:
    """Make a Neo4j database hold the current build, writing only the tables that differ.

    With `layers`, it ends up holding those and no others. `force` writes every table, which undoes
    edits made by hand to Treille's properties. Sentences quoted from the builder's own corpus are
    left out, unless `corpus_sentences` is set.
    """
    build, chosen = Home(home).current(), chosen_layers(layers)
    with closing(Server(uri)) as server, _alone(server):
        return _Load(server, build, chosen, corpus_sentences).run(force, progress)


@contextmanager
def _alone(server: Server) -> Iterator[None]:
    """Make other loads wait. The lock is a node never committed, so a killed load frees it."""
    with server.session(neo4j.WRITE_ACCESS) as session:
        _require_unique(session, "TreilleLock")
        with session.begin_transaction() as transaction:
            transaction.run("MERGE (:TreilleLock {id: 'load'})").consume()
            yield
            transaction.rollback()


def _require_unique(session: neo4j.Session, label: str) -> None:
    rule = f"treille_{label} IF NOT EXISTS FOR (n:{label}) REQUIRE n.id IS UNIQUE"
    session.run(f"CREATE CONSTRAINT {rule}").consume()


def _ours(kind: Kind) -> str:
    """The pattern of what Treille loaded for a label or an edge type, bound to `x`."""
    if kind.starts:
        return f"()-[x:{kind.name} {{{EDGE_MARK}: true}}]->()"
    return f"(x:{kind.name}:{NODE_MARK})"


class _Load:
    def __init__(
        self, server: Server, build: Build, layers: Collection[str], corpus_sentences: bool
    ) -> None:
        self._server, self._build, self._corpus_sentences = server, build, corpus_sentences
        with server.session(neo4j.WRITE_ACCESS) as session:
            self._state = read_state(session)
        self._layers = layers
        self._digests = table_digests(build, layers, corpus_sentences)
        self._sizes = build.manifest["sizes"] | {
            name: len(layer_table(build, kind, layers))
            for name, kind in _KINDS.items()
            if len(layers) < len(LAYERS) and not is_whole(kind, layers)
        }
        self._done: dict[str, str] = {}  # the digest of each table that the server has whole
        self._held: dict[str, int] = {}  # how many of each kind it had at the start

    def run(self, force: bool, progress: Progress) -> Loaded:
        with progress.task("Comparing the build with Neo4j"):
            self._refuse_clashes()
            self._held = self._count()
            self._done = {} if force else self._already_there()
            pending = [kind for name, kind in _KINDS.items() if name not in self._done]
            # Read first: a rebuild may remove this build's files before the load ends.
            tables = {kind.name: self._read(kind) for kind in pending}
            nodes = [kind for kind in pending if not kind.starts and kind.name in self._held]
            stale = [at for kind in nodes for at in self._stale(kind, tables[kind.name])]
        if pending:
            progress.announce(self._plan(tables))
            self._write(tables, stale, progress)
        with progress.task("Indexing"):
            self._index()
        self._record(self._digests, whole=True)
        return Loaded(*self._totals(_KINDS), tuple(tables))

    def _totals(self, names: Collection[str]) -> tuple[int, int]:
        """How many nodes and how many edges there are of these labels and types."""
        nodes = sum(self._sizes[name] for name in names if name in NODES)
        return nodes, sum(self._sizes[name] for name in names if name in EDGES)

    def _plan(self, pending: Collection[str]) -> str:
        written, held = self._totals(pending), self._totals(_KINDS)
        size = "{:,} nodes and {:,} edges".format
        plan = f"About to write {size(*written)}" + f", of {size(*held)}" * (written != held)
        plan += f" (layers: {', '.join(self._layers)})."
        if dropped := [
            name for name in self._state.get("layers") or () if name not in self._layers
        ]:
            plan += f" These layers will be removed: {', '.join(dropped)}."
        return plan

    def _read(self, kind: Kind) -> pa.Table:
        table = layer_table(self._build, kind, self._layers)
        if self._corpus_sentences:
            return table
        return pa.Table.from_batches(map(public_rows, table.to_batches()), table.schema)

    def _write(self, tables: dict[str, pa.Table], stale: list[int], progress: Progress) -> None:
        nodes = [kind for name, kind in NODES.items() if name in tables]
        edges = [kind for name, kind in EDGES.items() if name in tables]
        self._record(self._done)
        with progress.task("Removing what has changed"):
            self._remove([kind for kind in edges if kind.name in self._held], stale)
        with progress.task("Loading the nodes") as advance:
            self._write_all(nodes, tables, self._write_nodes, advance)
        with progress.task("Loading the edges") as advance:
            places = self._places(f"(x:{NODE_MARK})") if edges else {}
            self._write_all(edges, tables, partial(self._write_edges, places=places), advance)

    def _write_all(
        self,
        kinds: list[Kind],
        tables: dict[str, pa.Table],
        write: Callable[[Kind, pa.Table], Iterator[int]],
        advance: Callable[[float], None],
    ) -> None:
        """The largest tables start first, so that the writers end together."""
        kinds = sorted(kinds, key=lambda kind: -len(tables[kind.name]))
        done, total = 0, sum(len(tables[kind.name]) for kind in kinds)

        def report(name: str, rows: int | None) -> None:
            nonlocal done
            if rows is None:
                self._done[name] = self._digests[name]
                self._record(self._done)
            else:
                done += rows
                advance(done / total)

        write_side_by_side({kind.name: write(kind, tables[kind.name]) for kind in kinds}, report)

    def _ask(self, cypher: str, **values: Any) -> list[Any]:
        """Run one transaction, and give its first column.

        Edges of different labels can still meet in a node's chain of edges. Neo4j then undoes one
        of the two transactions, which is run again.
        """
        with self._server.session(neo4j.WRITE_ACCESS) as session:
            while True:
                try:
                    with session.begin_transaction() as transaction:
                        return transaction.run(cypher, values).value()
                except neo4j.exceptions.TransientError as error:
                    if not error.code.endswith(".DeadlockDetected"):
                        raise

    def _refuse_clashes(self) -> None:
        if not self._state and self._ask(f"MATCH (x:{NODE_MARK}) RETURN 1 LIMIT 1"):
            raise TreilleError(
                f"This database has nodes labelled {NODE_MARK} that no load accounts for, and that "
                "label is how Treille tells its own. Rename them, or use another database."
            )
        rules = self._ask(
            "SHOW CONSTRAINTS YIELD name, labelsOrTypes AS on WHERE on[0] IN $names RETURN name",
            names=list(_KINDS),
        )
        if rules:
            raise TreilleError(
                f"The constraint {rules[0]} is on a label or type that Treille uses too, and would "
                "hold Treille's data to your rules. Load into another database."
            )

    def _count(self) -> dict[str, int]:
        nodes = f"MATCH (x:{NODE_MARK}) UNWIND labels(x) AS kind"
        edges = f"MATCH (:{NODE_MARK})-[x {{{EDGE_MARK}: true}}]->() WITH type(x) AS kind"
        counted = "WITH kind, count(*) AS number RETURN [kind, number]"
        return dict(self._ask(f"{nodes} {counted}") + self._ask(f"{edges} {counted}"))

    def _already_there(self) -> dict[str, str]:
        """The tables last loaded that have not changed since, in the build or on the server."""
        known = json.loads(self._state.get("tables", "{}"))
        return {
            name: digest
            for name, digest in self._digests.items()
            if self._state.get("format") == BUILD_FORMAT
            and known.get(name) == digest
            and self._held.get(name, 0) == self._sizes[name]
        }

    def _record(self, tables: dict[str, str], whole: bool = False) -> None:
        """The time tells a reader that a load has run, even one that put the same build back."""
        state = load_state(self._build, self._layers, tables, whole)
        self._ask(f"MERGE (x:{STATE_LABEL}) SET x = $state, x.time = timestamp()", state=state)

    def _places(self, pattern: str) -> dict[str, int]:
        """By its id, each node's place on the server, which finds it faster than an index."""
        chunks = self._ask(
            f"MATCH {pattern} WITH id(x) / {ROWS} AS chunk, collect(x.id) AS ids, "
            "collect(id(x)) AS places RETURN [ids, places]"
        )
        return dict(pair for chunk in chunks for pair in zip(*chunk, strict=True))

    def _stale(self, kind: Kind, table: pa.Table) -> list[int]:
        """The places of the nodes that the build no longer has. None may hold a user's edge."""
        kept = set(table["id"].to_pylist())
        stale = [place for name, place in self._places(_ours(kind)).items() if name not in kept]
        if held := self._ask(
            f"MATCH (x)-[edge]-() WHERE id(x) IN $stale AND edge.{EDGE_MARK} IS NULL "
            "RETURN DISTINCT x.id + ' (' + type(edge) + ')' LIMIT 5",
            stale=stale,
        ):
            raise TreilleError(
                f"Your own edges reach nodes that this build no longer has: {', '.join(held)}. "
                "Move those edges to other nodes, or load into another database. "
                "Nothing was changed."
            )
        return stale

    def _remove(self, edges: list[Kind], stale: list[int]) -> None:
        for kind in edges:
            batch = f"MATCH {_ours(kind)} WITH x LIMIT {5 * ROWS} DELETE x RETURN count(*)"
            while self._ask(batch) != [0]:
                pass
        for start in range(0, len(stale), ROWS):
            # No DETACH: an edge that a user added meanwhile stops the load, and is not lost.
            self._ask("MATCH (x) WHERE id(x) IN $at DELETE x", at=stale[start : start + ROWS])

    def _write_nodes(self, kind: Kind, table: pa.Table) -> Iterator[int]:
        """Nodes already there are updated in place, so that users' edges stay attached."""
        clause, values = unpacking({"id": "string"} | kind.properties)
        create = f"{clause} CREATE (:{kind.name}:{NODE_MARK} {_map(values)})"
        if kind.name not in self._held:
            yield from self._send(create, table)
            return
        table = table.append_column("place", _placed(table["id"], self._places(_ours(kind))))
        known = pc.is_valid(table["place"])
        yield from self._send(create, table.filter(pc.invert(known)).drop_columns("place"))
        clause, values = unpacking({"place": "int"} | kind.properties)
        update = f"{clause} MATCH (x) WHERE id(x) = {values.pop('place')} SET x += {_map(values)}"
        yield from self._send(update, table.filter(known))

    def _write_edges(self, kind: Kind, table: pa.Table, places: dict[str, int]) -> Iterator[int]:
        for column, name in enumerate(kind.keys):
            table = table.set_column(column, name, _placed(table[name], places))
        # A transaction rewrites the records of each node that it touches. Grouping the edges by
        # their more varied end makes those nodes few, and halves the time.
        ends = sorted(kind.keys, key=lambda name: -pc.count_distinct(table[name]).as_py())
        table = table.sort_by([(name, "ascending") for name in ends])
        clause, values = unpacking(dict.fromkeys(kind.keys, "int") | kind.properties)
        start, end = values.pop("from_id"), values.pop("to_id")
        yield from self._send(
            f"{clause} MATCH (a) WHERE id(a) = {start} MATCH (b) WHERE id(b) = {end} "
            f"CREATE (a)-[:{kind.name} {_map(values | {EDGE_MARK: 'true'})}]->(b)",
            table,
        )

    def _send(self, cypher: str, table: pa.Table) -> Iterator[int]:
        for batch in batches(table):
            if self._ask(f"{cypher} RETURN count(*)", **batch) != [batch["rows"]]:
                raise TreilleError("Some of Treille's nodes were deleted meanwhile. Load again.")
            yield batch["rows"]

    def _index(self) -> None:
        """Only the label Treille has a constraint, which so never binds a user's nodes."""
        wanted = [(NODE_MARK, "key")] + [
            (label, name)
            for label, kind in NODES.items()
            for name in ("id", *kind.properties)
            if name in _INDEXED
        ]
        with self._server.session(neo4j.WRITE_ACCESS) as session:
            _require_unique(session, NODE_MARK)
            with session.begin_transaction() as transaction:
                for label, name in wanted:
                    index = f"treille_{label}_{name} IF NOT EXISTS FOR (n:{label}) ON (n.{name})"
                    transaction.run(f"CREATE INDEX {index}")
        for name in self._ask(
            "SHOW INDEXES YIELD name, state WHERE name STARTS WITH 'treille_' AND state <> 'ONLINE'"
        ):
            self._ask("CALL db.awaitIndex($name, 3600)", name=name)


def _placed(ids: pa.ChunkedArray, places: dict[str, int]) -> pa.Array:
    encoded = ids.combine_chunks().dictionary_encode()
    found = [*map(places.get, encoded.dictionary.to_pylist())]
    return pa.array(found, pa.int64()).take(encoded.indices)


def _map(values: dict[str, str]) -> str:
    return "{" + ", ".join(f"{name}: {value}" for name, value in values.items()) + "}"
