"""The nouns' profiles, as matrices that answer a class in milliseconds."""

from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.matrices import Codes, Matrix, codes, matrix
from treille.core.stage import Inputs
from treille.knowledge.vectors import word_vectors
from treille.methods.artifacts.taxonomy import Taxonomy
from treille.sources.statistics import SOURCE as STATISTICS

RELATIONS = ("conj", "tel que", "est un")  # slots that join two nouns, and are no predicates
WELL_ATTESTED = 10  # contexts, with which a noun's usage is half trusted


class Nouns:
    """Nouns and synsets are numbered by their rows in the tables of `profiles`.

    A predicate is a row of `noun_contexts`. It `governs` its noun (remplir + obj, plein + amod),
    or is only its complement (bouteille de vin), which is no predicate in the paper's sense.
    """

    def __init__(self, inputs: Inputs) -> None:
        self.table = inputs["noun_profiles"]
        self.lemmas, self.size = pd.Index(self.table["lemma"]), len(self.table)
        self.counts = self.table["count"].to_numpy()
        self.lexicons = self.table.filter(regex="^in ").rename(columns=lambda name: name[3:])
        self.listed = self.lexicons.to_numpy(bool).any(axis=1)
        self.vectors = word_vectors(inputs, self.lemmas, "n")

        self.meanings, synsets = inputs["noun_meanings"], inputs["noun_synsets"]
        self.senses, self.translations, self.shares, self.languages = (
            self._matrix(self.meanings, "synset", column, len(synsets))
            for column in ("sense", "translation", "share", "languages")
        )
        self.taxonomy = Taxonomy(synsets, inputs["noun_ancestors"], self.shares.sum(axis=0))

        words = inputs["noun_glosses"]
        shape = (self.size + len(synsets), int(words["word"].to_numpy().max(initial=0)) + 1)
        glosses = matrix(words["row"], words["word"], shape, words["weight"])
        self.definitions, self.glosses = glosses[: self.size], glosses[self.size :]
        self.features = {
            kind: self._matrix(rows, "feature", "weight", rows["feature"].max() + 1)
            for kind, rows in inputs["noun_features"].groupby("kind")
        }

        contexts, self.uses = inputs["noun_contexts"], inputs["noun_uses"]
        governs = contexts["is_head"] | (contexts["slot"] == "amod")
        self.predicates = contexts.assign(governs=governs & ~contexts["slot"].isin(RELATIONS))
        self.cooccurrences = self._matrix(self.uses, "context", "count", len(contexts))
        self.contexts = self._matrix(self.uses, "context", "weight", len(contexts))
        support = np.diff(self.contexts.indptr)
        self.reliability = (support / (support + WELL_ATTESTED)).astype(np.float32)
        self.described = np.diff(self.shares.indptr) + support > 0

    def _matrix(self, table: pd.DataFrame, column: str, value: str, width: int) -> Matrix:
        return matrix(table["noun"], table[column], (self.size, width), table[value])

    def find(self, lemmas: list[str]) -> Codes:
        """The numbers of those lemmas that are nouns here."""
        numbers = codes(pd.Series(lemmas, dtype="str"), self.lemmas)
        return numbers[numbers >= 0]

    def of_relative(self, relative: str, values: NDArray) -> NDArray:
        """For each noun, the value of its `head`, `base` or `genus`; 0 if it has none."""
        return np.append(values, 0)[self.table[relative].to_numpy()]

    def sources(self, nouns: Codes) -> list[list[str]]:
        """The lexicons and the statistics behind each noun's profile."""
        flags = self.lexicons.drop(columns="lefff", errors="ignore").assign(
            wordnet=np.diff(self.shares.indptr) > 0,
            **{
                "omw-others": np.diff(self.languages.indptr) > 0,
                STATISTICS: self.table[STATISTICS],
            },
        )
        names = flags.columns.to_numpy()
        return [sorted(names[row]) for row in flags.to_numpy(bool)[nouns]]

    @cached_property
    def coordinations(self) -> Matrix:
        """Nouns by nouns: how often they are coordinated."""
        others = self.predicates.query("slot == 'conj' and pos == 'n'")["lemma"]
        shape = len(self.predicates), self.size
        return self.cooccurrences @ matrix(others.index, codes(others, self.lemmas), shape)

    @cached_property
    def arguments(self) -> Matrix:
        """The co-occurrences, with a row for each predicate."""
        return self.cooccurrences.T.tocsr()


def top(values: NDArray, number: int) -> Codes:
    """The places of the greatest values, without those that tie at the cut."""
    if len(values) <= number:
        return np.arange(len(values))
    above = values[values > values.min()]  # a partition is slow among many equal values
    cut = np.partition(above, -number - 1)[-number - 1] if len(above) > number else values.min()
    return np.flatnonzero(values > cut)


def best_of(cells: Matrix, weights: NDArray) -> NDArray[np.float32]:
    """Each row's greatest cell, once each column is multiplied by its weight; or 0."""
    best, cells = np.zeros(cells.shape[0], np.float32), cells.tocoo()
    np.maximum.at(best, cells.row, (cells.data * weights[cells.col]).astype(np.float32))
    return best
