"""Words, names and queries as people type them."""

import threading

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.stores import edge, publish_graph
from treille.core.spelling import fold
from treille.graph.api import Graph
from treille.graph.forms import Forms
from treille.graph.library import library
from treille.graph.rows import QueryError
from treille.home import Home

LEFFF = """donnait v donner I3s, donne v donner P3s, allait v aller I3s, yeux nc œil mp,
est v être P3s, est nc est ms, suis v être P1s, suis v suivre P1s, était v être I3s, a v avoir P3s,
levée v lever Kfs, levée adj lever Kfs, lève v lever P3s, pris v prendre Km, prend v prendre P3s,
pommes nc pomme fp, cartes nc carte fp, bleues adj bleu fp, voiture v voiturer P3s,
porte v porter P3s, œufs nc œuf mp"""
FREQUENCIES = {
    **{f"verb:{verb}": 50 for verb in ("donner", "aller", "lever", "porter", "suivre", "taguer")},
    **{"verb:être": 900, "verb:prendre en compte": 5, "verb:voiturer": 0, "verb:allaiter": 1},
    **{f"noun:{noun}": 50 for noun in ("œil", "œuf", "est", "porte", "voiture", "pharmacie")},
    **{"noun:pomme de terre": 5, "noun:carte bleue": 1, "noun:Donat": 0, "adjective:levé": 1},
    **{"verb:écrire": 9, "verb:zoomer": 1},
}
FRAME = "frame:SUJ:NP,OBJ:NP"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    def words(prefix):
        return [{"id": i, "frequency": f} for i, f in FREQUENCIES.items() if i.startswith(prefix)]

    home = publish_graph(
        tmp_path_factory.mktemp("forms"),
        **{label: words(label.lower()) for label in ("Verb", "Noun", "Adjective")},
        HAS_FRAME=[edge(f"verb:{verb}", FRAME) for verb in ("zoomer", "écrire", "donner")],
    )
    columns = zip(*(row.split() for row in LEFFF.split(",")), strict=True)
    table = pa.table(list(columns), ["form", "category", "lemma", "tags"])
    pq.write_table(table, Home(home).current().path / "tables" / "lefff.parquet")
    return home


@pytest.fixture(scope="module", params=["by query", "by index"])
def graph(home, request):
    with Graph(home) as graph:
        if request.param == "by index":
            graph.speller.index()
        yield graph


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("donnait", "*verb:donner"),
        ("YEUX", "*noun:œil"),
        ("oeufs", "*noun:œuf"),
        ("etait", "*verb:être"),
        ("suis", "*verb:être, *verb:suivre"),
        ("est", "noun:est, *verb:être"),
        ("porte", "noun:porte, *verb:porter"),
        ("voiture", "noun:voiture"),
        ("noun:porte", "noun:porte"),
        ("levée", "*verb:lever, *adjective:levé"),
        ("s’est levée", "*verb:lever"),
        ("elle ne s'est pas levée", "*verb:lever"),
        ("donne-t-il", "*verb:donner"),
        ("a pris en compte", "*verb:prendre en compte"),
        ("ne prend pas en compte", "*verb:prendre en compte"),
        ("pommes de terre", "*noun:pomme de terre"),
        ("cartes bleues", "*noun:carte bleue"),
        ("les yeux", "*noun:œil"),
        ("taguaient", "*verb:taguer"),
        ("à porte", ""),
        ("a donnait", ""),
    ],
)
def test_a_form_finds_its_lemma_and_says_so(graph, typed, found):
    assert ", ".join("*" * bool(word.form) + word.id for word in graph.lookup(typed)) == found


def test_a_part_of_speech_chooses_among_readings(graph):
    assert [word.lemma for word in graph.lookup("voiture", "v")] == ["voiturer"]
    assert [word.lemma for word in graph.suggest("allait")] == ["aller", "allaiter"]


@given(st.lists(st.text("aeéèœoEÉç'-.(", min_size=1, max_size=4), min_size=1, max_size=8))
def test_scanning_and_sorting_find_the_same_forms(forms):
    same = {"category": ["nc"] * len(forms), "tags": [""] * len(forms)}
    stream = pa.BufferOutputStream()
    pq.write_table(pa.table({"form": forms, "lemma": forms} | same), stream)
    scanned, indexed = (Forms(stream.getvalue().to_pybytes()) for _ in range(2))
    indexed.index()
    for form in forms:
        alike = sorted(other for other in forms if fold(other) == fold(form))
        for table in (scanned, indexed):
            assert sorted(row[0] for row in table._read(fold(form))) == alike


@pytest.mark.parametrize(
    ("typed", "meant"), [("dnoner", "donner"), ("farmacie", "pharmacie"), ("donait", "donner")]
)
def test_a_slip_is_mended_anywhere(graph, typed, meant):
    assert graph.respell(typed)[0] == meant


def test_show_and_query_say_how_they_read_a_word(cli, home):
    shown = cli("show", "s'est", "levée", "--home", home)
    assert shown.stdout.startswith("s'est levée is a form of lever (verb).")
    assert "also a form of être" in cli("show", "est", "--home", home).stdout
    asked = cli("query", "verb_frames", "-p", "verb=dnoner", "--format", "json", "--home", home)
    assert (asked.returncode, asked.stdout.strip()) == (0, "[]")
    assert "no verb 'dnoner'. Did you mean donner?" in asked.stderr


def test_words_sort_as_in_french(graph):
    verbs = graph.query("frame_verbs", frame=FRAME)["verb"]
    assert list(verbs) == ["donner", "écrire", "zoomer"]


@pytest.fixture(params=["embedded", "neo4j"])
def sample(request, sample_graph, sample_home):
    if request.param == "embedded":
        yield sample_graph
    else:
        with Graph(sample_home, request.getfixturevalue("neo4j_uri")) as server:
            yield server


def test_parameters_are_as_forgiving_as_words(sample):
    for query, parameter, clean, *typed in [
        ("preposition_verbs", "preposition", "à", "À", " a "),
        ("class_members", "vn_class", "give-13.1", "Give-13.1", "13.1", "give-13.1-1", "give"),
        ("frame_verbs", "frame", "SUJ:NP,OBJ:NP", "SUJ:NP, OBJ:NP", "obj np suj np"),
        ("grid_members", "grid", "AgExp-End-Theme", "theme agexp end"),
        ("artifact_members", "artifact_class", "road_transport", "Road transport"),
        ("synset_words", "synset", "02958343-n", "2958343", "eng-30-02958343-N"),
        ("concept_verbs", "concept", library()["concept_verbs"].examples["concept"], "18da0a"),
        ("alternation_verbs", "kind", "locative", "Locative"),
        ("verb_frames", "verb", "donner", "donnait", '"donner"'),
        ("derived_verb_senses", "verb", "démolir", "demolir"),
        ("causative_or_object_drop", "verbs", ["casser", "manger"], "Casser, MANGER,"),
        ("doubtful_senses", "pos", "", '""'),
        ("doubtful_senses", "pos", "n", "N", "noun"),
        ("doubtful_senses", "below", 0.5, "0,5", ".5"),
    ]:
        expected = sample.rows(query, **{parameter: clean})
        assert expected.rows or library()[query].staged, query
        for text in typed:
            answer = sample.rows(query, **{parameter: text})
            assert answer == expected and "has no" not in str(answer.notes), text


def test_a_value_that_names_nothing_offers_the_nearest(sample, caplog):
    assert sample.query("class_members", vn_class="giv-13").empty
    assert "no class 'giv-13'. Did you mean give-13.1?" in caplog.text
    assert (
        "For example: artifact_class="
        in sample.rows("artifact_members", artifact_class="z").notes[0]
    )
    assert sample.rows("base_verbs", noun="voiture").notes == []


@given(st.text(max_size=12) | st.just("\udcff"))
def test_any_text_may_be_a_name(sample_graph, text):
    for kind in ("VerbnetClass", "Frame", "Synset", "Concept", "prepositions"):
        assert len(sample_graph.names.suggest(kind, text, 3)) <= 3
        assert len(sample_graph.names.nearest(kind, text)) <= 4


def test_console_errors_name_their_cause(sample):
    for cypher, cause in {
        "MACTH (v) RETURN v": "Line 1: MACTH is not a keyword. Did you mean MATCH?",
        "\n/* a\nb */ MATCH (v:Verb)\nWHER true RETURN v": r"(?s)Line 4: WHER .* WHERE.*line:? 4",
        "MATCH (v:Verb {lemma: 's'asseoir'}) RETURN v": "an apostrophe ends the text 's'",
        "RETURN ‘a’": "straight quotes",
    }.items():
        with pytest.raises(QueryError, match=cause):
            sample.console(cypher)
    try:  # Neo4j finds nothing, where ladybug refuses
        said = sample.console("MATCH (v:Verbe)-[:MEMBRE_OF]->(c) RETURN v.lema").notes
    except QueryError as error:
        said = str(error).splitlines()[:3]
    assert [line.rpartition(" ")[2] for line in said] == ["Verb?", "MEMBER_OF?", "lemma?"]


@pytest.mark.parametrize(
    ("neo4j", "embedded"),
    [
        ("type(r)", "label(r)"),
        ("toFloat(1)", "cast(1 AS DOUBLE)"),
        ("[x IN [1] | x]", "list_transform([1], x -> x)"),
        ("round(1.5)", "round(1.5, 2)"),
        ("split('a b', ' ')", "string_split('a b', ' ')"),
    ],
)
def test_a_difference_from_neo4j_is_explained(sample_graph, neo4j, embedded):
    start = "MATCH (:Verb)-[r:HAS_FRAME]->() RETURN"
    with pytest.raises(QueryError, match=f"differs from Neo4j: .*{embedded.partition('(')[0]}"):
        sample_graph.cypher_rows(f"{start} {neo4j}")
    assert sample_graph.cypher_rows(f"{start} {embedded}").rows


def test_the_console_keeps_its_process_until_a_query_is_stopped(sample_home):
    earlier, stop = set(psutil.Process().children()), threading.Event()

    def workers():
        return set(psutil.Process().children()) - earlier

    with Graph(sample_home) as graph:
        assert graph.console("RETURN 1").rows == [[1]]
        first = workers()
        assert graph.console("RETURN 2").rows == [[2]] and workers() == first
        threading.Timer(0.1, stop.set).start()
        with pytest.raises(QueryError, match=r"stopped\.$"):
            graph.console(
                "MATCH (a), (b), (c), (d) RETURN max(a.id + b.id + c.id + d.id)", stop=stop
            )
        assert not workers()
        assert graph.console("RETURN 3").rows == [[3]]
    assert len(first) == 1 and not workers()
