"""The systems compared on artifact nouns: ours, the paper's and the baselines."""

from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.matrices import Codes
from treille.evaluation.harness import Setup
from treille.learning.folds import folds, splits
from treille.learning.model import Scorer
from treille.methods.artifacts import GENERAL, ArtifactSettings
from treille.methods.artifacts.candidates import SeedExpansion
from treille.methods.artifacts.feedback import learnt_scores
from treille.methods.artifacts.model import CLASS_MODEL, fit_classes, fit_general, labelled_nouns
from treille.methods.artifacts.nouns import Nouns
from treille.methods.artifacts.paper import Intersection, given_predicates
from treille.methods.artifacts.seeds import SeedSpeller
from treille.methods.artifacts.signals.general import general_signals
from treille.methods.artifacts.signals.synsets import synset_weights
from treille.methods.artifacts.stage import class_scores, member_links
from treille.methods.artifacts.training import training_classes, training_rows

SAME_CLASS = 1 / 3  # of the seeds: a training class that holds more is left out
LEAST_TRANSLATION = 0.25  # the chance that a noun's translations fall in the class


class Systems:
    """Each method gives the links that it puts in a class, as a table with a `noun` column."""

    def __init__(self, setup: Setup) -> None:
        self.nouns = nouns = Nouns(setup.inputs)
        self.threshold = setup.inputs.settings(ArtifactSettings).threshold
        self._paper, self._speller = Intersection(nouns), SeedSpeller(nouns)
        self._wolf, self._fold = setup.inputs["wolf"], folds(nouns.lemmas)
        signals, labels = general_signals(nouns), labelled_nouns(nouns.lemmas)

        def scores(held_out: pd.Index) -> pd.DataFrame:
            scorer = fit_general(signals, labels[~labels["lemma"].isin(held_out)])
            return nouns.table[["lemma"]].assign(score=scorer(signals), origin="inferred")

        self._general = setup.held_out_links(scores, splits(nouns.lemmas), "lemma").sort_index()
        self._expansion = SeedExpansion(nouns, self._general["score"].to_numpy())
        self._classes = training_classes(nouns, self._wolf)
        found = [self._expansion.candidates(known.seeds) for known in self._classes]
        self._rows = training_rows(self._classes, found)
        self._scorers: dict[tuple[int, tuple[str, ...]], Scorer] = {}

    def numbers(self, lemmas: list[str]) -> Codes:
        found = [self._speller.find(lemma) for lemma in lemmas]
        return np.unique([noun for noun in found if noun is not None]).astype(int)

    def _links(self, nouns: NDArray) -> pd.DataFrame:
        return pd.DataFrame({"noun": self.nouns.lemmas[nouns]})

    def general(self) -> pd.DataFrame:
        """Our class of all artifacts. No noun is scored by a model that saw its label."""
        return member_links(self.nouns, GENERAL, self._general, self.threshold)

    def ours(self, name: str, seeds: Codes) -> pd.DataFrame:
        scores = class_scores(seeds, self.reviewed(seeds, pd.Series(dtype=bool)), CLASS_MODEL.name)
        return member_links(self.nouns, name, scores, self.threshold)

    def reviewed(self, seeds: Codes, verdicts: pd.Series) -> pd.Series:
        """Each noun is scored by a model refitted without its rows, and without this very class."""
        same = [x.name for x in self._classes if np.isin(seeds, x.members).mean() > SAME_CLASS]

        def held_out(signals: pd.DataFrame) -> NDArray:
            scores, own = np.zeros(len(signals)), self._fold[signals.index]
            for fold in np.unique(own).tolist():
                scores[own == fold] = self._scorer(fold, tuple(same))(signals[own == fold])
            return scores

        return learnt_scores(self._expansion, seeds, verdicts, held_out)[0]

    def _scorer(self, fold: int, left_out: tuple[str, ...]) -> Scorer:
        if (fold, left_out) not in self._scorers:
            rows = self._rows[self._fold[self._rows["noun"].astype(int)] != fold]
            self._scorers[fold, left_out] = fit_classes(rows[~rows["class"].isin(left_out)])
        return self._scorers[fold, left_out]

    def supervised(self, threshold: int) -> pd.DataFrame:
        return self._links(self._paper.frequency(given_predicates(self.nouns)) >= threshold)

    def bootstrap(self, seeds: Codes, threshold: int, iterations: int) -> list[pd.DataFrame]:
        rounds = islice(self._paper.bootstrap(seeds, threshold), iterations)
        return [self._links(members) for members in rounds]

    def guarded_bootstrap(self, seeds: Codes, among: frozenset[str], number: int) -> pd.DataFrame:
        """It stops once it has so many of the nouns that are scored."""
        found = (n for n in self._paper.guarded_bootstrap(seeds) if self.nouns.lemmas[n] in among)
        return self._links(np.array([*seeds, *islice(found, number)]))

    def nearest(self, seeds: Codes, among: frozenset[str], number: int) -> pd.DataFrame:
        alike = self.nouns.contexts @ self.nouns.contexts[seeds].sum(axis=0)
        ranked = self._links(np.argsort(-alike, kind="stable"))
        return ranked[ranked["noun"].isin(among)][:number]

    def under_roots(self, seeds: Codes) -> NDArray:
        """The synsets that lie under the class's roots for half the resamplings of its seeds."""
        return synset_weights(self.nouns, seeds)["narrow"] >= 0.5

    def in_wolf(self, synsets: NDArray) -> pd.DataFrame:
        ids = self.nouns.taxonomy.synsets["id"][synsets]
        return self._wolf.loc[self._wolf["synset"].isin(ids), "lemma"].to_frame("noun")

    def translated(self, synsets: NDArray) -> pd.DataFrame:
        return self._links(self.nouns.translations @ synsets.astype(float) >= LEAST_TRANSLATION)
