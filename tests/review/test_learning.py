"""The next build learns from decisions, and evaluations do not."""

import shutil

import pandas as pd
import pytest

import treille
from treille.core.digests import file_digest
from treille.core.progress import QUIET
from treille.core.stage import Inputs
from treille.home import Home
from treille.learning.decisions import with_verdicts
from treille.methods.artifacts.preview import Previewer
from treille.methods.nominalizations.model import Linker
from treille.methods.verb_classes.model import Classifier
from treille.pipeline.blind import blind_tables
from treille.pipeline.refresh import refresh
from treille.review import Desk


@pytest.fixture(scope="module")
def learnt(sample_home, tmp_path_factory):
    home = Home(shutil.copytree(sample_home, tmp_path_factory.mktemp("learnt") / "home"))
    desk = Desk(home)
    desk.add("class", "voler", "give-13.1")
    desk.reject("nominalization", "construire", "construction")
    desk.reject("sense", "voiture", "02958343-n")
    desk.add("artifact", "voiture", "container")
    licence = desk.links("LICENSES", "from_id", "verb:donner")[0]
    desk.decide(licence.key, "reject")
    refreshed = refresh(home)
    return refreshed, treille.build(home, sample=True)


def giving(build):
    links = build.table("edges.LICENSES").to_pandas()
    return links[(links["from_id"] == "verb:voler") & links["to_id"].str.contains("give-13.1")]


def test_an_accepted_class_brings_its_constructions_at_the_next_build(learnt, sample_home):
    refreshed, rebuilt = learnt
    assert refreshed.proposed == Home(sample_home).current().proposed
    assert giving(refreshed).empty and len(giving(rebuilt))
    assert not [w for w in rebuilt.manifest["warnings"] if "Decisions" in w["text"]]


def test_decisions_are_training_labels(learnt):
    inputs = Inputs(learnt[1].tables).unrevised()
    labels = Linker(inputs).labels.set_index(["verb", "noun"]).sort_index()
    assert not labels.loc[[("construire", "construction")], "right"].any()
    judged = Classifier(inputs, inputs["selected_extents"]).judged.query("decided")
    assert judged[["verb", "vn_class"]].to_numpy().tolist() == [["voler", "give-13.1"]]


def test_evaluations_see_the_tables_of_a_build_with_no_decision(learnt, sample_home, tmp_path):
    plain, blind = Home(sample_home).current(), blind_tables(learnt[1], tmp_path, QUIET)
    assert blind.keys() == plain.proposed.keys()
    for name, file in blind.items():
        assert file_digest(file) == plain.proposed[name], name


def test_a_decision_corrects_the_sample_or_adds_to_it():
    labels = pd.DataFrame({"noun": ["a", "b"], "right": [True, True]})
    decided = pd.DataFrame({"noun": ["a", "b", "c", "c"], "right": [True, False, False, True]})
    assert with_verdicts(labels, decided, ["noun"]).to_numpy().tolist() == [
        *(["a", True, False], ["b", False, True], ["c", True, True])
    ]


def test_counter_examples_take_down_their_like(real_tables):
    previewer, seeds = Previewer(real_tables), ["voiture", "camion", "bateau", "avion", "moto"]

    def members(*rejected):
        decided = pd.DataFrame({"lemma": list(rejected), "right": False})
        return set(previewer.preview(seeds, decided).members["noun"])

    boats = {"voilier", "navire", "paquebot", "barque", "canot", "goélette", "chaloupe", "yacht"}
    others = {"cargo", "frégate", "péniche", "caboteur", "pirogue", "brick", "remorqueur"}
    before, after = members(), members(*boats)
    assert len(after & others) < len(before & others) and "camionnette" in after
