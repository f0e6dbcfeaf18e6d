"""The paper's section 6: translate the classes, filter with an SVM, align with concepts."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC

from treille.core.ids import node_id
from treille.core.matrices import Matrix, columns_of, incidence, names_of, ratio
from treille.learning.folds import folds
from treille.learning.model import Model
from treille.methods.verb_classes.arrays import Dense, filled

TRAINING_PAIRS = 1740  # as many as the paper had; a kernel machine's cost is their square
CLOSE_CONCEPTS = 50  # for each class
SVM = Model(
    "translation SVM",
    weights={"translations.mutual": 4, "translations.share": 2, "translations.lag": -2},
    bias=-2.5,
    learner=make_pipeline(FunctionTransformer(np.sqrt), StandardScaler(), SVC(gamma=0.03)),
)


def filter_translations(signals: Mapping[str, Dense], labels: Dense, verbs: pd.Index) -> Dense:
    """The SVM's probability for each class of each translation of each verb.

    Half of the verbs are scored by an SVM trained on the other half, so none sees its own labels.
    """
    verb, vn_class = np.nonzero(signals["translations.count"])
    names = [name for name in signals if name.startswith(("translations.", "size."))]
    pairs = pd.DataFrame({name: signals[name][verb, vn_class] for name in names})
    labelled = filled(labels, axis=1)[verb] & filled(labels, axis=0)[vn_class]
    half = folds(verbs, 2, salt="translations")[verb]
    chances = np.zeros_like(labels)
    for scored in (half == 0, half == 1):
        rows = np.random.default_rng(0).permutation(np.flatnonzero(labelled & ~scored))
        rows = rows[:TRAINING_PAIRS]
        scorer = SVM.fit(pairs.iloc[rows], labels[verb[rows], vn_class[rows]], verbs[verb[rows]])
        chances[verb[scored], vn_class[scored]] = scorer(pairs[scored])
    return chances


def best_pairs(chances: Dense, number: int) -> Dense:
    """The translated classes: verbs by classes, with 1 for the likeliest pairs."""
    possible = np.flatnonzero(chances)
    kept = np.zeros_like(chances)
    kept.flat[possible[np.argsort(-chances.flat[possible], kind="stable")[:number]]] = 1
    return kept


class Overlap:
    """Concepts by translated classes or grids, compared as sets of verbs (definition 5)."""

    def __init__(self, extents: Matrix, translated: Dense) -> None:
        self.extents = extents
        shared = extents @ translated
        support, size = extents.sum(axis=1)[:, None], translated.sum(axis=0)
        self.precision, self.recall = ratio(shared, support), ratio(shared, size)
        self.f = ratio(2 * shared, support + size)
        # Each class or grid is aligned with its best concept, if it shares a verb with any.
        self.groups = np.flatnonzero(self.f.any(axis=0))
        self.concepts = self.f[:, self.groups].argmax(axis=0) if len(self.groups) else self.groups

    def members(self) -> Dense:
        """Verbs by classes or grids: the alignment's F for the verbs of the aligned concept."""
        found = np.zeros((self.extents.shape[1], self.f.shape[1]), np.float32)
        aligned = self.extents[self.concepts].T.toarray()
        found[:, self.groups] = aligned * self.f[self.concepts, self.groups]
        return found

    def signals(self) -> dict[str, Dense]:
        """The aligned concept, and the best of the verb's others: sub- and super-concepts."""
        members = self.members()
        others = np.zeros_like(members)
        for group in self.groups:
            close = np.argsort(-self.f[:, group], kind="stable")[:CLOSE_CONCEPTS]
            for concept in close[::-1]:
                others[columns_of(self.extents, concept)[0], group] = self.f[concept, group]
        return {"lattice.aligned": members, "lattice.close": others}

    def edges(self, concepts: pd.Index, label: str, names: pd.Index) -> pd.DataFrame:
        """The alignments, from the ids of the concepts and the names of the classes or grids."""
        measures = {"precision": self.precision, "recall": self.recall, "f": self.f}
        cells = self.concepts, self.groups
        return pd.DataFrame(
            {"from_id": concepts[self.concepts], "to_id": node_id(label, names[self.groups])}
            | {name: values[cells].astype(float).round(4) for name, values in measures.items()}
        )


def translated_grids(
    translated: Dense, classes: pd.Index, class_grids: pd.DataFrame
) -> tuple[pd.Index, Dense]:
    """Merge the translated classes that share a grid."""
    grids = names_of(class_grids["grid"])
    has_grid = incidence(classes, class_grids["vn_class"], grids, class_grids["grid"])
    return grids, (translated @ has_grid > 0).astype(np.float32)
