"""What the model-labelled sample teaches: which classes are right, and which is a verb's main one.

Verbenet cannot teach either. It omits many right pairs, and lists figurative senses on a par.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import logit
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from treille.core.matrices import ratio
from treille.core.tabular import read_table
from treille.learning.model import Model
from treille.methods.verb_classes.arrays import Dense, below_best
from treille.sources.verbenet import RENAMED

JUDGED = Path(__file__).parent / "data" / "judged.tsv"
COLUMNS = ["verb", "vn_class", "verdict", "entries"]
SHORTLIST = 0.1  # under this first score a pair was seldom judged, so its score stands
TRUST = 0.7  # the sample's say in a score: it is a model's work, and Verbenet is linguists'
RANKED = 0.03  # under this one a class is no contender for the main sense


def read_judgements(classes: pd.Index) -> pd.DataFrame:
    """The verdicts on these classes: main, other (a true class of another sense) or wrong."""
    rows = [[cells[name] for name in COLUMNS] for _, cells in read_table(JUDGED, COLUMNS)]
    judged = pd.DataFrame(rows, columns=COLUMNS, dtype="str")
    # The file has the names of VerbNet 3.2.
    later = {cells["old"]: cells["new"] for _, cells in read_table(RENAMED, ("old", "new"))}
    names = judged["vn_class"]
    judged["vn_class"] = names.where(names.isin(classes), names.replace(later))
    return judged[judged["vn_class"].isin(classes)]


def _with_roots(signals: pd.DataFrame) -> NDArray:
    """Most signals have diminishing returns, which their square roots let a linear model see."""
    values = signals.to_numpy(np.float64)
    return np.hstack([values, np.sign(values) * np.sqrt(np.abs(values))])


SCALER = make_pipeline(FunctionTransformer(_with_roots), StandardScaler())
# Some classes mostly take figurative senses, or draw wrong verbs: each has a bias of its own.
_LEARNER = make_pipeline(
    ColumnTransformer(
        [("class", OneHotEncoder(handle_unknown="ignore"), ["class"])],
        remainder=SCALER,
        sparse_threshold=0,
        transformer_weights={"class": 4},
    ),
    LogisticRegression(C=0.02, solver="newton-cholesky"),
)
RIGHT = Model("class model", {"odds": 1}, 0, _LEARNER)
MAIN = Model("main class", {"odds": 0.5, "share": 4}, -3, _LEARNER)


class Prediction(NamedTuple):
    """Each matrix is verbs by classes."""

    scores: Dense  # the chance that the verb has a sense in the class
    dominance: Dense  # the chance that its main sense is in the class
    method: str


def revise(
    first: Dense,
    method: str,
    signals: Mapping[str, Dense],
    verdicts: Mapping[str, NDArray[np.bool_]],
    verbs: pd.Index,
    also: ArrayLike,
) -> Prediction:
    """Correct the first scores and rank the classes, those in `also` however faint they are."""
    contends = first >= RANKED
    cells = verb, vn_class = np.nonzero(contends | np.asarray(also))
    share = ratio(first, first.sum(axis=1, keepdims=True))
    signals = {"first": first, "lag": below_best(first), "share": share, **signals}
    pairs = pd.DataFrame({name: signal[cells] for name, signal in signals.items()})
    pairs = pairs.assign(odds=logit(pairs["first"].clip(1e-4, 1 - 1e-4)), **{"class": vn_class})
    main, wrong = verdicts["main"], verdicts["wrong"]
    judged = main | verdicts["other"] | wrong
    scores, dominance = first.copy(), np.zeros_like(first)

    shortlist = first[cells] >= SHORTLIST
    known = shortlist & judged[cells]
    right = RIGHT.fit(pairs[known], ~wrong[cells][known], verbs[verb[known]])
    revised = TRUST * right(pairs[shortlist]) + (1 - TRUST) * pairs["first"][shortlist]
    scores[verb[shortlist], vn_class[shortlist]] = revised
    # A verb has one main class at most, so its classes that were not judged are negative too.
    known = contends[cells] & judged[verb].any(axis=1)
    dominance[cells] = MAIN.fit(pairs[known], main[cells][known], verbs[verb[known]])(pairs)
    return Prediction(
        scores, np.minimum(dominance, scores), right.method if right.calibrated else method
    )
