"""The stage that aligns concepts with classes and grids, and puts each verb in its classes."""

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from treille.core.ids import node_id
from treille.core.links import link_table
from treille.core.matrices import incidence, names_of
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.methods.verb_classes.alignment import Overlap
from treille.methods.verb_classes.arrays import Dense
from treille.methods.verb_classes.classifier import Classifier, Lessons
from treille.methods.verb_classes.entries import assign_entries
from treille.methods.verb_classes.evidence import Witness
from treille.methods.verb_classes.judgements import SHORTLIST, Prediction

WORTH_REVIEW = 0.2
VERBENET_ODDS = 2  # what being in Verbenet multiplies a pair's odds by, in the judged sample


def classify(inputs: Inputs, tally: Tally) -> Tables:
    # Sums taken in another order round differently, and a build must not depend on the cores.
    with threadpool_limits(1):
        classifier = Classifier(inputs)
        lessons = classifier.learn(inputs["selected_extents"])
        prediction = classifier.predict(lessons, also=lessons.labels > 0)
        threshold = classifier.settings.threshold
        links = _links(classifier, prediction, min(threshold, WORTH_REVIEW))
        links = assign_entries(classifier, prediction.scores, links, lessons.judged)
    links = Witness(classifier, lessons, inputs["verbnet_members"]).explain(links)
    links["from_id"] = node_id("Verb", links["verb"])
    links["to_id"] = node_id("VerbnetClass", links["vn_class"])
    memberships = link_table(links, threshold)
    accepted = memberships[memberships["accepted"]]
    tally.count(
        "verb classes", "translated pairs", lessons.general["translations.count"].astype(bool).sum()
    )
    tally.count("verb classes", "translated pairs kept by the SVM", lessons.translated.sum())
    tally.count("verb classes", "inferred links", (accepted["origin"] == "inferred").sum())
    tally.count("verb classes", "verbs with a class", accepted["verb"].nunique())
    return {"alignments": _alignments(inputs, classifier, lessons), "memberships": memberships}


def proposals(classifier: Classifier, scores: Dense, least: float) -> pd.DataFrame:
    """The ⟨verb, class⟩ pairs with this score or more."""
    verb, vn_class = np.nonzero((scores >= least) & (scores > 0))
    return pd.DataFrame(
        {
            "verb": classifier.verbs[verb],
            "vn_class": classifier.classes[vn_class],
            "score": scores[verb, vn_class].astype(float),
        }
    )


def _links(classifier: Classifier, prediction: Prediction, least: float) -> pd.DataFrame:
    """Verbenet's pairs, and the model's others."""
    key = ["verb", "vn_class"]
    scored = proposals(classifier, prediction.scores, 0)
    scored["dominance"] = prediction.dominance[prediction.scores > 0].astype(float).round(4)
    stated = classifier.members.merge(scored, how="left", on=key)
    chance = stated["score"].fillna(0).clip(lower=SHORTLIST)
    stated["score"] = VERBENET_ODDS * chance / (VERBENET_ODDS * chance + 1 - chance)
    stated["dominance"] = stated["dominance"].fillna(0)
    is_stated = pd.MultiIndex.from_frame(scored[key]).isin(pd.MultiIndex.from_frame(stated[key]))
    inferred = scored[~is_stated & (scored["score"] >= least)]
    return pd.concat(
        [
            stated.assign(origin="source", method="Verbenet").astype({"pronominal": object}),
            inferred.assign(
                origin="inferred", method=prediction.method, subclass="", pronominal=None
            ),
        ],
        ignore_index=True,
    )


def translated_grids(
    classifier: Classifier, translated: Dense, class_grids: pd.DataFrame
) -> tuple[pd.Index, Dense]:
    """Merge the translated classes that share a grid."""
    grids = names_of(class_grids["grid"])
    has_grid = incidence(classifier.classes, class_grids["vn_class"], grids, class_grids["grid"])
    return grids, (translated @ has_grid > 0).astype(np.float32)


def _alignments(inputs: Inputs, classifier: Classifier, lessons: Lessons) -> pd.DataFrame:
    grids, translated = translated_grids(classifier, lessons.translated, inputs["class_grids"])
    targets = [
        (node_id("Grid", grids), Overlap(lessons.overlap.extents, translated)),
        (node_id("VerbnetClass", classifier.classes), lessons.overlap),
    ]
    return pd.concat(
        pd.DataFrame(
            {"from_id": lessons.concepts[overlap.concepts], "to_id": ids[overlap.groups]}
            | {
                name: getattr(overlap, name)[overlap.concepts, overlap.groups]
                .astype(float)
                .round(4)
                for name in ("precision", "recall", "f")
            }
        )
        for ids, overlap in targets
    )
