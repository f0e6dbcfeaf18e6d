"""The systems that `treille evaluate verbs` compares, each answering for held-out verbs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.cluster import KMeans

from treille.core.matrices import Matrix, incidence
from treille.core.stage import Inputs
from treille.evaluation.verb_gold import Gold
from treille.fca.context import Context
from treille.fca.lattice import Lattice
from treille.methods.verb_classes import LatticeSettings
from treille.methods.verb_classes.alignment import Overlap
from treille.methods.verb_classes.arrays import Dense
from treille.methods.verb_classes.classifier import Classifier
from treille.methods.verb_classes.lattice import select, verb_context
from treille.methods.verb_classes.stage import proposals, translated_grids

KMEANS_RUNS = 10
FEATURE_SETS = {  # table 6
    "frames only": (),
    "syntactic features": ("syntactic",),
    "semantic features": ("semantic",),
    "syntactic and semantic features": ("syntactic", "semantic"),
}


@dataclass(frozen=True)
class Fold:
    """Some verbs of a gold set, and the translated classes made without their labels."""

    gold: Gold
    verbs: pd.Index
    translated: Dense


def over_verbs(extents: Matrix, context: Context, verbs: pd.Index) -> Matrix:
    """Sets of a context's objects, as sets of the classifier's verbs."""
    objects = pd.Series(context.objects, dtype="str")
    return extents.astype(np.float32) @ incidence(pd.Index(objects), objects, verbs, objects)


def verb_groups(inputs: Inputs, verbs: pd.Index) -> Iterator[tuple[str, Matrix]]:
    """The paper's groups of verbs: each run of k-means, then each feature set's concepts."""
    context = verb_context(inputs, ())
    frames = context.incidence.astype(np.float32)
    clusters = min(len(inputs["grids"]), len(np.unique(frames, axis=0)))
    for run in range(KMEANS_RUNS if clusters else 0):
        found = KMeans(clusters, init="random", n_init=1, random_state=run).fit_predict(frames)
        extents = sparse.csr_array(found == np.arange(clusters)[:, None])
        yield f"k-means#{run}", over_verbs(extents, context, verbs)
    settings = inputs.settings(LatticeSettings)
    for name, kinds in FEATURE_SETS.items():
        lattice = Lattice(verb_context(inputs, kinds))
        extents = lattice.extents(select(lattice, settings))
        yield f"paper's FCA, {name}", over_verbs(extents, lattice.context, verbs)


def aligned_answers(
    classifier: Classifier, class_grids: pd.DataFrame, extents: Matrix, fold: Fold
) -> pd.DataFrame:
    """The verbs of the group that is aligned with each class, or with each grid."""
    if not fold.gold.by_grid:
        return answers(classifier, Overlap(extents, fold.translated).members(), fold)
    grids, translated = translated_grids(classifier, fold.translated, class_grids)
    # One gold class stands for each grid, which is all that is counted.
    named = class_grids.merge(fold.gold.pairs, on="vn_class", suffixes=("", "_gold"))
    named = named.drop_duplicates(["grid", "grid_gold"])
    stands_for = incidence(grids, named["grid"], classifier.classes, named["vn_class"])
    return answers(classifier, Overlap(extents, translated).members() @ stands_for, fold)


def answers(classifier: Classifier, scores: Dense, fold: Fold, least: float = 0) -> pd.DataFrame:
    return proposals(classifier, scores * asked(classifier, fold), least)


def asked(classifier: Classifier, fold: Fold) -> np.ndarray:
    """The cells that a fold scores."""
    return np.outer(classifier.verbs.isin(fold.verbs), classifier.classes.isin(fold.gold.classes))


def best_class(found: pd.DataFrame) -> pd.DataFrame:
    return found.sort_values("score", ascending=False, kind="stable").drop_duplicates("verb")
