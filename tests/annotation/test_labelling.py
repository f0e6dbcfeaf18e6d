"""Senses, classes and roles of plain French, with the real graph."""

import json
import pkgutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings

import treille
from support.corpus import random_sentences, tree
from treille.annotation.events import NOUNS
from treille.core.data import packaged_table
from treille.home import Home
from treille.methods.sense_choice.uses import DATA, core_senses


@pytest.fixture(scope="module")
def read(french_model, real_home):
    """Each predicate of a text, by its form, with its `roles` and its sense's `label`."""
    senses = Home(real_home).current().table("nodes.VerbSense", ["id", "label"]).to_pydict()
    labels = dict(zip(*senses.values(), strict=True))

    def run(text):
        return {
            record["text"]: record
            | {"label": labels[record["sense"]]}
            | {"roles": {argument["role"]: argument["text"] for argument in record["arguments"]}}
            for record in treille.analyse(text, real_home)
        }

    return run


@pytest.mark.parametrize(
    ("text", "auxiliary", "verb"),
    [
        ("Elle a pu terminer le rapport.", "pu", "terminer"),
        ("Elle va manger.", "va", "manger"),
        ("Elle vient de partir.", "vient", "partir"),
    ],
)
def test_a_modal_or_an_auxiliary_is_no_predicate(real_home, read, text, auxiliary, verb):
    found = read(text)
    assert auxiliary not in found
    assert "Elle" in found[verb]["roles"].values()


@pytest.mark.parametrize("start", ["La", "On a vu la"])
def test_an_event_noun_has_its_verb_s_class_and_roles(real_home, read, start):
    noun = read(f"{start} destruction de la ville par l'ennemi.")["destruction"]
    assert noun["class"] == read("L'ennemi détruit la ville.")["détruit"]["class"] == "destroy-44"
    assert noun["roles"] == {"Agent": "par l'ennemi", "Patient": "de la ville"}


def test_a_noun_that_names_a_thing_is_no_predicate(real_home, read):
    assert list(read("L'association a un compte et une vue.")) == ["a"]


def test_a_support_verb_leaves_its_subject_to_the_noun(real_home, read):
    (noun,) = read("Il prend une décision.").values()
    assert (noun["text"], noun["verb"], noun["roles"]) == (
        "décision",
        "décider",
        {"Experiencer": "Il"},
    )


def test_a_multiword_verb_is_one_predicate(real_home, read):
    found = read("Il prend en compte la remarque.")
    assert "compte" not in found
    assert found["prend"]["verb"] == "prendre en compte"
    assert list(found["prend"]["roles"].values()) == ["Il", "la remarque"]


@pytest.mark.parametrize(
    ("text", "verb", "roles"),
    [
        (
            "À midi Paul annonce sa démission.",
            "annonce",
            {"Agent": "Paul", "Topic": "sa démission"},
        ),
        ("Il ordonne à Marie de partir.", "partir", {"Theme": "Marie"}),
        ("Il promet à Marie de partir.", "partir", {"Theme": "Il"}),
        ("Il a promis aux habitants de partir.", "partir", {"Theme": "Il"}),
        ("Écrit-elle à sa tante ?", "Écrit", {"Agent": "-elle", "Recipient": "à sa tante"}),
        ("Donne-t-il la clé ?", "Donne", {"Agent": "-t-il", "Theme": "la clé"}),
        ("Marie charge le foin.", "charge", {"Agent": "Marie", "Theme": "le foin"}),
        ("Il se souvient du jardin.", "souvient", {"Agent": "Il", "Theme": "du jardin"}),
        ("Ils se sont emparés du fort.", "emparés", {"Agent": "Ils", "Theme": "du fort"}),
        ("Le chat dort.", "dort", {"Agent": "Le chat"}),
        ("Il y a un chat.", "a", {"Theme": "un chat"}),
        ("Elle ajoute du sucre.", "ajoute", {"Agent": "Elle", "Patient": "du sucre"}),
        ("Rends-la-moi.", "Rends", {"Theme": "-la", "Recipient": "-moi"}),
    ],
)
def test_roles(real_home, read, text, verb, roles):
    assert read(text)[verb]["roles"] == roles


@pytest.mark.parametrize(
    ("text", "verb", "label"),
    [
        ("Un avion s'écrase.", "écrase", "crash"),
        ("Le parc comprend des véhicules.", "comprend", "comprise"),
        ("Elle comprend la question.", "comprend", "understand"),
        ("Rends-la-moi.", "Rends", "give back"),
        ("Il lui rend son livre.", "rend", "give back"),
    ],
)
def test_the_arguments_choose_the_sense(real_home, read, text, verb, label):
    assert label in read(text)[verb]["label"]


def test_a_sense_s_synset_is_the_first_that_core_gives(real_home, read):
    found = read("Il commence à lire.")["commence"]
    senses = Home(real_home).current().table("core_senses", ["lemma", "label", "synsets"])
    listed = {(row["lemma"], row["label"]): row["synsets"] for row in senses.to_pylist()}
    assert found["synset"] == listed["commencer", found["label"]][0]


def test_the_lists_name_senses_that_core_has(real_tables):
    for name in ("fillers.tsv", "uses.tsv"):
        rows = packaged_table(DATA / name)
        assert rows[core_senses(real_tables, rows) == ""].empty
    labels = {label for own in NOUNS["senses"].values() for label in own}
    assert labels <= set(real_tables["core_senses"]["label"])


def test_the_spacy_component_agrees_with_the_records(real_home, read):
    import spacy

    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    pkgutil.resolve_name(project["project"]["entry-points"]["spacy_factories"]["treille"])
    nlp = spacy.load("fr_core_news_md")
    nlp.add_pipe("treille", config={"home": str(real_home)})
    text = "Le garçon donne une bouteille à sa mère."
    expected = read(text)["donne"]
    doc = nlp(f"\n {text}\n\n")
    (verb,) = spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())._.predicates
    assert (verb._.sense, verb._.verbnet_class) == (expected["sense"], "give-13.1")
    assert {span.label_: span.text for span in verb._.verbnet_roles} == expected["roles"]
    assert len(doc.spans["treille"]) == 3
    assert nlp("")._.predicates == []


CONTRACTED = tree(
    "Il/PRON/2/nsubj parle=parler/VERB/0/root de/ADP/5/case le/DET/5/det bol/NOUN/2/obl:arg"
)
CONTRACTED = CONTRACTED.replace("3\tde", "3-4\tdu" + "\t_" * 8 + "\n3\tde")


@pytest.mark.parametrize("comments", ["", "# text = Il  parle du bol\r\n", "# text = autre\n"])
def test_json_gives_spans_of_the_sentence_as_written(cli, sample_home, tmp_path, comments):
    text = comments + CONTRACTED.replace("parle\tparler", "parle\tdonner")
    (path := tmp_path / "a.conllu").write_bytes(text.encode("utf-8-sig"))
    (record,) = json.loads(cli("annotate", path, "--format", "json", "--home", sample_home).stdout)
    spans = [record["sentence"][part["start"] : part["end"]] for part in record["arguments"]]
    assert spans == [part["text"] for part in record["arguments"]] == ["Il", "du bol"]
    assert [record] == treille.analyse(text, sample_home)


@settings(deadline=None)
@given(random_sentences(), random_sentences())
def test_a_sentence_is_labelled_alike_whatever_comes_before(sample_home, first, second):
    alone = treille.analyse(tree(second), sample_home)
    after = treille.analyse(tree(first, second), sample_home)
    assert [record | {"sent_id": "1"} for record in after if record["sent_id"] == "2"] == alone


def test_nothing_gives_an_empty_array(french_model, sample_home):
    assert json.loads("".join(treille.annotate(text="", home=sample_home, format="json"))) == []


def test_a_few_parsed_sentences_need_no_heavy_library(sample_home, tmp_path):
    (path := tmp_path / "a.conllu").write_text(CONTRACTED.replace("parler", "donner"), "utf-8")
    code = "import sys, treille; print(*treille.annotate(*sys.argv[1:]), *sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", code, path, sample_home]).split()
    assert b"treille.annotation.labeller" in output
    assert not {b"pandas", b"numba", b"sklearn"} & set(output)
