"""The systems that `treille evaluate verbs` compares, each answering for held-out verbs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.cluster import KMeans

from treille.core.matrices import Matrix, codes, incidence
from treille.core.stage import Inputs
from treille.evaluation.verb_gold import Gold
from treille.fca.context import Context
from treille.fca.lattice import Lattice
from treille.methods.verb_classes import LatticeSettings
from treille.methods.verb_classes.arrays import Dense
from treille.methods.verb_classes.lattice import select, verb_context
from treille.methods.verb_classes.model import Classifier, Training
from treille.methods.verb_classes.paper import Overlap, translated_grids

VOTES = "translation votes, best class"
KMEANS_RUNS = 10
FEATURE_SETS = {  # table 6
    "frames only": (),
    "syntactic features": ("syntactic",),
    "semantic features": ("semantic",),
    "syntactic and semantic features": ("syntactic", "semantic"),
}


@dataclass(frozen=True)
class Fold:
    """Some verbs, and a classifier trained without their labels."""

    verbs: pd.Index
    classifier: Classifier
    training: Training

    @classmethod
    def holding_out(cls, verbs: pd.Index, classifier: Classifier, verbenet: bool = True) -> "Fold":
        return cls(verbs, classifier, classifier.train(verbs, verbenet))

    def own(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows[codes(rows["verb"], self.verbs) >= 0]

    def answers(self, scores: Dense) -> pd.DataFrame:
        """The pairs that an array of verbs by classes gives these verbs."""
        return self.classifier.pairs(scores * self._rows())

    def links(self, without: str = "") -> pd.DataFrame:
        """Our links and candidates, from every family of signals or all but one."""
        return self.own(self.classifier.predict(self.training, without, ranked=False))

    def main_classes(self, classes: pd.Index) -> pd.DataFrame:
        """Forced choice: each verb's class of highest dominance among these, whatever its score."""
        asked = self._rows() & self.classifier.classes.isin(classes)
        links = self.own(self.classifier.predict(self.training, also=asked)).drop(
            columns="accepted"
        )
        return best_class(links[links["vn_class"].isin(classes)], "dominance")

    def _rows(self) -> np.ndarray:
        return (codes(self.classifier.verbs, self.verbs) >= 0)[:, None]


def baselines(folds: Sequence[Fold], gold: Gold) -> dict[str, pd.DataFrame]:
    votes = pd.concat(f.answers(f.training.general["translations.sum"]) for f in folds)
    return {
        "every class of every translation": votes,
        VOTES: best_class(votes[gold.covers(votes)]),
        "paper's SVM": pd.concat(f.answers(f.training.translated) for f in folds),
    }


def best_class(links: pd.DataFrame, order: str = "score") -> pd.DataFrame:
    ranked = links[links[order] > 0].sort_values(order, ascending=False, kind="stable")
    return ranked.drop_duplicates("verb")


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


class Aligner:
    """The paper's last step, for any groups of verbs: align them with each fold's translations."""

    def __init__(self, folds: Sequence[Fold], gold: Gold, class_grids: pd.DataFrame) -> None:
        self._folds, self._targets = folds, [fold.training.translated for fold in folds]
        classes = folds[0].classifier.classes
        self._stands_for = sparse.eye_array(len(classes), dtype=np.float32)
        if gold.by_grid:
            merged = [translated_grids(own, classes, class_grids) for own in self._targets]
            grids, self._targets = merged[0][0], [translated for _, translated in merged]
            # One gold class stands for each grid, which is all that is counted.
            named = class_grids.merge(gold.pairs, on="vn_class", suffixes=("", "_gold"))
            named = named.drop_duplicates(["grid", "grid_gold"])
            self._stands_for = incidence(grids, named["grid"], classes, named["vn_class"])

    def answers(self, extents: Matrix) -> pd.DataFrame:
        """The verbs of the group that is aligned with each class, or with each grid."""
        return pd.concat(
            fold.answers(Overlap(extents, translated).members() @ self._stands_for)
            for fold, translated in zip(self._folds, self._targets, strict=True)
        )
