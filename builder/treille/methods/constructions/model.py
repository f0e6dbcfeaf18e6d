"""The chance that a candidate's entry has the class's sense, and its frame these roles.

It sees the entry's chance of the class, how typical its LADL table is of the class, the fit to the
templates, animacy, and whether a needed object is dropped.
"""

from pathlib import Path

import pandas as pd
from sklearn.linear_model import LogisticRegression

from treille.learning.decisions import with_verdicts
from treille.learning.labels import labelled, read_labels
from treille.learning.model import Model, Scorer
from treille.methods.constructions.decisions import as_labels
from treille.methods.constructions.participants import Fit
from treille.methods.constructions.signals import entries

LABELS = Path(__file__).parent / "data" / "judged.tsv"
SIGNALS = [*entries.SIGNALS, *Fit._fields]
LIKELY = 0.55  # under this chance, given the class, a frame is taken to be of another sense,
LAST_RESORT = 0.3  # unless it has this much
CLOSE = 0.85  # and this share of the member's best
# The judgements take a lexicon's word that an argument can be left out, which is its least sure.
ELLIPSIS = 0.95
MODEL = Model(
    "constructions",
    weights={
        "entry_chance": 3,
        "leading": 0.5,
        "rivals": -0.2,
        "typical": 0.25,
        "chance": 1.5,
        "frame_fit": 1.75,
        "telling": 0.5,
        "clash": -1,
        "objectless": -1.5,
    },
    bias=-3,
    learner=LogisticRegression(solver="newton-cholesky"),
)


def fit(candidates: pd.DataFrame, decided: pd.DataFrame | None = None) -> Scorer:
    """Learn from the candidates that the model-labelled sample, or a decision, judges."""
    key = ["verb", "vn_class", "entry", "pattern", "roles"]
    labels = read_labels(LABELS)
    if decided is not None:
        labels = with_verdicts(labels, as_labels(decided, candidates), key)
    judged = labelled(candidates, labels, key).drop_duplicates(key)
    return MODEL.fit(candidates.loc[judged.index, SIGNALS], judged["right"], judged["verb"])


def likely(candidates: pd.DataFrame, scorer: Scorer) -> pd.DataFrame:
    """Those of the class's sense, best first, with their chance `given_class` and their `score`."""
    chance = pd.Series(scorer(candidates[SIGNALS]), candidates.index)
    highest = chance.groupby(candidates["membership"]).transform("max")
    least = (CLOSE * highest).clip(LAST_RESORT, LIKELY)
    given = candidates.get("core", pd.Series(False, candidates.index))
    # Where core gives an entry its class, only the entry's own frames compete.
    of_entry = chance.groupby([candidates["membership"], candidates["entry"]]).transform("max")
    scored = candidates.assign(
        core=given,
        given_class=chance,
        score=chance * candidates["prior"] * ELLIPSIS ** candidates["left_out"],
        origin="inferred",
        method=scorer.method,
    )
    kept = scored[
        chance
        >= least.mask(given, (CLOSE * of_entry).clip(LAST_RESORT, LIKELY).clip(upper=highest))
    ]
    return kept.sort_values("score", ascending=False, kind="stable")
