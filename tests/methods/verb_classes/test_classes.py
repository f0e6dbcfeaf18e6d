"""The classifier, its signals, and the memberships that it writes."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from treille.core.links import read_evidence
from treille.core.matrices import unit
from treille.core.stage import Inputs
from treille.evaluation.verb_gold import read_gold
from treille.home import Home
from treille.learning.labels import read_labels
from treille.methods.verb_classes.arrays import best_of
from treille.methods.verb_classes.model import Classifier
from treille.methods.verb_classes.revision import LABELS, read_judgements
from treille.methods.verb_classes.signals.syntax import french_patterns, similarity
from treille.pipeline.build import build


@pytest.fixture(scope="module")
def classifier(sample_tables):
    return Classifier(sample_tables, sample_tables["selected_extents"])


def links_of(tables, verb):
    return tables["memberships"].query("accepted and verb == @verb").set_index("vn_class")


def translations_of(tables, link):
    english = tables["entries"].set_index("id")["translations"]
    return {word for entry in link["entries"] for word in english[entry]}


@pytest.fixture(params=["sample_tables", "real_tables"])
def tables(request):
    return request.getfixturevalue(request.param)


def test_an_inferred_link_names_its_translations_frames_and_concept(tables):
    link = links_of(tables, "donner").loc["give-13.1"]
    evidence = {reason.kind: reason for reason in read_evidence(link["evidence"])}
    assert link["origin"] == "inferred"
    assert "give" in evidence["translation"].text
    assert "frame:SUJ:NP,OBJ:NP,AOBJ:PP" in evidence["frame"].ids
    concepts = tables["selected_extents"].query("verb == 'donner'")["concept"]
    assert evidence["concept"].ids[0] in set(concepts)
    assert {"verbnet", "dicovalence"} <= set(link["sources"])


def test_each_sense_of_a_verb_has_its_own_class(tables):
    links = links_of(tables, "voler")
    assert translations_of(tables, links.loc["run-51.3.2"]) == {"fly"}
    stealing = translations_of(tables, links.loc["steal-10.5"])
    assert "steal" in stealing
    assert "fly" not in stealing


def test_a_class_that_verbenet_leaves_empty_gets_members(tables):
    assert "say-37.7" not in set(tables["verbenet_members"]["vn_class"])
    assert "say-37.7" in links_of(tables, "dire").index


def test_verbenet_s_pairs_all_enter_as_the_source_s(tables):
    key = ["verb", "vn_class", "pronominal"]
    stated = tables["memberships"].query("origin == 'source' and accepted")
    assert set(map(tuple, stated[key].to_numpy())) == set(
        map(tuple, tables["verbenet_members"][key].to_numpy())
    )


def test_a_verb_s_own_labels_do_not_reach_its_signals(classifier):
    row = classifier.verbs.get_loc("briser")
    taught, held_out = classifier.train(), classifier.train(["briser"])
    assert taught.labels[row].any()
    assert not held_out.labels[row].any()
    for name, signal in taught.of_members.items():
        assert signal[row] == pytest.approx(held_out.of_members[name][row], abs=1e-5), name
    column = classifier.classes.get_loc("break-45.1")
    assert taught.of_members["neighbours.ridge"][row].argmax() == column


def test_a_held_out_verb_s_judgements_teach_nothing(classifier):
    assert "voler" in set(classifier.train().judged["verb"])
    assert "voler" not in set(classifier.train(["voler"]).judged["verb"])
    row, trainings = classifier.verbs.get_loc("voler"), map(classifier.train, ([], ["voler"]))
    taught, held_out = (training.of_judged["judged.ridge"][row] for training in trainings)
    assert taught.any() and taught == pytest.approx(held_out, abs=1e-5)


def test_the_judged_sample_has_no_verb_of_the_gold_and_one_main_class_a_verb(sample_tables):
    every = pd.Index(read_labels(LABELS)["vn_class"].unique())
    judged = read_judgements(every)
    assert not judged["verb"].isin(read_gold(None, sample_tables).verbs).any()
    assert set(judged["verdict"]) == {"main", "other", "wrong"}
    assert judged.query("verdict == 'main'")["verb"].is_unique


def test_judgements_follow_a_class_that_verbnet_renamed():
    old, new = (read_judgements(pd.Index([name])) for name in ("accept-77", "accept-77.1"))
    assert len(old) and old["verb"].equals(new["verb"])
    assert set(new["vn_class"]) == {"accept-77.1"}


def test_dominance_and_entries_agree_with_the_link(tables):
    links = tables["memberships"]
    assert links.eval("0 <= dominance <= score").all()
    key, entries = ["verb", "vn_class", "pronominal"], tables["entry_classes"]
    named = links.explode("entries").dropna(subset="entries")[[*key, "entries"]]
    assert sorted(named.values.tolist()) == sorted(
        entries.query("named")[[*key, "entry"]].values.tolist()
    )
    scores = entries.merge(links, on=key, suffixes=("", "_link"))
    assert scores["score"].to_numpy() == pytest.approx(scores.eval("chance * score_link"), abs=1e-4)


def test_without_verbenet_scores_are_said_to_be_uncalibrated(tmp_path):
    build(tmp_path, sample=True, without=["verbenet", "ladl", "wolf", "wikdict"])
    tables = Inputs(Home(tmp_path).current().tables)
    link = links_of(tables, "vendre").loc["give-13.1"]
    assert link["origin"] == "inferred"
    assert "uncalibrated" in link["method"]
    assert not {"verbenet", "ladl", "wolf", "wikdict"} & set(
        tables["memberships"]["sources"].explode()
    )


@pytest.mark.parametrize(
    ("complements", "patterns"),
    [
        ([("Theme", "", ""), ("Source", "from", "")], ["SUJ:NP,OBJ:NP,DEOBJ:PP"]),
        ([("Recipient", "", ""), ("Theme", "", "")], ["SUJ:NP,OBJ:NP,AOBJ:PP"]),
        ([("Topic", "", "+that_comp")], ["SUJ:NP,OBJ:Ssub"]),
        ([("Theme", "", "-sentential"), ("Attribute", "as", "")], ["SUJ:NP,OBJ:NP,ATB:XP"]),
        ([("Goal", "to", "")], ["SUJ:NP,AOBJ:PP", "SUJ:NP,POBJ:PP"]),
    ],
)
def test_english_frames_are_put_into_french(complements, patterns):
    roles, prepositions, restrictions = zip(
        ("Agent", "", ""), ("", "", ""), *complements, strict=True
    )
    categories = ["NP" if role else "VERB" for role in roles]
    frame = SimpleNamespace(
        categories=categories, roles=roles, prepositions=prepositions, restrictions=restrictions
    )
    assert french_patterns(frame) == patterns


def cells(rows, columns):
    return arrays(np.float32, (rows, columns), elements=st.integers(0, 3))


@given(cells(6, 2), st.lists(st.integers(0, 3), min_size=6, max_size=6))
def test_best_of_takes_each_owner_s_greatest(values, owners):
    owner = np.sort(owners)
    expected = [values[owner == number].max(axis=0, initial=0) for number in range(4)]
    assert np.array_equal(best_of(values, owner, 4), expected)


@given(cells(5, 3), cells(5, 2))
def test_similarity_is_a_mean_over_the_other_rows(counts, weights):
    vectors = unit(sparse.csr_array(counts + np.eye(5, 3, dtype=np.float32) + 1))
    centred = vectors.toarray() - vectors.toarray().mean(axis=0)
    others = 1 - np.eye(5)
    expected = (centred @ centred.T * others) @ weights / (others @ weights + 1)
    assert similarity(vectors, weights) == pytest.approx(expected, abs=1e-4)


def test_real_classes_reach_five_thousand_verbs(real_tables):
    accepted = real_tables["memberships"].query("accepted")
    assert accepted["verb"].nunique() >= 5000
    assert not accepted["method"].str.contains("uncalibrated").any()
    assert not accepted["verb"].isin(["voiture", "avocat"]).any()


@pytest.mark.parametrize(("verb", "main"), [("dire", "37"), ("casser", "45.1"), ("aller", "51.1")])
def test_real_main_senses_come_first(real_tables, verb, main):
    assert f"-{main}" in links_of(real_tables, verb)["dominance"].idxmax()


def test_real_modal_glosses_do_not_lead_to_their_homographs(real_tables):
    assert "fire-10.10" not in set(
        real_tables["memberships"].query("verb == 'pouvoir'")["vn_class"]
    )


def test_real_voices_of_one_sense_share_their_class(real_tables):
    entries = links_of(real_tables.unrevised(), "casser").loc["break-45.1", "entries"]
    assert {f"entry:dicovalence:{n}" for n in (13940, 13950, 13960)} <= set(entries)


def test_real_pronominal_senses_are_told_from_plain_ones(real_tables):
    links = links_of(real_tables.unrevised(), "casser")
    assert links.loc["escape-51.1", "pronominal"]
    assert not links.loc["break-45.1", "pronominal"]
