"""Loading Neo4j, beside batched MERGE; and the library's queries there."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

import neo4j
import psutil
from bench_stores import queries
from harness import Bench, Timing, best_of, command

from treille import Graph
from treille.graph.batches import ROWS
from treille.graph.embedded import by_labels
from treille.graph.schema import EDGES, NODES
from treille.graph.server import Server
from treille.home import Build, Home

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.neo4j import Neo4jServer

HEAP = 2048  # megabytes


def run(bench: Bench) -> Iterator[Timing]:
    """Each side gets a new, empty server: a second load would find the Java compiler warm."""
    home = bench.real()
    with server(bench, "ours") as running:
        ours = loading(running, home)
        yield replace(loading(running, home), job="treille load, nothing changed")
        with Graph(home, running.uri) as graph:
            yield from queries(graph, "real, Neo4j")
    with server(bench, "peer") as running:
        peer_seconds = best_of(1, partial(_merge, running.uri, Home(home).current()))
    yield replace(ours, peer="UNWIND … MERGE", peer_seconds=peer_seconds)


def loading(running: Neo4jServer, home: Path, layers: Sequence[str] = ()) -> Timing:
    java = psutil.Process(running.pid)
    before, options = sum(java.cpu_times()[:2]), [f"--layer={layer}" for layer in layers]
    usage = command("load", "--neo4j", running.uri, "--home", home, *options)
    note = f"{usage}, and {sum(java.cpu_times()[:2]) - before:.0f} s of the server's CPU"
    return Timing("treille load", home.name, usage.seconds, note=note)


@contextmanager
def server(bench: Bench, name: str) -> Iterator[Neo4jServer]:
    running = Neo4jServer(bench.scratch / name, HEAP)
    with running, patch.dict(os.environ, running.credentials):
        yield running


def _merge(uri: str, build: Build) -> None:
    """The usual way to load, with a unique index on each label's id."""
    with closing(Server(uri)) as server, server.session(neo4j.WRITE_ACCESS) as session:

        def send(cypher, table):
            for batch in table.to_batches(ROWS):
                session.run(f"UNWIND $rows AS row {cypher}", rows=batch.to_pylist()).consume()

        for label, kind in NODES.items():
            session.run(f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.id IS UNIQUE").consume()
            send(f"MERGE (n:{label} {{id: row.id}}) SET n += row", build.table(kind.table))
        for name, kind in EDGES.items():
            key = ", ".join(f"{column}: row.{column}" for column in kind.identity[2:])
            rest = ", ".join(f"e.{column} = row.{column}" for column in kind.properties)
            for start, end, part in by_labels(kind, build.table(kind.table)):
                ends = f"(a:{start} {{id: row.from_id}}), (b:{end} {{id: row.to_id}})"
                merge = f"MERGE (a)-[e:{name} {{{key}}}]->(b)"
                send(f"MATCH {ends} {merge} {rest and 'SET ' + rest}", part)
