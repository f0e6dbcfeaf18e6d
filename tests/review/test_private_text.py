"""Sentences of the builder's own corpus leave the home only when asked for."""

import pytest

import treille
from support.small_graph import GIVE, publish_small, scored
from treille.core.links import Evidence, write_evidence

PRIVATE = "Une phrase confidentielle."


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    evidence = [Evidence("sentence", PRIVATE, source="corpus"), Evidence("frame", "kept")]
    link = ("verb:donner", GIVE, False, "inferred", 0.6, True)
    memberships = scored(link, evidence=write_evidence(evidence))
    return publish_small(tmp_path_factory, memberships=memberships)


@pytest.mark.parametrize("option", [[], ["--corpus-sentences"]])
def test_a_sheet_quotes_them_only_if_asked(cli, home, tmp_path, option):
    cli("review", "export", tmp_path / "a.csv", "--doubtful", *option, "--home", home)
    text = (tmp_path / "a.csv").read_text(encoding="utf-8")
    assert (PRIVATE in text, "frame: kept" in text) == (bool(option), True)


def test_a_load_sends_them_only_if_asked_and_takes_them_back(home, neo4j_address):
    for asked in (False, True, False):
        treille.load(neo4j_address, home, corpus_sentences=asked)
        with treille.open(neo4j=neo4j_address) as graph:
            (text,) = graph.query("verb_classes", verb="donner")["evidence"]
        assert (PRIVATE in text, "kept" in text) == (asked, True)
