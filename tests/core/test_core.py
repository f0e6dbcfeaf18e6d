"""Words, ids, frames, links and scores: what every method shares."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.core.frames import pattern_of, roles_of
from treille.core.ids import PREFIXES, node_id, split_id
from treille.core.links import link_table
from treille.core.spelling import fold, normalize, split_pronominal, with_clitic
from treille.learning.folds import folds
from treille.learning.model import Model, boosted_trees


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        ("oeuvrer", "œuvrer"),
        ("coexister", "coexister"),
        ("aujourd’hui", "aujourd'hui"),
        ("pe\u0301cher", "pécher"),
        (" mettre_à\u00a0 jour", "mettre à jour"),
    ],
)
def test_lemmas_have_one_spelling(typed, lemma):
    assert normalize(typed) == lemma


@pytest.mark.parametrize("form", ["s'évanouir", "s'habiller", "se hâter", "se semer", "s'en aller"])
def test_the_clitic_comes_off_and_goes_back_on(form):
    lemma, pronominal = split_pronominal(form)
    assert pronominal
    assert with_clitic(lemma) == form


def test_search_keys_ignore_case_accents_and_ligatures():
    assert fold("ŒUVRÉ") == "oeuvre"


@given(st.sampled_from(sorted(set(PREFIXES) - {"Synset"})), st.text())
def test_an_id_gives_back_its_label_and_key(label, key):
    assert split_id(node_id(label, key)) == (label, key)


def test_patterns_are_ordered_and_roles_follow_their_arguments():
    pattern = pattern_of([("AOBJ", "PP"), ("DUMMY", "REFL"), ("SUJ", "NP")])
    assert pattern == "SUJ:NP,DUMMY:REFL,AOBJ:PP"
    assert roles_of(pattern, "SUJ=Agent,AOBJ=Goal") == ["Agent", "", "Goal"]


def test_a_source_link_outranks_an_inferred_one_and_the_threshold():
    rows = [("a", "inferred", 0.9), ("a", "source", 0.1), ("b", "inferred", 0.4)]
    links = pd.DataFrame(rows, columns=["from_id", "origin", "score"]).assign(
        to_id="x", pronominal=False, method="", evidence="[]", sources=""
    )
    kept = link_table(links, threshold=0.5)[["from_id", "origin", "accepted"]]
    assert kept.values.tolist() == [["a", "source", True], ["b", "inferred", False]]


def test_folds_keep_a_key_together_and_salts_are_independent():
    keys = [f"verbe{n % 1000}" for n in range(2000)]
    outer, inner = folds(keys), folds(keys, salt="inner")
    assert (outer[:1000] == outer[1000:]).all()
    assert pd.crosstab(outer, inner).to_numpy().min() > 40


def test_scores_are_calibrated_or_say_that_they_are_not():
    random = np.random.default_rng(0)
    signals = pd.DataFrame({"votes": random.random(6000), "absent": np.nan})
    labels, words = random.random(6000) < signals["votes"], [f"w{n // 3}" for n in range(6000)]
    model = Model("test", {"votes": 4}, -2, boosted_trees(max_iter=30, max_depth=2))
    learned = model.fit(signals, labels, words)
    assert np.abs(learned(signals) - signals["votes"]).mean() < 0.05
    fixed = model.fit(signals[:50], labels[:50], words[:50])
    assert "uncalibrated" in fixed.method
    assert fixed(pd.DataFrame({"votes": [0.5]})) == [0.5]
