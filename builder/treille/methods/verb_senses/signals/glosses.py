"""Readings and verb synsets as bags of English stems.

*Burst out laughing* is no WordNet word, but its stems are in the gloss of *laugh*. The nouns of an
example are translated too: *emprunter la route* shares *road* with one sense of *take*.
"""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treille.core.matrices import Matrix, binary, codes, matrix, names_of, scaled, shares, unit
from treille.methods.verb_senses.readings import Readings

STEM = 5  # letters


class Glosses:
    """Unit rows of stems, weighed by their rarity in the glosses."""

    def __init__(self, readings: Readings) -> None:
        synsets = readings.english.synsets
        verbs = synsets[synsets["pos"] == "v"]
        words = verbs["english"].explode().astype("str")
        glossed = _stems(pd.concat([words, words, verbs["gloss"]]))
        self._stems = names_of(glossed)
        counts = self._counts(glossed, len(synsets))
        self._weights = np.log(len(verbs) / binary(counts).sum(axis=0))
        self.synsets = self._weighed(counts.sqrt())

        rows = readings.translations
        phrases = rows["english"].set_axis(codes(rows["reading"], readings.ids))
        self.translations = self._weighed(self._counts(_stems(phrases), len(readings.ids)))
        nouns = readings.inputs.table("translations", ["lemma", "pos", "english"])
        names = names_of(readings.example_nouns)
        english = nouns["english"].set_axis(codes(nouns["lemma"], names))
        english = english[(english.index >= 0) & (nouns["pos"] == "n").to_numpy()]
        translated = shares(self._counts(_stems(english), len(names)))
        self.examples = self._weighed(readings.nouns @ translated)

    def _counts(self, stems: pd.Series, rows: int) -> Matrix:
        return matrix(stems.index, codes(stems, self._stems), (rows, len(self._stems)))

    def _weighed(self, counts: Matrix) -> Matrix:
        return unit(scaled(counts, columns=self._weights))


def _stems(texts: pd.Series) -> pd.Series:
    """The stems of the texts, each under its text's label."""
    words = pc.split_pattern_regex(pa.array(texts.str.lower(), pa.large_string()), "[^a-z]+")
    labels = texts.index[pc.list_parent_indices(words).to_numpy()]
    stems = pd.Series(pc.list_flatten(words), labels, "str").str[:STEM]
    return stems[stems.str.len() > 2]
