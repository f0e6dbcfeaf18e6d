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


class Stems:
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
        self.translations = self.of_english(phrases, len(readings.ids))
        self._dictionary = readings.inputs.table("translations", ["lemma", "pos", "english"])
        self.examples = self.of_french(readings.example_nouns, len(readings.ids), "n")

    def of_english(self, phrases: pd.Series, rows: int) -> Matrix:
        """Each phrase is under the number of its row."""
        return self._weighed(self._counts(_stems(phrases), rows))

    def of_french(self, words: pd.Series, rows: int, *pos: str) -> Matrix:
        """The same for words of these parts of speech, through their translations."""
        names, known = names_of(words), self._dictionary[self._dictionary["pos"].isin(pos)]
        english = known["english"].set_axis(codes(known["lemma"], names))
        translated = shares(self._counts(_stems(english[english.index >= 0]), len(names)))
        used = binary(matrix(words.index, codes(words, names), (rows, len(names))))
        return self._weighed(used @ translated)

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
