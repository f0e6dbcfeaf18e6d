"""Classes, main classes and entries against the model-labelled sample, five-fold by verb."""

import pandas as pd

from treille.evaluation.harness import Section, shipped
from treille.evaluation.metrics import scores
from treille.learning.labels import among
from treille.methods.verb_classes.model import Classifier
from treille.methods.verb_classes.revision import PAIR

TITLE = "Model-labelled sample: classes, main class and entries, five-fold by verb"
NOTE = (
    "Each verb is predicted without its judgements and without its Verbenet rows. Only judged "
    "pairs count. For the main class, each verb gets the first of its classes in that order. "
    "Entries are scored given a right class, on verbs with several."
)


def evaluate_sample(classifier: Classifier, links: pd.DataFrame, entries: pd.DataFrame) -> Section:
    """`links` are held-out predictions. `entries` are theirs and those of the judged pairs."""
    judged = classifier.judged[classifier.judged["verb"].isin(classifier.verbs.tolist())]
    if judged.empty:
        return Section("sample", TITLE, pd.DataFrame(), "This build has none of its verbs.")
    found = judged.merge(links[[*PAIR, "score", "dominance"]], how="left").fillna(0)
    right, main = found["verdict"] != "wrong", found["verdict"] == "main"
    asserted = among(found, shipped(links), PAIR)
    counts = {"classes": ((right & asserted).sum(), asserted.sum(), right.sum())}
    with_main = found[main.groupby(found["verb"]).transform("any")]
    for order in ("score", "dominance"):
        first = with_main.groupby("verb")[order].idxmax()
        counts[f"main class, by {order}"] = main[first].sum(), len(first), len(first)
    true = judged.assign(entry=judged["entries"].str.split()).explode("entry").dropna()
    true["entry"] = "entry:" + true["entry"].astype("str")
    true = true[true["entry"].isin(classifier.readings.ids.tolist())]
    named = entries[entries["named"] & among(entries, true, PAIR)]
    counts["entries"] = among(named, true, [*PAIR, "entry"]).sum(), len(named), len(true)
    rows = [{"task": task, "items": n[2], **scores(*n)} for task, n in counts.items()]
    return Section("sample", TITLE, pd.DataFrame(rows), NOTE)
