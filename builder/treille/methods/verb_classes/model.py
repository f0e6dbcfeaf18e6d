"""The model over ⟨verb, VerbNet class⟩ pairs.

Two logistic regressions learn from Verbenet. One, g, sees no French member, so it also serves the
classes that Verbenet leaves empty (say-37.7). The other, m, sees them. The first score is m + (1 -
m) * g / 2.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from treille.core.links import decided
from treille.core.matrices import binary, incidence, names_of, ratio
from treille.core.stage import Inputs
from treille.learning.model import Model
from treille.methods.verb_classes import VerbSettings
from treille.methods.verb_classes.arrays import Dense, below_best, filled
from treille.methods.verb_classes.candidates import candidates, read_readings
from treille.methods.verb_classes.paper import Overlap, best_pairs, filter_translations
from treille.methods.verb_classes.revision import (
    CONTENDER,
    SCALER,
    read_judgements,
    revise,
    with_decisions,
)
from treille.methods.verb_classes.signals.corpus import corpus_signals
from treille.methods.verb_classes.signals.english import EnglishClasses
from treille.methods.verb_classes.signals.meaning import COGNATE, Meaning
from treille.methods.verb_classes.signals.neighbours import Neighbours
from treille.methods.verb_classes.signals.syntax import Syntax

# Verbenet omits many right pairs (donner is not in give-13.1). Where a pair is not one that it
# would list, the model that sees no French member still gets this much credit.
OMITTED = 0.5
VERDICTS = {"main": 1, "other": 0.6, "wrong": 0}  # what a judged pair tells similar verbs
MODEL = Model(
    "class model",
    weights={
        "translations.mutual": 2.0,
        "translations.best_reading": 1.0,
        "translations.votes_lag": -2.0,
        "wordnet.near": 2.0,
        "wordnet.ancestry": 1.5,
        "morphology.cognate": 0.5,
        "morphology.base": 1.5,
        "frames.similarity": 3.5,
        "tables.similarity": 3.0,
    },
    bias=-2.8,
    learner=make_pipeline(SCALER, LogisticRegression(C=0.3, solver="newton-cholesky")),
    recalibrate=False,
)


@dataclass(frozen=True)
class Training:
    """Labels, and the signals learnt from them. No verb's signals owe anything to its own."""

    members: pd.DataFrame  # Verbenet's
    labels: Dense  # the same, as verbs by classes
    judged: pd.DataFrame  # the model-labelled sample
    translated: Dense  # the paper's translated classes
    overlap: Overlap  # of the selected concepts with those
    general: dict[str, Dense]  # signals that every class has
    of_members: dict[str, Dense]  # signals that only a class with French members has
    of_judged: dict[str, Dense]  # the verdicts on similar verbs, which only the revision sees


class Classifier:
    """Reads the tables once; then learns from all of Verbenet, or from one fold after another."""

    def __init__(self, inputs: Inputs, extents: pd.DataFrame, without: str = "") -> None:
        """`extents` lists the selected concepts' verbs. `without` names a lexicon to leave out."""
        self.settings, self.members = inputs.settings(VerbSettings), inputs["verbenet_members"]
        self.readings, self.english = read_readings(inputs, without), EnglishClasses(inputs)
        self.verbs, self.classes = self.readings.verbs, self.english.classes
        self.judged = with_decisions(read_judgements(self.classes), inputs)
        self.concepts = names_of(extents["concept"])
        self.extents = incidence(self.concepts, extents["concept"], self.verbs, extents["verb"])
        self.meaning = Meaning(inputs, self.readings, self.english)
        self.syntax = Syntax(inputs, self.readings, self.classes)
        labelled = pd.concat([self.members["verb"], self.judged["verb"]])
        self.neighbours = Neighbours(self.meaning, self.syntax, labelled)
        self._from_corpus = corpus_signals(inputs, self.meaning)

    def _sizes(self) -> dict[str, Dense]:
        sizes = {
            "size.class": self.english.members.sum(axis=0),
            "size.readings": self.readings.of_verb.sum(axis=1)[:, None],
            "size.translations": binary(self.meaning.words).sum(axis=1)[:, None],
        }
        shape = len(self.verbs), len(self.classes)
        return {name: np.broadcast_to(np.log1p(size), shape) for name, size in sizes.items()}

    def cells(self, pairs: pd.DataFrame, values: ArrayLike = 1) -> Dense:
        """Distinct ⟨verb, class⟩ pairs, as an array."""
        return incidence(
            self.verbs, pairs["verb"], self.classes, pairs["vn_class"], values
        ).toarray()

    def pairs(self, values: NDArray) -> pd.DataFrame:
        """The reverse: the cells that have a value, which is their `score`."""
        verb, vn_class = np.nonzero(values)
        names = {"verb": self.verbs[verb], "vn_class": self.classes[vn_class]}
        return pd.DataFrame(names).assign(score=values[verb, vn_class])

    def train(self, held_out: Collection[str] = (), verbenet: bool = True) -> Training:
        """Learn from all labels but some verbs'."""
        members, judged = (t[~t["verb"].isin(list(held_out))] for t in (self.members, self.judged))
        members = members if verbenet else members[:0]
        labels = self.cells(members).clip(max=1)
        signals = self.meaning.signals() | self.syntax.signals(self.meaning) | self._sizes()
        signals |= self._from_corpus
        chances = filter_translations(signals, labels, self.verbs)
        translated = best_pairs(chances, self.settings.translated_pairs)
        overlap = Overlap(self.extents, translated)
        general = signals | overlap.signals() | {"translations.svm": chances}
        of_members = self.neighbours.signals(labels, "neighbours")
        of_members |= self.syntax.member_signals(labels, self.meaning.votes)
        verdicts = self.cells(judged, judged["verdict"].map(VERDICTS).astype(float)).clip(max=1)
        of_judged = self.neighbours.signals(verdicts, "judged")
        return Training(
            members, labels, judged, translated, overlap, general, of_members, of_judged
        )

    def predict(
        self, training: Training, without: str = "", also: ArrayLike = False, ranked: bool = True
    ) -> pd.DataFrame:
        """Inferred links for the candidates and `also` these cells, `without` a family of signals.

        One model sees what every class has, and so reaches those that Verbenet leaves empty.
        The other also sees a class's French members. The judged sample then corrects the two.
        """
        general, of_members, labels = training.general, training.of_members, training.labels
        has_members, translated = labels.any(axis=0), general["translations.count"]
        relatives = general["morphology.cognate"] + general["morphology.base"]
        votes = self.meaning.votes + COGNATE * relatives
        scored = candidates(votes + 0.1 * general["frames.similarity"], translated)
        by_translation, method = self._score(_less(general, without), scored, labels, also)
        scored = candidates(has_members * (votes / 2 + of_members["neighbours.ridge"]), translated)
        signals = _less(general | of_members, without)
        by_members, _ = self._score(signals, scored, labels, also)
        listed = np.where(has_members & (method == MODEL.name), by_members, by_translation)
        first = listed + (1 - listed) * OMITTED * by_translation
        signals |= _less(training.of_judged, without) | {
            "first": first,
            "lag": below_best(first),
            "share": ratio(first, first.sum(axis=1, keepdims=True)),
            "general": by_translation,
            "general_lag": below_best(by_translation),
            "listed": listed,
            "has_members": np.broadcast_to(has_members, labels.shape),
        }
        kept = (first >= CONTENDER) | np.asarray(also)
        pairs = self.pairs(kept).drop(columns="score").join(_at(signals, np.nonzero(kept)))
        links = revise(pairs.assign(method=method), training.judged, ranked)
        return decided(links.assign(origin="inferred"), self.settings.threshold)

    def _score(
        self, signals: Mapping[str, Dense], scored: NDArray, labels: Dense, also: ArrayLike
    ) -> tuple[Dense, str]:
        cells = verb, vn_class = np.nonzero(scored | np.asarray(also))
        pairs = _at(signals, cells)
        # A verb or a class that Verbenet does not cover is unlabelled, not negative.
        known = scored[cells] & filled(labels, axis=1)[verb] & filled(labels, axis=0)[vn_class]
        scorer = MODEL.fit(pairs[known], labels[cells][known], self.verbs[verb[known]].tolist())
        scores = np.zeros_like(labels)
        scores[cells] = scorer(pairs)
        return scores, scorer.method


def _at(signals: Mapping[str, Dense], cells: tuple[NDArray, ...]) -> pd.DataFrame:
    return pd.DataFrame({name: signal[cells] for name, signal in signals.items()})


def _less(signals: Mapping[str, Dense], family: str) -> dict[str, Dense]:
    return {name: signal for name, signal in signals.items() if name.partition(".")[0] != family}
