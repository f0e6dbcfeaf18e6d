"""The models. Each learns from core's senses, and has fixed weights for a build without them."""

from sklearn.base import BaseEstimator
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from treille.learning.model import Model, boosted_trees

NAME = "verb sense model"
MOST_SENSES = 14  # a verb with more is too unlike those outside core to be learnt from

_LINEAR = make_pipeline(
    SimpleImputer(strategy="constant", add_indicator=True),
    StandardScaler(),
    LogisticRegression(C=0.3, solver="newton-cholesky"),
)
_TREES = boosted_trees(
    max_iter=50, learning_rate=0.14, max_leaf_nodes=14, min_samples_leaf=30, max_bins=32
)


def _model(learner: BaseEstimator, bias: float, **weights: float) -> Model:
    return Model(NAME, weights, bias, learner, recalibrate=False)


_LIKENESS = {"related": 1.5, "translations": 1.5, "synsets": 1, "classes": 1.5, "frames": 0.7}
_LIKENESS |= {"nouns": 1, "topics": 1, "objects": 0.5, "same_table": -1, "entries": -1}
ROUGH_PAIRS = _model(_LINEAR, -0.8, **_LIKENESS)
PAIRS = _model(_TREES, -0.6, least_gap=-2, **_LIKENESS)
TIES = {
    "synsets": _model(
        _TREES, -3.2, score=2, translated_for_link=1.2, near_for_sense=1.5, fit_share=2
    ),
    "classes": _model(_TREES, -4, score=2, chance=2.5, keyed=1.5, fit_for_sense=1),
    "nouns": _model(_TREES, -2.8, score=2, morphological=1, derived_for_link=1, fit_share=1.5),
}
RANKS = _model(_LINEAR, -2, commonness=2, leading=1, entries=0.7, curated=1, pronominal=-1)
