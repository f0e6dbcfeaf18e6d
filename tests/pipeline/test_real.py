"""The default build of the real sources, as a user would first try it."""

import treille
from treille.graph.schema import LINKS
from treille.home import Home


def test_the_graph_has_its_expected_size_and_no_dangling_edge(real_home):
    manifest = Home(real_home).current().manifest
    assert manifest["sizes"]["Synset"] == 117_659
    assert 100 < manifest["sizes"]["Frame"] < 1000
    assert [count for count in manifest["report"] if "graph" in count["stage"]] == []


def test_donner_has_its_frame_its_grid_and_its_roles(real_home):
    with treille.open(real_home) as graph:
        links = graph.query("verb_frame_grids", verb="donner")
    giving = links[(links["class"] == "give-13.1") & (links["frame"] == "SUJ:NP,OBJ:NP,AOBJ:PP")]
    assert list(giving["linking"]) == ["SUJ=Agent,OBJ=Theme,AOBJ=Recipient"]


def test_every_scored_link_has_evidence_and_sources_of_the_build(real_home, real_tables):
    known = {source["name"] for source in Home(real_home).current().manifest["sources"]}
    for name in LINKS:
        links = real_tables[f"edges.{name}"]
        assert links["score"].between(0, 1).all(), name
        assert (links["evidence"] != "[]").all(), name
        assert set(links["sources"].explode().dropna()) <= known, name
