"""The CSV export, through the real neo4j-admin."""

import pytest

from support.neo4j import LONG_TERM, NEWEST, Neo4jServer
from treille import Exporter, Graph, load
from treille.graph.schema import EDGES, NODES
from treille.home import Home


@pytest.mark.parametrize("version", [LONG_TERM, NEWEST])
def test_neo4j_admin_imports_the_same_graph(awkward_home, tmp_path, monkeypatch, version):
    server = Neo4jServer(tmp_path / "server", version=version)
    Exporter(awkward_home, min_score=0, corpus_sentences=True).csv(tmp_path / "csv")
    server.admin("database", "import", "full", "@./import.args", cwd=tmp_path / "csv")
    for name, value in server.credentials.items():
        monkeypatch.setenv(name, value)
    build = Home(awkward_home).current()
    with server, Graph(neo4j=server.uri) as graph:
        assert len(graph.query("verb_frames", verb="donner"))
        for name, kind in (NODES | EDGES).items():
            pattern, keys = f"(x:{name})", ["x.id"]
            if kind.starts:
                pattern, keys = f"(a)-[x:{name}]->(b)", ["a.id", "b.id"]
            columns = ", ".join([*keys, *(f"x.{p}" for p in kind.properties)])
            rows = graph.cypher_rows(f"MATCH {pattern} RETURN {columns}").rows
            expected = [list(row.values()) for row in build.table(kind.table).to_pylist()]
            rows = [[[] if value is None else value for value in row] for row in rows]
            assert sorted(rows) == sorted(expected), name
        loaded = load(server.uri, awkward_home, layers=["verbs"])  # over what was imported
        assert graph.cypher_rows("MATCH (:Treille)-[x]->() RETURN count(x)").rows == [
            [loaded.edges]
        ]
        assert len(graph.query("verb_senses", verb="voler")) > 1
