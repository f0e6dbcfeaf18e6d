"""The systems compared on artifact nouns: ours, the paper's and the baselines."""

from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.stage import Inputs
from treille.learning.folds import folds
from treille.methods.artifacts import ArtifactSettings
from treille.methods.artifacts.general import fit_general, general_signals, labelled_nouns
from treille.methods.artifacts.lessons import all_lessons, fit_classes, play
from treille.methods.artifacts.paper import Intersection, given_predicates
from treille.methods.artifacts.seeds import SeedSpeller
from treille.methods.artifacts.signals import Comparer
from treille.methods.artifacts.space import NounSpace


class Systems:
    """Each method gives the lemmas that it puts in a class."""

    def __init__(self, inputs: Inputs) -> None:
        self.space = space = NounSpace(inputs)
        self.threshold = inputs.settings(ArtifactSettings).threshold
        self.paper = Intersection(space)
        self.general = self._held_out_general()
        self.comparer = Comparer(space, self.general)
        self._speller = SeedSpeller(space)
        self._wolf = inputs["wolf"].query("pos == 'n'")
        self._lessons = all_lessons(space, self._wolf)
        self._played = play(
            self._lessons, [self.comparer.candidates(x.seeds) for x in self._lessons]
        )

    def _held_out_general(self) -> NDArray:
        """Each noun's score as an artifact, from a model that never saw its label."""
        signals, labels = general_signals(self.space), labelled_nouns(self.space)
        fold, scores = folds(self.space.lemmas, 10), np.zeros(self.space.size)
        for k in np.unique(fold):
            scorer = fit_general(signals, labels[fold[labels.index] != k])
            scores[fold == k] = scorer(signals[fold == k])
        return scores

    def numbers(self, lemmas: list[str]) -> NDArray:
        found = [self._speller.find(lemma) for lemma in lemmas]
        return np.unique([noun for noun in found if noun is not None]).astype(int)

    def lemmas(self, nouns: NDArray) -> set[str]:
        """Gold nouns are in lower case, acronyms too."""
        return set(self.space.lemmas[nouns].str.lower())

    def scores(self, seeds: NDArray) -> pd.Series:
        """Our scores, by noun, from a model refitted without the lessons on this very class."""
        same = [x.name for x in self._lessons if np.isin(seeds, x.members).mean() > 1 / 3]
        scorer = fit_classes(self._played[~self._played["class"].isin(same)])
        signals = self.comparer.candidates(seeds).signals
        return pd.Series(scorer(signals), signals.index)

    def ours(self, seeds: NDArray) -> set[str]:
        scores = self.scores(seeds)
        return self.lemmas(np.union1d(seeds, scores.index[scores >= self.threshold]))

    def bootstrap(
        self, seeds: NDArray, threshold: int, iterations: int, guarded: bool = True
    ) -> list[set[str]]:
        found = islice(self.paper.bootstrap(seeds, threshold, guarded), iterations)
        return [self.lemmas(members) for members in found]

    def supervised(self, threshold: int) -> set[str]:
        return self.lemmas(self.paper.frequency(given_predicates(self.space)) >= threshold)

    def nearest(self, seeds: NDArray, among: frozenset[str], number: int) -> set[str]:
        alike = self.space.profiles @ self.space.profiles[seeds].sum(axis=0)
        ranked = self.space.lemmas[np.argsort(-alike, kind="stable")]
        return set(ranked[ranked.isin(among)][:number])

    def under_roots(self, seeds: NDArray) -> NDArray:
        return self.space.taxonomy.below(self.comparer.candidates(seeds).roots) > 0

    def in_wolf(self, synsets: NDArray) -> set[str]:
        ids = self.space.taxonomy.synsets["id"][synsets]
        return set(self._wolf.loc[self._wolf["synset"].isin(ids), "lemma"])

    def translated(self, synsets: NDArray) -> set[str]:
        return self.lemmas(self.space.translations @ synsets.astype(float) >= 0.25)
