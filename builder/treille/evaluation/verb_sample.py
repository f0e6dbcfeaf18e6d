"""Classes, main classes and entries against the model-labelled sample, five-fold by verb."""

import numpy as np
import pandas as pd

from treille.core.stage import Inputs
from treille.evaluation.harness import Section
from treille.evaluation.metrics import scores
from treille.learning.folds import folds
from treille.methods.verb_classes.classifier import Classifier
from treille.methods.verb_classes.entries import assign_entries

NOTE = (
    "Each verb is predicted without its judgements and without its Verbenet rows. Only judged "
    "pairs count. For the main class, each verb gets the first of its classes in that order. "
    "Entries are scored given a right class, on verbs with several."
)


def evaluate_sample(inputs: Inputs, classifier: Classifier) -> Section:
    title = "Model-labelled sample: classes, main class and entries, five-fold by verb"
    judged = classifier.judged[classifier.judged["verb"].isin(classifier.verbs)]
    if judged.empty:
        return Section("sample", title, pd.DataFrame(), "This build has none of its verbs.")
    parts = judged.groupby(folds(judged["verb"]))
    found = pd.concat([_predict(inputs, classifier, part) for _, part in parts], ignore_index=True)
    right, main = found["verdict"] != "wrong", found["verdict"] == "main"
    asserted = found["score"] >= classifier.settings.threshold
    counts = {"classes": ((right & asserted).sum(), asserted.sum(), right.sum())}
    with_main = found[main.groupby(found["verb"]).transform("any")]
    for order in ("score", "dominance"):
        first = with_main.groupby("verb")[order].idxmax()
        counts[f"main class, by {order}"] = main[first].sum(), len(first), len(first)
    entries = [
        (true, set(named))
        for fitting, named in found[["fitting", "entries"]].to_numpy()
        if (
            true := {e for name in fitting.split() if (e := f"entry:{name}") in classifier.uses.ids}
        )
    ]
    sizes = np.array([(len(true & named), len(named), len(true)) for true, named in entries])
    counts["entries"] = tuple(sizes.reshape(-1, 3).sum(axis=0))
    rows = [{"task": task, "items": n[2], **scores(*n)} for task, n in counts.items()]
    return Section("sample", title, pd.DataFrame(rows), NOTE)


def _predict(inputs: Inputs, classifier: Classifier, judged: pd.DataFrame) -> pd.DataFrame:
    lessons = classifier.learn(inputs["selected_extents"], judged["verb"])
    prediction = classifier.predict(lessons)
    cells = (
        classifier.verbs.get_indexer(judged["verb"]),
        classifier.classes.get_indexer(judged["vn_class"]),
    )
    links = judged.rename(columns={"entries": "fitting"}).assign(
        score=prediction.scores[cells], dominance=prediction.dominance[cells]
    )
    return assign_entries(classifier, prediction.scores, links, lessons.judged)
