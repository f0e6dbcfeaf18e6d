"""The stores: library queries, look-ups against `wn`, loads against MERGE, and the CLI's start."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

import neo4j
from harness import Bench, Timing, best_of

from treille import Exporter, Graph
from treille.graph.batches import ROWS
from treille.graph.embedded import by_labels
from treille.graph.library import library
from treille.graph.load import load
from treille.graph.schema import EDGES, NODES
from treille.graph.server import Server
from treille.home import Build, Home

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.neo4j import Neo4jServer

# The dearest value of each type of parameter.
HARDEST = {"Verb": "passer", "Word": "faire", "Frame": "SUJ:NP,OBJ:NP"}
WORDS = 10_000


def run(bench: Bench) -> Iterator[Timing]:
    for size, home in bench.homes.items():
        with Graph(home) as graph:
            yield from _queries(graph, f"{size}, embedded")
        yield from _commands(home, size)
    size = "real" if bench.large else "sample"
    note = "" if bench.large else "fixed costs only: compare with `large`"
    yield replace(_against_wn(bench.homes[size], size, bench.scratch / "wn"), note=note)
    yield from _loads(bench, size, note)


def _queries(graph: Graph, input_: str) -> Iterator[Timing]:
    for query in library().values():
        if not query.staged:
            values = {n: HARDEST.get(p.type, p.example) for n, p in query.parameters.items()}
            seconds = best_of(1 if query.report else 3, partial(graph.rows, query.name, **values))
            yield Timing(f"query {query.name}", input_, seconds, note="report" * query.report)
    (donner,) = graph.lookup("donner", "v")
    yield Timing("profile of donner", input_, best_of(3, partial(graph.profile, donner)))


def _commands(home: Path, size: str) -> Iterator[Timing]:
    def python(*arguments: str) -> float:
        command = [sys.executable, *arguments]
        return best_of(3, partial(subprocess.run, command, check=True, capture_output=True))

    floor = python("-c", "import typer, ladybug, msgspec")
    for command in ("show donner", "query verb_frame_grids --param verb=donner"):
        seconds = python("-m", "treille", *command.split(), "--home", str(home))
        yield Timing(f"treille {command}", size, seconds, "importing its libraries", floor)


def _against_wn(home: Path, size: str, folder: Path) -> Timing:
    """Both sides hold the same wordnet, start closed, and must find the same links."""
    import wn

    folder.mkdir(exist_ok=True)
    wn.config.data_directory = folder
    Exporter(home).lmf(folder / "treille.xml")
    wn.add(folder / "treille.xml", progress_handler=None)
    nouns = Home(home).current().table("edges.HAS_SENSE")["from_id"].unique().to_pylist()
    nouns = [noun.removeprefix("noun:") for noun in nouns if noun.startswith("noun:")]
    words = nouns[:: max(1, len(nouns) // WORDS)][:WORDS]
    links = []

    def ours() -> None:
        with Graph(home) as graph:
            rows = graph.senses(words, "n").rows
        links.append({(word, synset) for word, _, synset, *_ in rows})

    def theirs() -> None:
        wordnet = wn.Wordnet(expand="", normalizer=None, search_all_forms=False)
        rows = [(w, s, s.hypernyms()) for w in words for s in wordnet.synsets(w, "n")]
        links.append({(word, synset.id[-10:]) for word, synset, _ in rows})

    seconds, peer_seconds = best_of(3, ours), best_of(3, theirs)
    assert links[0] == links[-1]
    return Timing(
        "word → synsets → hypernyms", f"{size}, {len(words):,} nouns", seconds, "wn", peer_seconds
    )


def _loads(bench: Bench, size: str, note: str) -> Iterator[Timing]:
    """Each side gets a new, empty server: a second load would find the Java compiler warm."""
    home = bench.homes[size]
    with _server(bench, "ours") as uri:
        seconds = best_of(1, partial(load, uri, home))
        yield Timing("Neo4j load, nothing changed", size, best_of(1, partial(load, uri, home)))
        with Graph(neo4j=uri) as graph:
            yield from _queries(graph, f"{size}, Neo4j")
    with _server(bench, "peer") as uri:
        peer_seconds = best_of(1, partial(_merge, uri, Home(home).current()))
    yield Timing("Neo4j load", size, seconds, "UNWIND … MERGE", peer_seconds, note)


@contextmanager
def _server(bench: Bench, name: str) -> Iterator[str]:
    server = Neo4jServer(bench.scratch / name, 2048 if bench.large else 512)
    with server, patch.dict(os.environ, server.credentials):
        yield server.uri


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
