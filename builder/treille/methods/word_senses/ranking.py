"""How common each of a word's senses is.

No French text is tagged with synsets, so a model learns from the order of senses in `core`. It
reads SemCor's counts of the English senses, and the order and agreement of the translations.
"""

import numpy as np
import pandas as pd

from treille.core.matrices import ratio
from treille.knowledge.french import WORD
from treille.learning.labels import labelled
from treille.learning.model import Model, boosted_trees
from treille.methods.word_senses.labels import PAIR
from treille.methods.word_senses.pairs import as_signals

# Each is also given as a share of the greatest among the word's senses.
COMPARED = (
    *("score", "tags", "sense_tags", "forwards", "backwards", "best_chance", "weight", "votes"),
    *("languages", "language_weight", "sense_languages", "romance_cognates", "foreign_words"),
    *("salience", "first_sense", "hyponyms", "similarity_in_synset", "similarity_around"),
)
TRAITS = (
    *("wolf", "in_wiktionary", "technical", "marked", "named", "synset_rank"),
    *("synset_rivals", "noun"),
)
MODEL = Model(
    "commonest sense model",
    {"prior_share": 4, "forwards_of_best": 1, "languages_of_best": 1},
    -3,
    boosted_trees(
        max_iter=70, learning_rate=0.1, max_leaf_nodes=10, min_samples_leaf=40, max_features=0.3
    ),
    recalibrate=False,
)


def commonness(senses: pd.DataFrame, core: pd.DataFrame) -> pd.Series:
    """The chance that each sense is its word's commonest."""
    signals = _signals(senses).set_axis(senses.index)
    known = labelled(senses, core, PAIR)
    scorer = MODEL.fit(signals.loc[known.index], known["rank"] == 1, known["lemma"])
    return pd.Series(scorer(signals), senses.index)


def simple_prior(senses: pd.DataFrame) -> pd.Series:
    """The baseline: a sure sense comes first, and among sure ones the commonest in English."""
    return senses["score"] ** 8 * np.sqrt(1 + senses["tags"])


def _signals(senses: pd.DataFrame) -> pd.DataFrame:
    values = senses[list(COMPARED)].assign(prior=simple_prior(senses)).astype(float).clip(lower=0)
    by_word = values.groupby([senses[name] for name in WORD])
    best, total = by_word.transform("max"), by_word["prior"].transform("sum")
    return as_signals(
        {name: senses[name].to_numpy() for name in (*COMPARED, *TRAITS)}
        | {
            f"{name}_of_best": ratio(values[name].to_numpy(), best[name].to_numpy())
            for name in best
        }
        | {"prior_share": ratio(values["prior"].to_numpy(), total.to_numpy())}
    )
