"""The models of the class of all artifacts, and of the classes that seeds name."""

from pathlib import Path

import pandas as pd
from sklearn.ensemble import VotingClassifier
from sklearn.linear_model import LogisticRegression

from treille.core.matrices import codes
from treille.learning.labels import read_labels
from treille.learning.model import Model, Scorer, boosted_trees

NOUN_LABELS = Path(__file__).parent / "data" / "labelled-nouns.tsv"
LEAST_SCORE = 0.15  # of a candidate worth a reviewer's time

GENERAL_MODEL = Model(
    "artifact model",
    {"share": 4.0, "sense": 2.0, "paper": 0.5, "head": 2.0},
    bias=-3.5,
    learner=LogisticRegression(C=3, max_iter=500),
    recalibrate=False,
)
_TREES = boosted_trees(
    max_depth=4, max_features=0.12, max_bins=32, min_samples_leaf=40, l2_regularization=5
)
_LINEAR = LogisticRegression(C=0.3, solver="newton-cholesky")
# Its fixed weights are also those of the first pass. They are rounded from a regression on the
# training classes.
CLASS_MODEL = Model(
    "class model",
    {
        "narrow_sense": 1.0,
        "wide_sense": 0.8,
        "wide_share": 0.6,
        "wide_genus": 0.8,
        "seed_sense": 1.0,
        "resnik_share": 0.3,
        "gloss_sense": 1.6,
        "gloss_share": 0.7,
        "gloss_genus": 0.6,
        "context_rank": 3.0,
        "vector_rank": 1.0,
        "tree_vector_sense": 2.0,
        "tree_vector_share": 1.2,
        "frequency": -1.0,
    },
    bias=-6.0,
    learner=VotingClassifier([("trees", _TREES), ("linear", _LINEAR)], voting="soft"),
)


def labelled_nouns(lemmas: pd.Index) -> pd.DataFrame:
    """The model-labelled sample, as far as the build knows it, indexed by noun."""
    labels = read_labels(NOUN_LABELS)
    labels.index = pd.Index(codes(labels["lemma"], lemmas))
    return labels[labels.index >= 0]


def fit_general(signals: pd.DataFrame, labels: pd.DataFrame) -> Scorer:
    return GENERAL_MODEL.fit(signals.loc[labels.index], labels["right"], labels["lemma"])


def fit_classes(rows: pd.DataFrame) -> Scorer:
    """Learn from `training_rows`. A flag absorbs the bias of the distant labels."""
    signals = rows.drop(columns=["class", "noun", "member"])
    scorer = CLASS_MODEL.fit(signals, rows["member"], rows["class"])
    return Scorer(scorer.method, scorer.calibrated, lambda new: scorer(new.assign(distant=0.0)))
