"""Senses from the stage's table to every output: doubt, rank, definitions and forms."""

import json
import shutil

import pytest
import rdflib
import wn
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import treille
from support.small_graph import CAR, CHANGE, WAKE, publish_small, scored, table
from treille.graph.links import SHAPES, link_row, read_link
from treille.graph.schema import LINKS
from treille.home import Home
from treille.review import Desk

COACH, STADIUM, EYE = "02959942-n", "04295881-n", "05311054-n"
DEFINITION, EXAMPLE = "Véhicule à moteur & à <quatre> roues.", "le bruit a réveillé Max"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    senses = scored(
        ("noun:voiture", COACH, False, "source", 0.99, True),
        ("noun:voiture", CAR, False, "inferred", 0.8, True),
        ("noun:voiture", STADIUM, False, "source", 0.2, False),
        ("verb:voiture", CHANGE, False, "source", 0.01, False),
        ("verb:réveiller", WAKE, False, "source", 0.9, True),
        ("verb:réveiller", WAKE, True, "source", 0.9, True),
        ("noun:œil", EYE, False, "source", 0.9, True),
        validated=False,
    ).assign(
        commonness=[-2.0, 3.0, 1.0, 0.0, 1.0, 0.5, 0.0],
        definition=["", DEFINITION, *[""] * 5],
        example=[*[""] * 4, EXAMPLE, "", ""],
    )
    glosses = {CAR: "a motor vehicle", COACH: "a coach", STADIUM: "a stadium", EYE: "the eye"}
    synsets = glosses | {WAKE: "wake", CHANGE: "change"}
    return publish_small(
        tmp_path_factory,
        ("WOLF", "WikDict", "Dicovalence", "Lefff"),
        senses=senses,
        synsets=table(
            "id pos ili gloss english lexname",
            *[(s, s[-1], f"i{int(s[:-2])}", gloss, [gloss], "x") for s, gloss in synsets.items()],
        ),
        artifact_senses=scored(("noun:voiture", EYE, False, "inferred", 0.999, True)),
        entries=table("id source example", ("entry:dicovalence:1", "dicovalence", EXAMPLE)),
        frequencies=table("lemma pos frequency", ("voiture", "n", 120.5), ("voiture", "v", 1.0)),
        lefff=table(
            "form category lemma tags",
            *[("yeux", "nc", "œil", "mp"), ("œils", "nc", "œil", "mp")],
            *[("réveillons", "v", "réveiller", "P1p"), ("réveillé", "adj", "réveiller", "Kms")],
        ),
    )


@pytest.fixture
def home(original, tmp_path):
    return Home(shutil.copytree(original, tmp_path / "home"))


def ranks(home):
    """The noun's senses, which the store and the desk must number alike."""
    at_desk = Desk(home).links("HAS_SENSE", "from_id", "noun:voiture")
    with treille.open(home) as graph:
        senses = graph.profile(*graph.lookup("noun:voiture")).senses
        assert list(graph.query("word_synsets", word="voiture")["synset"]) == [
            s.to_id for s in senses
        ]
    assert [(k.key, k.rank) for k in at_desk if k.accepted] == [(s.key, s.rank) for s in senses]
    return {sense.synset: sense.rank for sense in senses}


def test_senses_are_ranked_by_commonness_after_decisions(home):
    assert ranks(home) == {CAR: 1, COACH: 2, EYE: 3}  # one with no commonness comes last
    desk = Desk(home)
    desk.accept("sense", "voiture", STADIUM)
    desk.reject("sense", "voiture", CAR)
    assert ranks(home) == {STADIUM: 1, COACH: 2, EYE: 3}


def test_a_word_with_only_doubted_senses_is_offered_by_no_lookup(original):
    with treille.open(original) as graph:
        (noun,) = graph.lookup("voiture")
        assert graph.lookup("voiture", "v") == []
        assert graph.suggest("voit") == [noun] == graph.lookup("voiture")
        assert [row[2] for row in graph.senses(["voiture"]).rows] == [CAR, COACH, EYE]
        profile = graph.profile(noun)
        audit = graph.query("doubtful_senses")
        coverage = graph.query("wordnet_coverage").set_index("pos")
    assert profile.frequency == 120.5
    (doubted,) = profile.doubted_senses
    assert (doubted.key, doubted.status) == (("HAS_SENSE", noun.id, STADIUM, False), "doubted")
    assert audit[["synset", "doubted"]].to_numpy().tolist() == [[CHANGE, True], [STADIUM, True]]
    assert coverage.loc["n", "senses_after"] == 4


def test_a_doubted_sense_waits_for_review_and_accepting_restores_it(home):
    desk = Desk(home)
    assert [link.to_id for link in desk.queue("sense", "doubtful").links] == [CHANGE, STADIUM]
    assert desk.queue("sense").total == 0
    assert desk.accept("DOUBTED_SENSE", "voiture", CHANGE).type == "HAS_SENSE"
    desk.reject("sense", "voiture", STADIUM)
    with treille.open(home) as graph:
        assert graph.profile(*graph.lookup("voiture", "v")).senses[0].origin == "reviewed"
        assert not graph.cypher_rows("MATCH ()-[x:DOUBTED_SENSE]->() RETURN x").rows
    assert desk.degrees("DOUBTED_SENSE").total() == 0


def test_show_gives_definitions_and_folds_the_doubted(cli, original):
    page = cli("show", "voiture", "--home", original).stdout
    assert "120 per million" in page and "1 of WOLF's, probably wrong" in page
    assert page.index(DEFINITION) < page.index(COACH) and STADIUM not in page
    assert STADIUM in cli("show", "voiture", "--all", "--home", original).stdout
    (profile,) = json.loads(cli("show", "réveiller", "--json", "--home", original).stdout)
    assert (profile["senses"][0]["example"], profile["senses"][0]["synset"]) == (EXAMPLE, WAKE)


def test_the_explorer_folds_doubted_senses_and_does_not_offer_their_word(explorer, home):
    client = explorer(home.path)

    def found(text):
        return [node["id"] for node in client.get("/api/search", params={"q": text}).json()]

    page = client.get("/api/node", params={"id": "noun:voiture"}).json()
    senses, doubted = page["relations"]
    assert senses["neighbours"][0]["link"]["details"]["definition"] == DEFINITION
    assert (doubted["type"], doubted["left_out"], doubted["total"]) == ("DOUBTED_SENSE", True, 1)
    assert (page["homographs"], found("voit"), found("verb:voiture")) == ([], ["noun:voiture"], [])
    key = {"type": "sense", "from_id": "voiture", "to_id": CHANGE}
    for decision, words in (("accept", 2), ("reject", 1)):
        client.post("/api/decisions", json={"key": key, "decision": decision}).raise_for_status()
        assert len(found("voit")) == words


@pytest.mark.parametrize(
    ("kind", "name", "sign"),
    [
        ("rdf", "a.nt", "verb:voiture"),
        ("lmf", "a.xml", "voiture-v"),
        ("wolf", "a.tab", CHANGE),
        ("csv", "files", "verb:voiture"),
    ],
)
def test_only_a_minimum_score_exports_what_is_doubted(original, tmp_path, kind, name, sign):
    for score, expected in ((None, False), (0.1, False), (0, True)):
        getattr(treille.Exporter(original, min_score=score), kind)(tmp_path / name)
        files = [file for file in tmp_path.rglob("*") if file.is_file()]
        assert any(sign in file.read_text(encoding="utf-8") for file in files) == expected


def test_a_definition_that_only_names_a_synonym_comes_last(tmp_path_factory, tmp_path):
    senses = scored(
        ("noun:auto", CAR, False, "source", 0.99, True),
        ("noun:voiture", CAR, False, "source", 0.8, True),
        validated=False,
    ).assign(commonness=1.0, definition=["Voiture", DEFINITION], example="")
    car = (CAR, "n", "i1", "a car", ["car"], "x")
    synsets = table("id pos ili gloss english lexname", car)
    home = publish_small(tmp_path_factory, ("WOLF", "WikDict"), senses=senses, synsets=synsets)
    treille.Exporter(home).lmf(path := tmp_path / "fr.xml")
    texts = [node.text for node in etree.parse(path).iter("Definition")]
    assert texts == [DEFINITION, "Voiture", "a car"]
    treille.Exporter(home).wolf(path := tmp_path / "fr.tab")
    assert path.read_text(encoding="utf-8").splitlines()[-2:] == [
        f"{CAR}\tfra:def\t0\t{DEFINITION}",
        f"{CAR}\tfra:def\t1\tVoiture",
    ]


def test_wn_gives_ranks_french_definitions_and_forms(original, tmp_path, shared):
    treille.Exporter(original, min_score=0).lmf(path := tmp_path / "fr.xml")
    dtd = etree.DTD(shared / "standards" / "wn-lmf" / "WN-LMF-1.3.dtd")
    assert dtd.validate(etree.parse(path)), dtd.error_log
    wn.config.data_directory = tmp_path
    wn.add(path, progress_handler=None)
    french = wn.Wordnet("treille-fr")
    synsets = french.synsets("voiture", "n")
    assert [synset.id[-10:] for synset in synsets] == [CAR, COACH, EYE, STADIUM]
    assert [synset.definition() for synset in synsets[:2]] == [DEFINITION, "a coach"]
    definition, gloss = synsets[0].definitions(data=True)
    assert (definition.language, gloss.language) == ("fr", "en")
    assert definition.metadata() == {"source": "wikdict"}
    (example,) = french.senses("réveiller")[0].examples(data=True)
    assert (example.text, example.metadata()) == (EXAMPLE, {"source": "dicovalence"})
    for typed, lemma in [
        ("yeux", "œil"),
        ("oeil", "œil"),
        ("oeils", "œil"),
        ("réveillons", "réveiller"),
    ]:
        assert [word.lemma() for word in french.words(typed)] == [lemma]
    rights = french.lexicons()[0].metadata()["rights"]
    assert all(source in rights for source in ("WikDict", "Dicovalence", "Lefff"))


def test_rdf_marks_definitions_as_french_and_credits_them(original):
    graph = treille.Exporter(original).rdflib()
    asked = """SELECT ?text ?title { ?sense a ontolex:LexicalSense ; tr:rank 1 ;
               skos:definition|skos:example ?text ;
               (tr:definitionSource|tr:exampleSource)/dct:title ?title }"""
    assert {(text, str(title)) for text, title in graph.query(asked)} == {
        (rdflib.Literal(DEFINITION, "fr"), "WikDict"),
        (rdflib.Literal(EXAMPLE, "fr"), "Dicovalence"),
    }


def test_the_tab_file_goes_by_rank(original, tmp_path):
    treille.Exporter(original).wolf(tmp_path / "a.tab")
    text = (tmp_path / "a.tab").read_text(encoding="utf-8")
    assert [row[:10] for row in text.splitlines() if row.endswith("\tvoiture")] == [CAR, COACH, EYE]
    assert f"{CAR}\tfra:def\t0\t{DEFINITION}" in text and "WikDict" in text


@given(
    st.sampled_from(list(LINKS)), st.sampled_from(["source", "inferred", "reviewed"]), st.booleans()
)
def test_a_link_holds_every_property_of_its_type(type, origin, accepted):
    values = {"string": "x", "strings": ["x"], "int": 2, "float": 0.5, "bool": True}
    row = {name: values[kind] for name, kind in LINKS[type].properties.items()}
    row |= {"from_id": "verb:a", "to_id": "b", "origin": origin, "accepted": accepted}
    row["evidence"] = '[{"kind":"frame","text":"x"}]'
    link = read_link(type, row)
    assert isinstance(link, SHAPES[type]) and link_row(link) == row
