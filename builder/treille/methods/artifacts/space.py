"""The nouns' profiles, as matrices that answer a class in milliseconds."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from treille.core.matrices import codes, matrix
from treille.core.stage import Inputs
from treille.methods.artifacts.taxonomy import Taxonomy


class NounSpace:
    """Nouns, synsets and predicates are numbered by their rows in the tables of `profiles`."""

    def __init__(self, inputs: Inputs) -> None:
        self.nouns = inputs["noun_profiles"]
        self.lemmas = pd.Index(self.nouns["lemma"])
        self.size = len(self.nouns)
        self.lexicons = self.nouns.filter(regex="^in ").rename(columns=lambda name: name[3:])
        self.listed = self.lexicons.to_numpy(bool).any(axis=1)

        self.meanings, synsets = inputs["noun_meanings"], inputs["noun_synsets"]
        self.senses, self.translations, self.genera, self.shares = (
            self._matrix(self.meanings, "synset", channel, len(synsets))
            for channel in ("sense", "translation", "genus", "share")
        )
        self.taxonomy = Taxonomy(synsets, inputs["noun_ancestors"], self.shares.sum(axis=0))

        words = inputs["noun_glosses"]
        shape = (self.size + len(synsets), int(words["word"].to_numpy().max(initial=0)) + 1)
        glosses = matrix(words["row"], words["word"], shape, words["weight"])
        self.definitions, self.glosses = glosses[: self.size], glosses[self.size :]

        self.predicates, self.uses = inputs["noun_predicates"], inputs["noun_uses"]
        self.counts = self._matrix(self.uses, "predicate", "count", len(self.predicates))
        self.profiles = self._matrix(self.uses, "predicate", "weight", len(self.predicates))
        self.support = np.diff(self.counts.indptr)  # how many predicates each noun is seen with
        self.reliability = (self.support / (self.support + 10)).astype(np.float32)
        self.vectors = np.ascontiguousarray(inputs["noun_vectors"].to_numpy(np.float32))

        self.relations = inputs["noun_relations"]
        self.coordinations, self.kinds = (
            self._matrix(self.relations.query(which), "other", "count", self.size).sqrt()
            for which in ("coordinated", "not coordinated")
        )

    def _matrix(self, table: pd.DataFrame, column: str, value: str, width: int) -> csr_array:
        return matrix(table["noun"], table[column], (self.size, width), table[value])

    def find(self, lemmas: list[str]) -> NDArray[np.int64]:
        """The numbers of those lemmas that are nouns here."""
        numbers = codes(pd.Series(lemmas, dtype="str"), self.lemmas)
        return numbers[numbers >= 0]

    def of_relative(self, relative: str, values: NDArray) -> NDArray:
        """For each noun, the value of its `head` or `base`; 0 if it has none."""
        return np.append(values, 0)[self.nouns[relative].to_numpy()]

    def sources(self, nouns: NDArray, corpora: Sequence[str] = ()) -> list[list[str]]:
        """The sources behind each noun's profile. Counts are pooled, so corpora go together."""
        lexicons = self.lexicons.drop(columns="lefff", errors="ignore")
        names = np.array([*lexicons, "wordnet", *corpora])
        attested = [self.support[nouns] > 0] * len(corpora)
        meant = np.diff(self.shares.indptr)[nouns] > 0
        used = np.column_stack([lexicons.to_numpy(bool)[nouns], meant, *attested])
        return [sorted(names[row].tolist()) for row in used]

    @cached_property
    def arguments(self) -> csr_array:
        """The nouns' counts, with a row for each predicate."""
        return self.counts.T.tocsr()
