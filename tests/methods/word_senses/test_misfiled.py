"""Nouns that WOLF files under verb synsets."""

import pandas as pd

from treille.methods.word_senses.model import SenseModel
from treille.methods.word_senses.resources import Resources


def test_a_misfiled_noun_is_not_learnt_from_even_if_judged_right(sample_tables):
    wolf, judged = sample_tables["wolf"], sample_tables["khodak"]
    misfiled = wolf.query("lemma == 'voiture' and pos == 'v'").assign(right=True)
    labels = pd.concat([judged, misfiled[list(judged)]], ignore_index=True)
    scored, _ = SenseModel(Resources(sample_tables, wolf), labels).score()
    assert scored.query("misfiled")[["copies", "taught"]].to_numpy().tolist() == [[1, False]]
    assert scored["taught"].any()
