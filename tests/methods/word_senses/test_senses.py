import numpy as np
import pandas as pd
import pytest

from treille.core.links import read_evidence
from treille.core.spelling import fold
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.errors import InputError
from treille.graph.api import Graph
from treille.methods.word_senses.cognates import cognates
from treille.methods.word_senses.derivation import weigh_paths
from treille.methods.word_senses.knowledge import Knowledge
from treille.methods.word_senses.labels import read_labels
from treille.methods.word_senses.model import LABELS, SenseModel
from treille.methods.word_senses.stage import score_senses

DRACULA = ("Dracula", "09761403-n")


@pytest.fixture
def changed(sample_tables, tmp_path):
    """The sample's tables, with some replaced."""

    def change(sections=None, **tables):
        for name, table in tables.items():
            table.to_parquet(tmp_path / name)
        paths = {**sample_tables.tables, **{name: tmp_path / name for name in tables}}
        return Inputs(paths, sections=sections or {})

    return change


def by_pair(senses):
    return senses[~senses["pronominal"]].set_index(["lemma", "synset"])


def reasons(sense):
    return {reason.kind: reason.text for reason in read_evidence(sense["evidence"])}


def test_wolf_is_kept_whole_and_every_sense_is_explained(sample_tables):
    senses = sample_tables["senses"]
    stated = senses.query("origin == 'source'")
    assert len(stated) == len(stated.merge(sample_tables["wolf"])) == len(sample_tables["wolf"])
    assert list(stated["accepted"]) == list(stated["score"] >= 0.5)
    assert all(map(read_evidence, senses["evidence"]))
    assert "uncalibrated" in by_pair(senses).loc[DRACULA, "method"]


@pytest.mark.parametrize(
    ("lemma", "synset", "kind"),
    [
        ("seau", "02909870-n", "translation"),
        ("boîte à outils", "04452615-n", "translation"),
        ("moto", "03790512-n", "source"),
        ("fabriquer", "01653442-v", "derivation"),
        ("arrosage", "00278403-n", "derivation"),
    ],
)
def test_empty_synsets_are_filled(sample_tables, lemma, synset, kind):
    sense = by_pair(sample_tables["senses"]).loc[lemma, synset]
    assert synset not in set(sample_tables["wolf"]["synset"])
    assert (sense["origin"], sense["accepted"]) == ("inferred", True)
    assert kind in reasons(sense)


def test_names_affixes_and_misspellings_are_not_proposed(sample_tables, changed):
    translations = sample_tables["translations"]
    bucket = translations.query("lemma == 'seau'")
    odd = [bucket.assign(lemma=lemma) for lemma in ("Sceaux", "seau-", "séau", "seille")]
    senses = score_senses(changed(translations=pd.concat([translations, *odd])), Tally())["senses"]
    assert senses.query("synset == '02909870-n'")["lemma"].tolist() == ["seau", "seille"]


def test_the_doubtful_come_worst_first_with_reasons(sample_home):
    with Graph(sample_home) as graph:
        doubtful, coverage = graph.query("doubtful_senses"), graph.query("wordnet_coverage")
    assert doubtful["word"].tolist() == ["voiture", "Dracula"]
    assert "not a verb" in doubtful["evidence"][0]
    assert "a proper name" in doubtful["evidence"][1]
    assert coverage["senses_before"].sum() == 147
    assert (coverage["filled_before"] < coverage["filled_after"]).any()


def test_a_validated_sense_is_never_doubted(sample_tables, changed):
    wolf = sample_tables["wolf"].assign(validated=True)
    stated = score_senses(changed(wolf=wolf), Tally())["senses"].query("origin == 'source'")
    assert set(stated["score"]) == {1}
    assert not stated["evidence"].str.contains("doubt").any()


def test_the_threshold_is_a_setting(sample_tables, changed):
    senses = score_senses(changed({"senses": {"threshold": 0.2}}), Tally())["senses"]
    assert senses["accepted"].sum() > sample_tables["senses"]["accepted"].sum()
    assert senses.query("origin == 'inferred'")["score"].min() >= 0.2


@pytest.mark.parametrize(
    "names",
    [
        "wolf",
        "translations definitions omw_wiktionary",
        "lefff lemmas morphynet morphosemantic khodak nominalizations memberships",
        "cooccurrences word_counts compounds sentences",
        "wolf translations definitions omw_wiktionary lefff lemmas nominalizations compounds",
    ],
)
def test_optional_sources_may_be_left_out(sample_tables, changed, names):
    inputs = changed(**{name: sample_tables[name][:0] for name in names.split()})
    senses = score_senses(inputs, Tally())["senses"]
    assert len(senses.query("origin == 'inferred'")) > 0
    assert senses["score"].between(0, 1).all()


def test_the_rule_needs_a_single_empty_synset(sample_tables):
    def ruled(wolf):
        knowledge = Knowledge(sample_tables, wolf)
        paths = weigh_paths(knowledge.paths, knowledge.french, knowledge.princeton, knowledge.wolf)
        return paths.query("lemma == 'arrosage' and single_empty")["synset"].tolist()

    wolf = sample_tables["wolf"]
    assert ruled(wolf) == ["00278403-n"]
    assert ruled(wolf.query("lemma != 'eau'")) == []  # *water* is the verb's other derivative


def test_cognates_follow_the_endings_of_their_part_of_speech():
    french = ["archéologique", "rapidement", "électricité", "car", "rapide"]
    english = ["archaeological", "rapidly", "electricity", "car", "rapid"]
    pairs = cognates(
        pd.DataFrame({"key": map(fold, french), "pos": list("arnnn")}, dtype="str"),
        pd.DataFrame({"lemma": english, "pos": list("arnna")}, dtype="str"),
    )
    assert sorted(pairs.values.tolist()) == [[0, 0], [1, 1], [2, 2]]


def test_labels_are_read_as_typed_or_refused(tmp_path):
    path = tmp_path / "gold.csv"
    path.write_text("Word;Synset;Right\nse laver;eng-30-00025034-V;oui\n", encoding="utf-8")
    assert read_labels(path).values.tolist() == [["laver", "v", True, "00025034-v", True, ""]]
    path.write_text("word,synset,right\nlaver,00025034-v,maybe\n", encoding="utf-8")
    with pytest.raises(InputError, match="line 2"):
        read_labels(path)


def test_a_label_held_out_changes_no_score(real_tables):
    """On a slice of the real data that is large enough for the model to learn."""
    knowledge = Knowledge(real_tables, real_tables["wolf"])
    model = SenseModel(knowledge, real_tables["khodak"])
    kept = ((model.table["copies"] > 0) & (model.table["pos"] == "a")).to_numpy()
    model.pairs, model.signals, model.table = (
        model.pairs[kept],
        model.signals[kept],
        model.table[kept],
    )
    held_out = (model.table["lemma"] < "d").to_numpy()
    before, method = model.score(held_out)
    model.table = model.table.assign(right=model.table["right"] ^ held_out)
    assert "uncalibrated" not in method
    assert np.array_equal(before["score"], model.score(held_out)[0]["score"])


def test_the_real_wordnet_grows_and_is_audited(real_tables):
    senses = real_tables["senses"]
    new = senses.query("origin == 'inferred' and accepted")
    assert len(new) > 20_000
    assert len(set(new["synset"]) - set(real_tables["wolf"]["synset"])) > 7_500
    assert not (senses["evidence"] == "[]").any()
    accountant = by_pair(senses).loc["Dracula", "09905185-n"]
    assert accountant["score"] < 0.5
    assert "doubt" in reasons(accountant)
    misfiled = senses.query("pos == 'v' and lemma in ('voiture', 'avocat')")
    assert set(misfiled["origin"]) == {"source"}
    assert misfiled["score"].max() <= 0.02
    assert read_labels(LABELS).merge(real_tables["khodak"].drop(columns="right")).empty
