"""The paper's steps, on counts small enough to work out by hand."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from treille.core.matrices import strongest
from treille.methods.nominalizations.contexts import read_contexts, significant_relations
from treille.methods.nominalizations.mapping import mapping
from treille.methods.nominalizations.paper import event_indicator, proposals, ranked
from treille.methods.nominalizations.vocabulary import Vocabulary

TRIPLES = """
    bâtir v obj pont; bâtir v obj mur; bâtir v subj maçon; bâtir v dans ville;
    partir v subj train; partir v xcomp <inf>; discuter v avec ami; discuter v subj ami;
    construction n de pont; construction n de mur; construction n par maçon; pile n de pont;
    départ n de train; départ n xcomp <inf>; discussion n entre ami;
    refuser v xcomp <inf>; refuser v obj construction; refuser v à pile
"""
FRAMES = pd.DataFrame(
    [
        ("bâtir", ["obj", "subj"], 50),
        ("bâtir", ["dans", "subj"], 1),
        ("bâtir", ["subj"], 5),
        ("partir", ["subj"], 50),
        ("partir", ["subj", "xcomp"], 10),
        ("discuter", ["avec", "subj"], 50),
    ],
    columns=["verb", "slots", "count"],
)
ROWS = pd.DataFrame(
    map(str.split, TRIPLES.split(";")), columns=["head", "head_pos", "slot", "dependent"]
).assign(count=1, dependent_pos=lambda rows: np.where(rows["slot"] == "xcomp", "", "n"))
WORDS = Vocabulary(
    pd.DataFrame({"verb_uses": 60}, index=["bâtir", "discuter", "partir"]),
    pd.DataFrame({"noun_uses": 4}, index=["construction", "discussion", "départ", "pile"]),
)


def test_pmi_keeps_a_verbs_own_frames_and_a_transitive_verb_loses_its_subject():
    kept = significant_relations(FRAMES, min_pmi=0).groupby("head")["slot"].agg(set).to_dict()
    assert kept == {"bâtir": {"obj"}, "discuter": {"avec", "subj"}, "partir": {"subj", "xcomp"}}


def test_dice_over_mapped_relations():
    contexts = read_contexts(WORDS, ROWS, FRAMES, min_pmi=0)
    dice = ranked(WORDS, contexts, min_occurrences=50).set_index(["verb", "noun"])["dice"]
    assert dice.to_dict() == pytest.approx(
        {
            ("bâtir", "construction"): 2 * 40 / (40 + 60),
            ("bâtir", "pile"): 2 * 20 / (40 + 20),
            ("discuter", "discussion"): 2 * 20 / (40 + 20),
            ("partir", "départ"): 2 * 21 / (21 + 21),
        }
    )
    assert ranked(WORDS, contexts, min_occurrences=61).empty


def test_the_event_indicator_counts_only_slots_that_take_clauses():
    frames = pd.DataFrame({"verb": ["refuser"], "pattern": ["SUJ:NP,OBJ:VPinf,AOBJ:PP"]})
    assert event_indicator(WORDS, ROWS, frames).tolist() == [1 / 4, 0, 0, 0]


def test_proposals_drop_non_events_then_prefer_morphology_or_keep_two():
    nouns = ["kilo", "garde", "protection", "tas", "peur", "crainte", "effroi", "souci"]
    candidates = pd.DataFrame(
        {"v": [0] * 3 + [1] * 5, "verb": ["protéger"] * 3 + ["redouter"] * 5, "noun": nouns}
    ).assign(n=range(8), dice=np.linspace(0.9, 0.2, 8))
    indicator = np.array([0, 1, 1, 0, 1, 1, 1, 1.0])
    assert proposals(candidates, indicator, 0.1)["noun"].tolist() == [
        "protection",
        "peur",
        "crainte",
    ]
    assert proposals(candidates, indicator, 0.6)["noun"].tolist() == ["protection"]


@pytest.mark.parametrize(
    ("listed", "seen", "inherits", "expected"),
    [
        ({"obj": 1, "à": 1}, {}, True, "SUJ=par,OBJ=de,AOBJ=à"),
        ({"obj": 1, "à": 1}, {}, False, "SUJ=par,OBJ=de"),
        ({"à": 1}, {("à", "sur"): 4, ("à", "à"): 1}, True, "SUJ=de,AOBJ=sur"),
        ({"avec": 0.3}, {("avec", "entre"): 3}, False, "SUJ=de,POBJ=entre"),
        ({"obj": 0.6}, {("subj", "de"): 5, ("obj", "de"): 1}, True, "SUJ=de"),
    ],
)
def test_mapping(listed, seen, inherits, expected):
    assert mapping(listed, seen, inherits) == expected


@given(arrays(float, (4, 6), elements=st.sampled_from([0, 0, 1, 2, 3])), st.integers(1, 7))
def test_strongest_keeps_the_greatest_of_each_row(cells, number):
    kept = strongest(csr_array(cells), number).toarray()
    assert ((kept == cells) | (kept == 0)).all()
    assert kept.sum(axis=1).tolist() == np.sort(cells)[:, -number:].sum(axis=1).tolist()
