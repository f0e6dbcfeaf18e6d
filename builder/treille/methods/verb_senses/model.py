"""The models. Each learns from core's senses, and has fixed weights for a build without them."""

from sklearn.base import BaseEstimator
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from treille.learning.model import Model, boosted_trees

NAME = "verb sense model"
MOST_SENSES = 3  # a verb with more is too unlike those outside core to be learnt from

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


# The fixed weights started from logistic regressions on core.
_LIKENESS = {"related": 0.5, "stems": 0.8, "classes": 1.9, "frames": 0.7, "objects": 0.6}
_LIKENESS |= {"nouns": 1.5, "topics": 2, "entries": -0.7, "apart": -1.5}
_SYNSETS = {"own_link": 2.8, "near_for_sense": 0.8, "gloss": 1, "fit_share": 3.4}
ROUGH_PAIRS, PAIRS = (_model(learner, -2, **_LIKENESS) for learner in (_LINEAR, _TREES))
TIES = {
    "synsets": _model(_TREES, -7.8, score=2, fit_for_sense=1, **_SYNSETS),
    "classes": _model(_TREES, -4.8, score=0.6, chance=2.7, keyed=2.4, fit_for_sense=1.8),
    "nouns": _model(_TREES, -8.9, score=4, morphological=3, near_for_link=1.9, fit_for_sense=1.6),
}
RANKS = _model(_LINEAR, -2, commonness=2, leading=1, entries=0.7, curated=1, pronominal=-1)
