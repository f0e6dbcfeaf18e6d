import re

import pytest

from treille.errors import InputError
from treille.graph.api import Graph
from treille.graph.library import find_query, library, read_query
from treille.graph.marks import confined
from treille.graph.rows import QueryError


def comparable(value):
    """The stores add floats in different orders."""
    if isinstance(value, list):
        return [comparable(item) for item in value]
    return pytest.approx(value, abs=1e-9) if isinstance(value, float) else value


@pytest.mark.parametrize("name", library())
def test_both_stores_give_the_same_rows(name, sample_graph, neo4j_uri):
    query = find_query(name)
    embedded = sample_graph.rows(name, **query.examples)
    with Graph(neo4j=neo4j_uri) as server:
        served = server.rows(name, **query.examples)
    assert served.columns == embedded.columns
    assert served.rows == comparable(embedded.rows)
    assert embedded.rows or query.staged


@pytest.mark.parametrize("name", library())
def test_a_query_is_documented_and_can_be_confined(name):
    query = find_query(name)
    assert query.summary
    assert set(re.findall(r"\$(\w+)", query.cypher)) == set(query.parameters)
    assert None not in query.examples.values()
    cypher = confined(query.cypher)
    assert not re.search(r"\)<?-->?\(|MATCH \(\)\s", cypher), "bracket each edge, label each start"
    assert cypher.count("-[") == cypher.count("treille: true}]")


def test_no_two_queries_share_a_name():
    folder = find_query("verb_frames").file.parents[1]
    assert len(list(folder.glob("*/*.cypher"))) == len(library())


def test_a_prepared_query_takes_new_values(sample_graph):
    for limit in (2, 5, 1):
        assert len(sample_graph.rows("similar_verbs", verb="donner", limit=limit).rows) == limit
    for verb in ("donner", "casser", "donner"):
        assert set(sample_graph.query("concept_frame_grids", verb=verb)["verb"]) <= {verb}


def test_values_given_as_text_are_typed():
    bound = find_query("similar-verbs").bind({"verb": "verb:donner", "limit": "3"})
    assert bound == {"verb": "verb:donner", "limit": 3}
    assert find_query("similar_verbs").bind({"verb": "lire"}) == {"verb": "verb:lire", "limit": 20}


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("verb_frame", {}, "Did you mean verb_frames"),
        ("verb_frames", {}, "needs the parameter verb. For example: verb=donner"),
        ("verb_frames", {"lemma": "lire"}, "no parameter 'lemma'. It takes: verb"),
        ("similar_verbs", {"verb": "lire", "limit": "many"}, "limit cannot be 'many'"),
        ("similar_verbs", {"verb": "lire", "limit": -1}, "limit cannot be -1"),
    ],
)
def test_a_bad_call_says_what_to_do(name, values, message):
    with pytest.raises(QueryError, match=message):
        find_query(name).bind(values)


def test_a_value_is_never_read_as_cypher(sample_graph):
    assert sample_graph.rows("frame_verbs", frame="'}) RETURN 1 //").rows == []


def test_a_bad_tag_is_reported_with_its_line(tmp_path):
    file = tmp_path / "bad.cypher"
    file.write_text("// Doc.\n// @param verb Verbe The verb.\nRETURN 1", encoding="utf-8")
    with pytest.raises(InputError, match="line 2"):
        read_query(file)
