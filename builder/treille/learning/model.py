"""The calibrated model behind every inferred link."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit
from sklearn.base import BaseEstimator, clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import HistGradientBoostingClassifier

from treille.learning.folds import folds

FEWEST_LABELS = 100  # of each kind; with fewer, a learned model is worse than fixed weights
CALIBRATION_FOLDS = 3
BATCH = 4096  # rows scored at once: each tree reads them all, so they had better stay in the cache


def boosted_trees(**options: Any) -> BaseEstimator:
    """Gradient boosting that gives the same trees at each run."""
    return HistGradientBoostingClassifier(**{"early_stopping": False, "random_state": 0, **options})


@dataclass(frozen=True)
class Scorer:
    """Turns signals into the chance that a link is right."""

    method: str
    calibrated: bool
    _predict: Callable[[pd.DataFrame], ArrayLike]

    def __call__(self, signals: pd.DataFrame) -> NDArray[np.float64]:
        batches = (signals.iloc[start : start + BATCH] for start in range(0, len(signals), BATCH))
        return np.concatenate([np.zeros(0), *map(self._predict, batches)])


@dataclass(frozen=True)
class Model:
    """A learner, and the fixed logistic weights that stand in for it when labels are too few."""

    name: str
    weights: Mapping[str, float]
    bias: float
    learner: BaseEstimator = field(default_factory=boosted_trees)
    recalibrate: bool = True  # a logistic regression on many labels is calibrated as it is

    def fit(
        self,
        signals: pd.DataFrame,
        labels: ArrayLike,
        groups: Iterable[str],
        sample_weight: ArrayLike | None = None,
    ) -> Scorer:
        """Learn from labelled rows, then calibrate on groups (verbs, words) held out in turn."""
        truth = np.asarray(labels, dtype=bool)
        fold = folds(groups, CALIBRATION_FOLDS, salt="calibration")
        splits = [
            (np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(CALIBRATION_FOLDS)
        ]
        if min(truth.sum(), (~truth).sum()) < FEWEST_LABELS or any(
            len(np.unique(truth[held_out])) < 2 for _, held_out in splits
        ):
            return Scorer(f"{self.name} (fixed weights, uncalibrated)", False, self._weigh)
        # A signal with no value at all (its source is left out) cannot be binned.
        columns = [name for name in signals if signals[name].notna().any()]
        model = clone(self.learner)
        if self.recalibrate:
            model = CalibratedClassifierCV(model, cv=splits, ensemble=False)
        weights = {} if sample_weight is None else {"sample_weight": sample_weight}
        model.fit(signals[columns], truth, **weights)
        return Scorer(self.name, True, lambda rows: model.predict_proba(rows[columns])[:, 1])

    def _weigh(self, signals: pd.DataFrame) -> ArrayLike:
        known = signals.reindex(columns=list(self.weights)).astype(float).fillna(0)
        return expit(known.to_numpy() @ np.array(list(self.weights.values())) + self.bias)
