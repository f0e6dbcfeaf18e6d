"""The model that scores every sense, in two passes.

A logistic model reads the lexicons. Boosted trees then read what it believes of the pair and of
the others, and the lexicons again, less the signals that seldom vary: trees make nothing of those.

Khodak et al. judged a list of synsets for each word, and a pair on it is more often right than a
like pair off it. So the model learns from our candidates only, on the list and off it: the
model-labelled pairs include a sample of the same words' candidates that the list lacks.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from treille.learning.model import Model, Scorer, boosted_trees
from treille.methods.word_senses.candidates import candidates
from treille.methods.word_senses.labels import DATA, read_senses
from treille.methods.word_senses.resources import Resources
from treille.methods.word_senses.signals import lexical_signals
from treille.methods.word_senses.signals.beliefs import belief_signals

LABELS = DATA / "model-labelled-senses.tsv"
# A pair drawn at a low rate is learnt from more than once, up to a point: the list is there whole.
COPIES = {"judged words, 1 in 2": 2, "judged words, 1 in 4": 4, "judged words, 1 in 16": 4}
HOPELESS = 0.3  # a proposal that the first pass believes less is not looked at again
STEADY = 0.65  # a signal with one value in this share of the labelled pairs seldom varies
MISFILED = 0.01  # the score of a noun in a verb synset
VALIDATED = 1.0
WEIGHTS = {
    "in_wolf": 2.6,
    "in_wiktionary": 2.5,
    "dictionaries": 0.6,
    "best_chance": 2.0,
    "word_share": 0.8,
    "cognate_chance": 1.0,
    "event_paths": 0.7,
    "language_weight": 0.8,
    "listed": 0.6,
    "capital": -1.5,
    "named": 1.5,
    "other_case": -1.5,
}
BIAS = -2.3


def _compressed(signals: pd.DataFrame) -> NDArray[np.float32]:
    """Counts and shares on one scale, on which a straight line fits them."""
    return np.sqrt(np.log1p(np.fmax(signals.to_numpy(np.float32), 0)))


LINEAR = make_pipeline(
    FunctionTransformer(_compressed), StandardScaler(), LogisticRegression(C=0.05, max_iter=300)
)
FIRST = Model("sense model", WEIGHTS, BIAS, LINEAR, recalibrate=False)
LAST = Model(
    FIRST.name,
    WEIGHTS,
    BIAS,
    boosted_trees(
        max_iter=130,
        learning_rate=0.085,
        max_leaf_nodes=31,
        min_samples_leaf=60,
        max_features=0.15,
        max_bins=31,
        l2_regularization=5,
    ),
    recalibrate=False,
)


class SenseModel:
    """The pairs and their signals, which can be scored with any share of the labels."""

    def __init__(self, resources: Resources, judged: pd.DataFrame) -> None:
        self.resources = resources
        labels = pd.concat([judged, read_senses(LABELS)], ignore_index=True)
        labels = labels.drop_duplicates(["lemma", "pronominal", "synset"])
        copies = labels["sample"].map(COPIES).fillna(1)
        self.pairs = pairs = candidates(resources)
        self.signals = lexical_signals(resources, pairs)
        self.table = pairs.table(resources).assign(
            wolf=pairs.at(resources.wolf) > 0,
            validated=pairs.at(resources.validated) > 0,
            misfiled=resources.french.words["misfiled"].to_numpy()[pairs.words],
            copies=pairs.at(resources.senses(labels, copies)).astype(int),
            right=pairs.at(resources.senses(labels, labels["right"])) > 0,
        )

    def score(self, held_out: NDArray[np.bool_] | bool = False) -> tuple[pd.DataFrame, str]:
        """The pairs with their signals and scores, and the name of the method.

        The labels of the rows held out are not learnt from, and hopeless proposals are left out.
        """
        taught = self.table.eval("copies > 0 and not misfiled") & np.logical_not(held_out)
        table = self.table.assign(taught=taught)
        belief = _scores(_fit(FIRST, self.signals, table), self.signals, table)
        kept = (belief >= HOPELESS) | table.eval("wolf or taught").to_numpy()
        context = belief_signals(self.resources, self.pairs[kept], belief[kept])
        table = table[kept]
        signals = pd.concat([self.signals[kept], context.set_axis(table.index)], axis=1)
        taught = table["taught"]
        scorer = _fit(LAST, signals[taught].pipe(_varied), table[taught])
        table = table.assign(score=_scores(scorer, signals, table))
        return pd.concat([table, signals], axis=1), scorer.method


def _varied(signals: pd.DataFrame) -> pd.DataFrame:
    """The signals that do vary, and those that the fixed weights need."""
    commonest = np.array([signals[name].value_counts(dropna=False).max() for name in signals])
    return signals.loc[:, signals.columns.isin(WEIGHTS) | (commonest < STEADY * len(signals))]


def _fit(model: Model, signals: pd.DataFrame, table: pd.DataFrame) -> Scorer:
    # Repeated rows, since the trees take ten times as long to bin weighted ones.
    rows = np.arange(len(table)).repeat(table["copies"] * table["taught"])
    return model.fit(signals.iloc[rows], table["right"].iloc[rows], table["lemma"].iloc[rows])


def _scores(scorer: Scorer, signals: pd.DataFrame, table: pd.DataFrame) -> NDArray[np.float64]:
    learnt = scorer(signals)
    return np.select([table["validated"], table["misfiled"]], [VALIDATED, MISFILED], learnt)
