import shutil
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

from support.stores import edge, publish_graph
from treille.errors import TreilleError
from treille.graph.api import Graph
from treille.graph.embedded import write_store
from treille.graph.rows import QueryError
from treille.graph.schema import EDGES, NODES
from treille.graph.scratch import ScratchGraph
from treille.home import Home


def test_the_store_holds_every_row_of_the_build(sample_graph):
    for name, kind in (NODES | EDGES).items():
        pattern = f"(a)-[x:{name}]->(b)" if kind.starts else f"(x:{name})"
        keys = ["a.id", "b.id"] if kind.starts else ["x.id"]
        columns = ", ".join([*keys, *(f"x.{column}" for column in kind.properties)])
        rows = sample_graph.cypher_rows(f"MATCH {pattern} RETURN {columns}").rows
        table = sample_graph.build.table(kind.table).to_pylist()
        assert sorted(rows) == sorted(list(row.values()) for row in table), name


def test_the_store_is_read_only(sample_graph):
    with pytest.raises(QueryError, match="read-only"):
        sample_graph.cypher("CREATE (:Verb {id: 'verb:x'})")


def test_a_parameter_with_no_value_is_refused(sample_graph):
    assert sample_graph.cypher_rows("RETURN '$a' + $b", b="!").rows == [["$a!"]]
    with pytest.raises(QueryError, match=r"\$lemma"):
        sample_graph.cypher("MATCH (v:Verb) WHERE v.lemma = $lemma RETURN v", lema="lire")


def test_threads_share_a_graph(sample_graph):
    def describe(text):
        return [sample_graph.profile(word) for word in sample_graph.lookup(text)]

    texts = ["donner", "casser", "voiture", "voler"] * 20
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(describe, texts)) == [describe(text) for text in texts]


def test_an_open_graph_outlives_rebuilds(tmp_path):
    home = publish_graph(tmp_path, HAS_FRAME=[edge("verb:lire", "frame:SUJ:NP")])
    with Graph(home) as graph:
        for verb in ("verb:rire", "verb:dire"):
            publish_graph(home, HAS_FRAME=[edge(verb, "frame:SUJ:NP")])
        assert list(graph.query("frame_verbs", frame="SUJ:NP")["verb"]) == ["lire"]
    with Graph(home) as graph:
        assert list(graph.query("frame_verbs", frame="SUJ:NP")["verb"]) == ["dire"]


@pytest.mark.parametrize("kept", [0, 100, 20_000])
def test_a_damaged_store_gets_one_clear_message(sample_home, tmp_path, kept):
    home = shutil.copytree(sample_home, tmp_path / "home")
    store = Home(home).current().store
    store.write_bytes(store.read_bytes()[:kept])
    with pytest.raises(TreilleError, match="run `treille build` again"):
        Graph(home)


@pytest.mark.parametrize("room", [1_000, 200_000])
def test_a_full_disk_gets_one_clear_message(sample_home, tmp_path, room):
    resource = pytest.importorskip("resource")
    build, limits = Home(sample_home).current(), resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(TreilleError, match="disk has room"):
        try:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
            write_store(tmp_path / "store", build.table)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_scratch_graph_fills_in_nodes_and_properties():
    senses = pd.DataFrame(
        {
            "from_id": ["noun:auto", "noun:voiture", "noun:voiture"],
            "to_id": "02958343-n",
            "origin": ["gold", "gold", "predicted"],
            "not_in_the_schema": 1,
        }
    )
    with ScratchGraph({"HAS_SENSE": senses, "HYPERNYM": senses[:0]}) as graph:
        found = graph.query("word_synsets", word="voiture")
    assert sorted(found["origin"]) == ["gold", "predicted"]
    assert set(found["word"]) == {"voiture"}
    assert found["score"].isna().all()


def test_a_path_can_cross_the_whole_real_lattice(real_tables):
    """Ladybug stops a variable-length path at 30 steps."""
    covers = real_tables["covers"]
    for _ in range(30):
        covers = covers[covers["to_id"].isin(covers["from_id"])]
    assert len(real_tables["covers"]) > 10_000
    assert covers.empty
