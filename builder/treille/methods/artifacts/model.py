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
# Its fixed weights, adapted from a regression on the training classes, are also those of the first
# pass. The mean of the two learners is calibrated as it is.
CLASS_MODEL = Model(
    "class model",
    {
        "narrow_sense": 1.0,
        "narrow_share": 1.4,
        "wide_share": 0.8,
        "seed_sense": 0.7,
        "seed_languages": 0.4,
        "gloss_sense": 0.5,
        "gloss_languages": 0.3,
        "gloss_share": 1.6,
        "context": 1.8,
        "definition": 1.2,
        "context_rank": 1.3,
        "tree_vector_sense": 1.0,
        "tree_vector_share": 0.7,
        "frequency": -1.6,
        "unlisted": 0.9,
        "no_synset": 1.5,
        "paper": 0.4,
    },
    bias=-5.0,
    learner=VotingClassifier([("trees", _TREES), ("linear", _LINEAR)], voting="soft"),
    recalibrate=False,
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
