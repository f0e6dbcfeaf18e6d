"""The stage that aligns concepts with classes and grids, and puts each verb in its classes."""

from dataclasses import replace

import pandas as pd

from treille.core.ids import node_id
from treille.core.links import link_table
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.methods.verb_classes.entries import assign_entries
from treille.methods.verb_classes.evidence import explain
from treille.methods.verb_classes.model import Classifier, Training
from treille.methods.verb_classes.paper import Overlap, translated_grids
from treille.methods.verb_classes.revision import PAIR, SHORTLIST

WORTH_REVIEW = 0.2  # the least score of a candidate that is kept
VERBENET_ODDS = 2  # what being in Verbenet multiplies a pair's odds by, in the judged sample


def link_classes(inputs: Inputs, tally: Tally) -> Tables:
    """`memberships`, `alignments`, and `entry_classes`, which tells the entries of each membership.

    There, `score` is the chance that the entry is in the class: its `chance` times the link's.
    """
    classifier = Classifier(inputs, inputs["selected_extents"])
    training = classifier.train()
    predicted = classifier.predict(training, also=training.labels > 0)
    translated = training.general["translations.count"] > 0
    tally.count("verb classes", "translated pairs", translated.sum())
    tally.count("verb classes", "translated pairs kept by the SVM", training.translated.sum())
    training = replace(training, general={}, of_members={}, of_judged={})  # frees 0.4 GB
    scores = classifier.cells(predicted, predicted["score"])
    links = with_verbenet(predicted, training.members)
    links, entries = assign_entries(classifier, scores, links, training.judged)
    links = explain(links, classifier, training).assign(
        from_id=node_id("Verb", links["verb"]), to_id=node_id("VerbnetClass", links["vn_class"])
    )
    links = link_table(links, classifier.settings.threshold)
    key = [*PAIR, "pronominal"]
    entries = entries.drop_duplicates([*key, "entry"]).merge(links[[*key, "score", "accepted"]])
    _report(links, tally)
    return {
        "alignments": _alignments(classifier, training, inputs["class_grids"]),
        "memberships": links,
        "entry_classes": entries.assign(score=(entries["chance"] * entries["score"]).round(4)),
    }


def with_verbenet(predicted: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """Verbenet's pairs, and the model's others that are accepted or worth a review."""
    stated = members.merge(predicted[[*PAIR, "score", "dominance"]], how="left", on=PAIR)
    chance = stated["score"].fillna(0).clip(lower=SHORTLIST)
    stated = stated.fillna({"dominance": 0}).astype({"pronominal": object})
    stated["score"] = VERBENET_ODDS * chance / (VERBENET_ODDS * chance + 1 - chance)
    inferred = predicted[predicted["accepted"] | (predicted["score"] >= WORTH_REVIEW)]
    inferred = inferred.merge(members[PAIR], how="left_anti").assign(subclass="", pronominal=None)
    stated = stated.assign(origin="source", method="Verbenet", accepted=True)
    return pd.concat([stated, inferred], ignore_index=True)


def _alignments(
    classifier: Classifier, training: Training, class_grids: pd.DataFrame
) -> pd.DataFrame:
    grids, translated = translated_grids(training.translated, classifier.classes, class_grids)
    of_grids = Overlap(classifier.extents, translated).edges(classifier.concepts, "Grid", grids)
    of_classes = training.overlap.edges(classifier.concepts, "VerbnetClass", classifier.classes)
    return pd.concat([of_grids, of_classes])


def _report(links: pd.DataFrame, tally: Tally) -> None:
    accepted = links[links["accepted"]]
    tally.count("verb classes", "inferred links", (accepted["origin"] == "inferred").sum())
    tally.count("verb classes", "verbs with a class", accepted["verb"].nunique())
