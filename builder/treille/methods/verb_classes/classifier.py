"""The model over ⟨verb, VerbNet class⟩ pairs."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from treille.core.matrices import binary, incidence, names_of
from treille.core.stage import Inputs
from treille.learning.model import Model
from treille.methods.verb_classes import VerbSettings
from treille.methods.verb_classes.alignment import Overlap, best_pairs, filter_translations
from treille.methods.verb_classes.arrays import Dense, below_best, filled
from treille.methods.verb_classes.english import read_english
from treille.methods.verb_classes.judgements import SCALER, Prediction, read_judgements, revise
from treille.methods.verb_classes.meanings import Meanings
from treille.methods.verb_classes.neighbours import Neighbours
from treille.methods.verb_classes.syntax import Syntax
from treille.methods.verb_classes.uses import read_uses

CANDIDATES = 10  # classes for each verb, beside those of its translations
FAINTEST = 0.03  # a candidate's least rough score
# Verbenet omits many right pairs (donner is not in give-13.1). Where a pair is not one that it
# would list, the model that sees no French member still gets this much credit.
OMITTED = 0.5
LEARNER = make_pipeline(SCALER, LogisticRegression(C=0.3, solver="newton-cholesky"))
WEIGHTS = {
    "translations.mutual": 2.0,
    "translations.best_use": 1.0,
    "translations.votes_lag": -2.0,
    "wordnet.near": 2.0,
    "wordnet.ancestry": 1.5,
    "morphology.cognate": 0.5,
    "morphology.base": 1.5,
    "frames.likeness": 3.5,
    "tables.likeness": 3.0,
}
MODEL = Model("class model", WEIGHTS, -2.8, LEARNER)


@dataclass(frozen=True)
class Lessons:
    """What one set of labels teaches. No verb's signals owe anything to its own labels."""

    labels: Dense  # Verbenet's
    judged: pd.DataFrame  # the model-labelled sample
    translated: Dense  # the paper's translated classes
    concepts: pd.Index
    overlap: Overlap  # of those concepts with the translated classes
    general: dict[str, Dense]  # signals that every class has
    of_members: dict[str, Dense]  # signals that only a class with French members has


class Classifier:
    """Reads the tables once; then learns from all of Verbenet, or from one fold after another."""

    def __init__(self, inputs: Inputs, without: str = "") -> None:
        self.settings = inputs.settings(VerbSettings)
        self.members = inputs["verbenet_members"]
        self.uses, self.english = read_uses(inputs, without), read_english(inputs)
        self.verbs, self.classes = self.uses.verbs, self.english.classes
        self.judged = read_judgements(self.classes)
        self.meanings = Meanings(inputs, self.uses, self.english)
        self.syntax = Syntax(inputs, self.uses, self.classes)
        self.neighbours = Neighbours(inputs, self.meanings, self.syntax, self.members["verb"])
        self.signals = self.meanings.signals() | self.syntax.signals(self.meanings) | self._sizes()

    def _sizes(self) -> dict[str, Dense]:
        sizes = {
            "size.class": self.english.members.sum(axis=0),
            "size.uses": self.uses.of_verb.sum(axis=1)[:, None],
            "size.translations": binary(self.meanings.of_verb).sum(axis=1)[:, None],
        }
        shape = len(self.verbs), len(self.classes)
        return {name: np.broadcast_to(np.log1p(size), shape) for name, size in sizes.items()}

    def _cells(self, pairs: pd.DataFrame) -> Dense:
        return binary(
            incidence(self.verbs, pairs["verb"], self.classes, pairs["vn_class"])
        ).toarray()

    def learn(
        self, extents: pd.DataFrame, held_out: Collection[str] = (), verbenet: bool = True
    ) -> Lessons:
        """Learn from all labels but some verbs'. `extents` lists the selected concepts' verbs."""
        members, judged = (t[~t["verb"].isin(held_out)] for t in (self.members, self.judged))
        labels = self._cells(members) * verbenet
        chances = filter_translations(self.signals, labels, self.verbs)
        translated = best_pairs(chances, self.settings.translated_pairs)
        concepts = names_of(extents["concept"])
        overlap = Overlap(
            incidence(concepts, extents["concept"], self.verbs, extents["verb"]), translated
        )
        general = self.signals | overlap.signals() | {"translations.svm": chances}
        of_members = self.neighbours.signals(labels)
        of_members |= self.syntax.member_signals(labels, self.meanings.votes)
        return Lessons(labels, judged, translated, concepts, overlap, general, of_members)

    def predict(self, lessons: Lessons, without: str = "", also: ArrayLike = False) -> Prediction:
        """Score the candidates, and `also` these cells, with every family of signals but one.

        One model sees what every class has, and so reaches those that Verbenet leaves empty.
        The other also sees a class's French members. The judged sample then corrects the two.
        """
        general, of_members, labels = lessons.general, lessons.of_members, lessons.labels
        has_members = labels.any(axis=0)
        votes = self.meanings.votes
        votes = votes + 0.3 * (general["morphology.cognate"] + general["morphology.base"])
        candidates = self._candidates(votes + 0.1 * general["frames.likeness"])
        by_translation, method = self._score(_less(general, without), candidates, labels, also)
        candidates = self._candidates(has_members * (votes / 2 + of_members["neighbours.ridge"]))
        signals = _less(general | of_members, without)
        by_members, _ = self._score(signals, candidates, labels, also)
        learned = has_members & (method == MODEL.name)
        listed = np.where(learned, by_members, by_translation)
        first = listed + (1 - listed) * OMITTED * by_translation
        signals |= {
            "general": by_translation,
            "general_lag": below_best(by_translation),
            "listed": listed,
            "has_members": np.broadcast_to(has_members, labels.shape),
        }
        verdicts = {
            name: self._cells(lessons.judged[lessons.judged["verdict"] == name]) > 0
            for name in ("main", "other", "wrong")
        }
        return revise(first, method, signals, verdicts, self.verbs, also)

    def _candidates(self, rough: NDArray) -> NDArray[np.bool_]:
        least = np.sort(rough, axis=1)[:, -CANDIDATES:][:, :1]
        return ((rough >= least) | (self.signals["translations.count"] > 0)) & (rough > FAINTEST)

    def _score(
        self,
        signals: Mapping[str, Dense],
        candidates: NDArray[np.bool_],
        labels: Dense,
        also: ArrayLike,
    ) -> tuple[Dense, str]:
        cells = verb, vn_class = np.nonzero(candidates | np.asarray(also))
        pairs = pd.DataFrame({name: signal[cells] for name, signal in signals.items()})
        # A verb or a class that Verbenet does not cover is unlabelled, not negative.
        known = candidates[cells] & filled(labels, axis=1)[verb] & filled(labels, axis=0)[vn_class]
        scorer = MODEL.fit(pairs[known], labels[cells][known], self.verbs[verb[known]])
        scores = np.zeros_like(labels)
        scores[cells] = scorer(pairs)
        return scores, scorer.method


def _less(signals: Mapping[str, Dense], family: str) -> dict[str, Dense]:
    return {name: signal for name, signal in signals.items() if name.partition(".")[0] != family}
