"""The CSV export, through the real neo4j-admin."""

from support.neo4j import Neo4jServer
from treille import Exporter, Graph
from treille.graph.schema import EDGES, NODES
from treille.home import Home


def test_neo4j_admin_imports_the_same_graph(awkward_home, tmp_path, monkeypatch):
    server = Neo4jServer(tmp_path / "server")
    Exporter(awkward_home, min_score=0, corpus_sentences=True).csv(tmp_path / "csv")
    for file in (tmp_path / "csv").iterdir():  # neo4j-admin runs in the server's folder
        file.rename(server.folder / file.name)
    server.admin("database", "import", "full", "@./import.args")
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
