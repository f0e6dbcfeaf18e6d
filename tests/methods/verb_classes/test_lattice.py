"""The lattice of verbs, its rules, the grids and their alignments."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.evaluation.verb_gold import read_gold
from treille.methods.verb_classes.lattice import build_lattice, verb_context
from treille.methods.verb_classes.paper import Overlap, best_pairs


def sets(table, key, value):
    return table.groupby(key)[value].agg(frozenset).to_dict()


def test_every_concept_is_closed_and_every_cover_is_an_inclusion(sample_tables):
    context = verb_context(sample_tables, ["semantic"])
    extents = sets(sample_tables["extents"], "to_id", "from_id")
    intents = sets(sample_tables["intents"], "from_id", "to_id")
    for concept in sample_tables["concepts"].itertuples():
        verbs = context.extent(intents.get(concept.id, ()))
        assert {f"verb:{verb}" for verb in verbs} == extents.get(concept.id, set())
        assert len(verbs) == concept.support
    for lower, upper in sample_tables["covers"].to_numpy():
        assert extents.get(lower, frozenset()) < extents[upper]


def test_the_best_concepts_are_selected_and_keep_their_ids(sample_tables):
    inputs = Inputs(sample_tables.tables, sections={"lattice": {"selected": 5}})
    concepts = build_lattice(inputs, Tally())["concepts"]
    assert concepts["id"].tolist() == sample_tables["concepts"]["id"].tolist()
    concepts = concepts[sample_tables["concepts"]["selected"]]
    merit = (concepts["stability"] + concepts["separation"]).groupby(concepts["selected"])
    assert merit.size()[True] == 5
    assert merit.min()[True] >= merit.max()[False]


def test_rules_count_the_verbs_that_have_both_frames(sample_tables):
    verbs = sets(sample_tables["verb_frames"], "to_id", "verb")
    rules = sample_tables["frame_rules"]
    assert len(rules)
    for rule in rules.itertuples():
        both = verbs[rule.from_id] & verbs[rule.to_id]
        assert rule.support == len(both)
        assert rule.confidence == pytest.approx(len(both) / len(verbs[rule.from_id]))
        assert set() < set(rule.examples) <= both


def test_a_class_is_aligned_with_the_concept_of_best_f():
    extents = sparse.csr_array(np.array([[1, 1, 1, 1], [1, 1, 0, 0]], np.float32))
    translated = np.array([[1, 0], [1, 0], [1, 0], [0, 0]], np.float32)
    overlap = Overlap(extents, translated)
    assert (overlap.groups.tolist(), overlap.concepts.tolist()) == ([0], [0])
    assert overlap.f[:, 0] == pytest.approx([6 / 7, 4 / 5])
    assert (overlap.precision[0, 0], overlap.recall[0, 0]) == (0.75, 1)


def test_only_the_likeliest_translations_are_kept():
    chances = np.array([[0.9, 0], [0.2, 0.5]], np.float32)
    assert best_pairs(chances, 2).tolist() == [[1, 0], [0, 1]]
    assert best_pairs(chances, 9).sum() == 3


def test_real_grids_are_those_of_table_4(real_tables):
    pairs = read_gold(None, real_tables).pairs.merge(real_tables["class_grids"], on="vn_class")
    assert pairs["vn_class"].nunique() == 16
    pd.testing.assert_series_equal(pairs["grid_x"], pairs["grid_y"], check_names=False)


def test_real_alignments_start_from_selected_concepts(real_tables):
    selected = real_tables["concepts"].query("selected")["id"]
    alignments = real_tables["alignments"]
    assert len(selected) == 1500
    assert alignments["from_id"].isin(selected).all()
    assert alignments["to_id"].is_unique
    assert "grid:AgExp-End-Theme" in set(alignments["to_id"])
