"""Loading and exporting some layers only."""

import csv
from contextlib import closing

import neo4j
import pytest
import rdflib

from treille import Exporter, Graph, TreilleError
from treille.core.progress import Progress
from treille.export.view import View
from treille.graph.layers import chosen_layers, layer_table, needed_by
from treille.graph.library import library
from treille.graph.load import load
from treille.graph.schema import EDGES, LAYERS, NODES
from treille.graph.server import Server
from treille.home import Home

AURA = (200_000, 400_000)  # the nodes and edges that a free instance takes


def held(home, layers):
    """The ids of the nodes that a load writes, the ends of its edges, and how many edges."""
    build = Home(home).current()
    nodes = [i for k in NODES.values() for i in layer_table(build, k, layers)["id"].to_pylist()]
    edges = [layer_table(build, kind, layers) for kind in EDGES.values()]
    ends = {i for table in edges for end in ("from_id", "to_id") for i in table[end].to_pylist()}
    return set(nodes), ends, sum(map(len, edges))


class Listening(Progress):
    def __init__(self, probe=lambda: None):
        self.heard, self.probe = [], probe

    def announce(self, text):
        self.heard.append((text, self.probe()))


def test_the_layers_share_out_the_edges(sample_home):
    assert {kind.layer for kind in (NODES | EDGES).values()} == set(LAYERS)
    assert sum(held(sample_home, [layer])[2] for layer in LAYERS) == held(sample_home, LAYERS)[2]


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_has_nothing_dangling(sample_home, layer):
    nodes, ends, edges = held(sample_home, [layer])
    assert edges and ends <= nodes < held(sample_home, LAYERS)[0]
    view = View(Home(sample_home).current(), min_score=0, layers=(layer,))
    assert {row[0] for kind in NODES.values() for row in view.rows(kind, "id")} == nodes
    graph = Exporter(sample_home, layers=[layer]).rdflib("urn:x:")
    ours = {o for o in graph.objects() if isinstance(o, rdflib.URIRef) and o.startswith("urn:x:")}
    assert ours <= set(graph.subjects())


def test_the_real_verbs_fit_a_free_aura(real_home):
    nodes, ends, edges = held(real_home, ["verbs"])
    assert ends <= nodes and "verb:prendre en compte" in nodes
    assert 20_000 < len(nodes) < AURA[0] and 100_000 < edges < AURA[1]


def test_the_command_exports_the_layers_named(cli, sample_home, tmp_path):
    layers = ("--layer", "Verbs", "--layer", "artifacts")
    assert cli("export", "csv", tmp_path, *layers, "--home", sample_home).returncode == 0

    def rows(name):
        with (tmp_path / f"{name}.csv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    assert rows("edges.IN_CLASS") and rows("edges.IN_ARTIFACT_CLASS")
    assert not rows("nodes.Concept") and not rows("edges.HAS_SENSE")
    assert rows("load")[0]["layers:string[]"] == "verbs;artifacts"


def test_a_wrong_layer_is_named(sample_home, tmp_path):
    with pytest.raises(TreilleError, match=r"'verb' is no layer\. Choose from verbs, lattice"):
        chosen_layers(["verb"])
    with pytest.raises(TreilleError, match="Add --layer wordnet"):
        Exporter(sample_home, layers="verbs").lmf(tmp_path / "a.xml")
    with pytest.raises(TreilleError, match="Add --layer verbs"):
        Exporter(sample_home, layers="wordnet,lattice").verbnet(tmp_path / "classes")


@pytest.mark.parametrize(
    ("cypher", "needed"),
    [
        ("MATCH (w:Verb|Noun) RETURN w", []),
        ("MATCH (s : Synset) RETURN s", ["Synset"]),
        ("MATCH (:Frame)-[:IMPLIES|`HAS_FRAME`]-() RETURN 1", ["IMPLIES", "HAS_FRAME"]),
        ("MATCH (v:Verb {id: 'a:Synset'}) // -[:HYPERNYM]-\nRETURN v", []),
    ],
)
def test_what_a_query_needs(cypher, needed):
    assert [kind.name for kind in needed_by(cypher)] == needed


def test_a_load_of_one_layer(neo4j_uri, sample_home, sample_graph, cli):
    with Graph(neo4j=neo4j_uri) as server:

        def size():
            counts = ("MATCH (x:Treille)", "MATCH (:Treille)-[x]->()")
            return tuple(server.cypher_rows(f"{c} RETURN count(x)").rows[0][0] for c in counts)

        whole, progress = size(), Listening(size)
        loaded = load(neo4j_uri, sample_home, layers=["verbs"], progress=progress)
        nodes, _, edges = held(sample_home, ["verbs"])
        assert size() == (loaded.nodes, loaded.edges) == (len(nodes), edges)
        ((plan, size_then),) = progress.heard
        assert size_then == whole and f"{len(nodes):,} nodes and {edges:,} edges" in plan
        assert "will be removed: lattice, nominalizations, wordnet, artifacts" in plan
        assert not load(neo4j_uri, sample_home, layers=["verbs"]).written

        for name in ("verb_senses", "sense_constructions", "class_members"):
            values = library()[name].examples
            assert server.rows(name, **values).rows == sample_graph.rows(name, **values).rows
        with pytest.raises(TreilleError, match=r"layer wordnet.*--layer verbs --layer wordnet"):
            server.rows("sense_synsets", verb="voler")
        with pytest.raises(TreilleError, match="layer lattice"):
            server.cypher_rows("MATCH (c:Concept) RETURN count(c)")
        shown = cli("show", "voler", "--neo4j", neo4j_uri, "--home", sample_home)
        assert "steal-10.5" in shown.stdout and "without these layers: lattice" in shown.stderr

        with closing(Server(neo4j_uri)) as owner, owner.session(neo4j.WRITE_ACCESS) as session:
            session.run("CREATE (:Concept {mine: true})").consume()
            try:
                assert server.cypher_rows("MATCH (c:Concept) RETURN count(c)").rows == [[1]]
            finally:
                session.run("MATCH (c:Concept {mine: true}) DELETE c").consume()

        assert "MEMBER_OF" not in load(neo4j_uri, sample_home).written
        assert size() == whole and server.rows("sense_synsets", verb="voler").rows
