import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.stores import edge, publish_graph
from treille.graph.api import Graph
from treille.graph.rows import QueryError

WORDS = [
    *("verb:œuvrer", "verb:asseoir", "verb:pêcher", "verb:pécher", "noun:pêcher"),
    *("noun:pierre", "noun:Pierre", "adverb:s'il vous plaît", "noun:boîte à outils"),
]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return publish_graph(
        tmp_path_factory.mktemp("words"),
        HAS_SENSE=[edge(word, f"{n:08}-n", score=0.5) for n, word in enumerate(WORDS)],
        HYPERNYM=[edge("00000005-n", "00000009-n"), edge("00000005-n", "00000008-n")],
        HAS_FRAME=[edge("verb:pêcher", "frame:SUJ:NP,OBJ:NP"), edge("verb:pécher", "frame:SUJ:NP")],
    )


@pytest.fixture(scope="module", params=["by query", "by index"])
def graph(home, request):
    with Graph(home) as graph:
        if request.param == "by index":
            graph.suggest("a")
        yield graph


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("oeuvrer", ["verb:œuvrer"]),
        ("ŒUVRER", ["verb:œuvrer"]),
        ("OEUVRER", ["verb:œuvrer"]),
        ("s’asseoir", ["verb:asseoir"]),
        (" S'ASSEOIR ", ["verb:asseoir"]),
        (unicodedata.normalize("NFD", "pécher"), ["verb:pécher"]),
        ("pêcher", ["verb:pêcher", "noun:pêcher"]),
        ("PÉCHER", ["verb:pécher"]),
        ("pecher", ["verb:pécher", "verb:pêcher", "noun:pêcher"]),
        ("se pêcher", ["verb:pêcher"]),
        ("noun:pêcher", ["noun:pêcher"]),
        ("Pierre", ["noun:Pierre"]),
        ("PIERRE", ["noun:Pierre", "noun:pierre"]),
        ("s’il vous plait", ["adverb:s'il vous plaît"]),
        ("boite_a_outils", ["noun:boîte à outils"]),
        ("se pierre", []),
        ("", []),
    ],
)
def test_lookup_prefers_the_closest_spelling(graph, typed, ids):
    assert [word.id for word in graph.lookup(typed)] == ids


@given(st.text(st.characters(), max_size=12) | st.just("\udcff"))
def test_any_text_can_be_looked_up(graph, text):
    assert {word.id for word in graph.lookup(text)} <= set(WORDS)


def test_queries_forgive_spelling_but_never_guess(graph):
    assert list(graph.query("verb_frames", verb="PÊCHER")["frame"]) == ["SUJ:NP,OBJ:NP"]
    assert graph.query("verb_frames", verb="inconnu").empty
    with pytest.raises(QueryError, match="could be pécher or pêcher"):
        graph.query("verb_frames", verb="pecher")


def test_suggestions_complete_a_word(home):
    with Graph(home) as graph:
        assert [word.id for word in graph.suggest("OEU")] == ["verb:œuvrer"]
        assert [word.id for word in graph.suggest("se pec")] == ["verb:pécher", "verb:pêcher"]
        assert [word.id for word in graph.suggest("pêcher", 1)] == ["verb:pêcher"]
        assert graph.suggest(" ") == []
        assert graph.respell("assoir") == ["asseoir"]


def test_senses_of_many_words(graph):
    assert graph.senses(["pierre", "inconnu", "S'asseoir"]).rows == [
        ["pierre", "pierre", "00000005-n", False, 0.5, ["00000008-n", "00000009-n"]],
        ["S'asseoir", "asseoir", "00000001-n", False, 0.5, []],
    ]
    assert [row[2] for row in graph.senses(["pêcher"], "n").rows] == ["00000004-n"]
    assert graph.senses([]).rows == []


def test_a_profile_gives_each_link_its_key_and_evidence(small_home):
    with Graph(small_home) as graph:
        donner, don, bol = (graph.profile(*graph.lookup(t)) for t in ("donner", "don", "bol"))
    assert [frame.frame for frame in donner.frames] == ["SUJ:NP,OBJ:NP,AOBJ:PP"]
    (membership,) = donner.classes
    assert (membership.type, membership.to_id) == ("MEMBER_OF", "class:give-13.1")
    assert membership.evidence[0].kind == "translation"
    (from_noun,), (from_verb,) = don.base_verbs, donner.nominalizations
    assert (from_noun.key, from_noun.evidence) == (from_verb.key, from_verb.evidence)
    assert from_noun.meanings == ["give"]
    assert [(link.from_id, link.to_id) for link in don.base_verbs] == [("verb:donner", "noun:don")]
    assert [link.to_id for link in bol.artifact_classes] == ["artifact:container"]


def test_both_stores_describe_words_alike(sample_graph, neo4j_uri):
    texts = ["DONNER", "s’asseoir", "pecher", "voiture", "construction", "rapide", "vite"]
    whole = "MATCH p = (v:Verb {id: $id})-[e:HAS_FRAME]->(f) RETURN v, e, p ORDER BY f.id"

    def answers(graph):
        profiles = [graph.profile(word) for text in texts for word in graph.lookup(text)]
        rows = graph.cypher_rows(whole, id="verb:donner")
        return profiles, rows, graph.senses(texts), graph.suggest("co")

    with Graph(neo4j=neo4j_uri) as server:
        assert answers(server) == answers(sample_graph)
    assert len(answers(sample_graph)[0]) >= len(texts)
