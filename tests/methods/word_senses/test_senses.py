import numpy as np
import pandas as pd
import pytest

from treille.core.links import read_evidence
from treille.core.tally import Tally
from treille.graph.api import Graph
from treille.methods.word_senses import SenseSettings
from treille.methods.word_senses.labels import read_senses
from treille.methods.word_senses.model import LABELS, SenseModel
from treille.methods.word_senses.paper import weigh_paths
from treille.methods.word_senses.resources import Resources
from treille.methods.word_senses.stage import decided, link_senses

LAWYER = ("avocat", "10249950-n")
DRACULA = ("Dracula", "09761403-n")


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
    senses = link_senses(changed(translations=pd.concat([translations, *odd])), Tally())["senses"]
    assert senses.query("synset == '02909870-n'")["lemma"].tolist() == ["seau", "seille"]


def test_the_doubtful_come_worst_first_with_reasons(sample_home):
    with Graph(sample_home) as graph:
        doubtful, coverage = graph.query("doubtful_senses"), graph.query("wordnet_coverage")
    assert doubtful["word"].tolist() == ["voiture", "Dracula"]
    assert "not a verb" in doubtful["evidence"][0]
    assert "a proper name" in doubtful["evidence"][1]
    assert coverage["senses_before"].sum() == 147
    assert (coverage["filled_before"] < coverage["filled_after"]).any()


def test_a_word_repeated_with_a_capital_is_doubted_unless_it_may_be_a_name():
    rows = [
        ("chien", "1-n", 0.9, 0),
        ("Chien", "1-n", 0.9, 0),
        ("Chien", "2-n", 0.9, 0),
        ("chien", "2-n", 0.3, 0),
        ("islam", "3-n", 0.9, 1),
        ("Islam", "3-n", 0.9, 1),
        ("mont de Vénus", "4-n", 0.9, 0),
    ]
    scored = pd.DataFrame(rows, columns=["lemma", "synset", "score", "named"]).assign(
        pos="n", pronominal=False, wolf=True, validated=False
    )
    scored["capital"] = scored["lemma"] != scored["lemma"].str.lower()
    doubted = decided(scored, SenseSettings()).query("not accepted")
    assert doubted[["lemma", "synset"]].to_numpy().tolist() == [["Chien", "1-n"], ["chien", "2-n"]]
    assert (doubted["score"] < 0.5).all()
    assert decided(scored, SenseSettings(doubt_threshold=0))["accepted"].all()


def test_a_validated_sense_is_never_doubted(sample_tables, changed):
    wolf = sample_tables["wolf"].assign(validated=True)
    stated = link_senses(changed(wolf=wolf), Tally())["senses"].query("origin == 'source'")
    assert set(stated["score"]) == {1}
    assert not stated["evidence"].str.contains("doubt").any()


def test_other_languages_propose_a_sense_that_no_dictionary_gives(sample_tables, changed):
    tables = ("wolf", "translations", "omw_wiktionary", "core_synsets")
    inputs = changed(
        {"senses": {"threshold": 0.3}},
        **{n: sample_tables[n].query("lemma != 'avocat'") for n in tables},
    )
    lawyer = by_pair(link_senses(inputs, Tally())["senses"]).loc[LAWYER]
    assert (
        reasons(lawyer)["triangulation"]
        == "Italian avvocato and Spanish abogado are in this synset"
    )
    assert {"wikdict", "omw-others"} <= set(lawyer["sources"])


def test_each_definition_and_example_goes_to_its_own_synset(sample_tables):
    senses = sample_tables["senses"].merge(
        sample_tables["synsets"][["id", "english"]], left_on="synset", right_on="id"
    )
    senses = senses.assign(english=senses["english"].str[0]).set_index(["lemma", "english"])
    assert senses.loc[("avocat", "avocado"), "definition"].startswith("Fruit")
    assert senses.loc[("avocat", "lawyer"), "definition"].startswith("Personne")
    assert "vélo" in senses.loc[("voler", "steal"), "example"]
    assert "oiseau" in senses.loc[("voler", "fly"), "example"]


def test_core_adds_orders_and_denies_senses(changed):
    rows = [("avocat", "02909870-n", 1), ("avocat", "07764847-n", 2), (*LAWYER, 0)]
    core = pd.DataFrame(rows, columns=["lemma", "synset", "rank"]).assign(pos="n", pronominal=False)
    core["definition"] = ["Récipient à anse", "", ""]
    senses = link_senses(changed(core_synsets=core), Tally())["senses"].query(
        "lemma == 'avocat' and pos == 'n'"
    )
    believed = senses.query("accepted").sort_values("commonness", ascending=False)
    assert believed["synset"].tolist() == ["02909870-n", "07764847-n"]
    assert [text.split()[0] for text in believed["definition"]] == ["Récipient", "Fruit"]
    assert believed["origin"].tolist() == ["inferred", "source"]
    denied = by_pair(senses).loc[LAWYER]
    assert (denied["origin"], denied["accepted"], denied["score"]) == ("source", False, 0.1)
    assert senses["evidence"].str.contains("model-labelled").all()
    assert all("core" in sources for sources in senses["sources"])


def test_the_threshold_is_a_setting(sample_tables, changed):
    senses = link_senses(changed({"senses": {"threshold": 0.2}}), Tally())["senses"]
    assert senses["accepted"].sum() > sample_tables["senses"]["accepted"].sum()
    assert senses.query("origin == 'inferred'")["score"].min() >= 0.2


@pytest.mark.parametrize(
    "names",
    [
        "wolf",
        "translations definitions omw_wiktionary",
        "lefff lemmas morphynet morphosemantic khodak nominalizations memberships",
        "cooccurrences word_counts compounds sentences",
        "french_senses foreign_translations foreign_senses core_synsets",
        "wolf translations definitions omw_wiktionary lefff lemmas nominalizations compounds",
    ],
)
def test_optional_sources_may_be_left_out(sample_tables, changed, names):
    inputs = changed(**{name: sample_tables[name][:0] for name in names.split()})
    senses = link_senses(inputs, Tally())["senses"]
    assert len(senses.query("origin == 'inferred'")) > 0
    assert senses["score"].between(0, 1).all()


def test_the_rule_needs_a_single_empty_synset(sample_tables):
    def ruled(wolf):
        paths = weigh_paths(Resources(sample_tables, wolf))
        return paths.query("lemma == 'arrosage' and single_empty")["synset"].tolist()

    wolf = sample_tables["wolf"]
    assert ruled(wolf) == ["00278403-n"]
    assert ruled(wolf.query("lemma != 'eau'")) == []  # *water* is the verb's other derivative


def test_a_label_held_out_changes_no_score(real_tables):
    """On a slice of the real data that is large enough for the model to learn."""
    knowledge = Resources(real_tables, real_tables["wolf"])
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
    assert len(new) > 38_000
    assert len(set(new["synset"]) - set(real_tables["wolf"]["synset"])) > 7_500
    assert not (senses["evidence"] == "[]").any()
    accountant = by_pair(senses).loc["Dracula", "09905185-n"]
    assert accountant["score"] < 0.5
    assert "doubt" in reasons(accountant)
    misfiled = senses.query("pos == 'v' and lemma in ('voiture', 'avocat')")
    assert set(misfiled["origin"]) == {"source"}
    assert misfiled["score"].max() <= 0.02
    assert read_senses(LABELS).merge(real_tables["khodak"].drop(columns="right")).empty


@pytest.mark.parametrize(
    ("lemma", "synset", "believed"),
    [
        ("portable", "02992529-n", True),  # the telephone
        ("gosse", "09917593-n", True),
        ("mentir", "01547001-v", False),  # to lie down
        ("commune", "01629962-n", False),  # a salamander
    ],
)
def test_everyday_words_have_their_own_senses(real_tables, lemma, synset, believed):
    senses = real_tables["senses"].query("accepted and lemma == @lemma")
    assert len(senses) > 0
    assert (synset in set(senses["synset"])) == believed


def test_money_is_the_first_sense_of_argent(real_tables):
    senses = real_tables["senses"].query("accepted and lemma == 'argent' and pos == 'n'")
    assert senses.nlargest(1, "commonness")["synset"].tolist() == ["13384557-n"]
