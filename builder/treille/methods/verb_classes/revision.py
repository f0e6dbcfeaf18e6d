"""What the model-labelled sample teaches: which classes are right, and which is a verb's main one.

Verbenet cannot teach either. It omits many right pairs, and lists figurative senses on a par.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import logit
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from treille.core.data import packaged_table
from treille.core.stage import Inputs
from treille.learning.decisions import verdicts, with_verdicts
from treille.learning.labels import labelled, read_labels
from treille.learning.model import Model
from treille.sources.verbenet import RENAMED

LABELS = Path(__file__).parent / "data" / "judged.tsv"
PAIR = ["verb", "vn_class"]
SHORTLIST = 0.1  # under this first score a pair was seldom judged, so its score stands
CONTENDER = 0.03  # under this one a class is no contender for the main sense
TRUST = 0.5  # the sample's say in a score: it is a model's work, and Verbenet is linguists'


def read_judgements(classes: pd.Index) -> pd.DataFrame:
    """The verdicts on these classes: main, other (a true class of another sense) or wrong."""
    judged = read_labels(LABELS)
    # The file has the names of VerbNet 3.2.
    names, later = judged["vn_class"], packaged_table(RENAMED).set_index("old")["new"]
    judged["vn_class"] = names.where(names.isin(classes), names.replace(later.to_dict()))
    return judged[judged["vn_class"].isin(classes)]


def with_decisions(judged: pd.DataFrame, inputs: Inputs) -> pd.DataFrame:
    """Add the reviewers' verdicts, which do not say whether a class is that of the main sense."""
    decided = verdicts(inputs, "MEMBER_OF", lemma="verb", target="vn_class")
    judged = with_verdicts(judged.assign(right=judged["verdict"] != "wrong"), decided, PAIR)
    said = judged.pop("right").map({True: "other", False: "wrong"})
    return judged.fillna({"verdict": said, "entries": ""})


def _with_roots(signals: pd.DataFrame) -> NDArray:
    """Most signals have diminishing returns, which their square roots let a linear model see."""
    values = signals.to_numpy(np.float64)
    return np.hstack([values, np.sign(values) * np.sqrt(np.abs(values))])


SCALER = make_pipeline(FunctionTransformer(_with_roots), StandardScaler())
# Some classes mostly take figurative senses, or draw wrong verbs: each has a bias of its own.
_LEARNER = make_pipeline(
    ColumnTransformer(
        [("class", OneHotEncoder(handle_unknown="ignore"), ["vn_class"])],
        remainder=SCALER,
        sparse_threshold=0,
        transformer_weights={"class": 4},
    ),
    LogisticRegression(C=0.02, solver="newton-cholesky"),
)
RIGHT = Model("class model", {"odds": 1}, 0, _LEARNER, recalibrate=False)
MAIN = Model("main class", {"odds": 0.5, "share": 4}, -3, _LEARNER, recalibrate=False)


def revise(pairs: pd.DataFrame, judged: pd.DataFrame, ranked: bool) -> pd.DataFrame:
    """From pairs with their signals and `first` score: the `score`, and `dominance` if `ranked`.

    The one is the chance that the verb has a sense in the class, the other that its main sense is.
    """
    first, said = pairs["first"], labelled(pairs, judged, PAIR)["verdict"]
    signals = pairs.drop(columns=["verb", "method"])
    signals["odds"] = logit(first.clip(1e-4, 1 - 1e-4))
    shortlist = first >= SHORTLIST
    known = said[shortlist].index
    right = RIGHT.fit(signals.loc[known], said[known] != "wrong", pairs["verb"][known])
    found = pairs[[*PAIR, "method"]].assign(score=first.astype(float))
    found.loc[shortlist, "score"] = (
        TRUST * right(signals[shortlist]) + (1 - TRUST) * first[shortlist]
    )
    if right.calibrated:
        found["method"] = right.method
    if ranked:
        # A verb has one main class at most, so its classes that were not judged are negative too.
        sampled = judged["verb"][~judged["decided"]]
        known = (first >= CONTENDER) & pairs["verb"].isin(sampled.tolist())
        is_main = said.reindex(pairs.index) == "main"
        main = MAIN.fit(signals[known], is_main[known], pairs["verb"][known])
        found["dominance"] = np.minimum(main(signals), found["score"]).round(4)
    return found
