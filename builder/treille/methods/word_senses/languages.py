"""What WikDict and the wordnets of other languages say, as matrices."""

from functools import cached_property

import numpy as np
import pandas as pd

from treille.core.matrices import Matrix, binary, codes, matrix, scaled, strongest, unit
from treille.core.stage import Inputs
from treille.knowledge.cognates import ROMANCE, stems
from treille.knowledge.english import English
from treille.knowledge.french import French
from treille.methods.word_senses.defining_words import DefiningWords

SYNONYMS = 15  # kept for each word


class Languages:
    """A reading is one sense of one word in WikDict, and a row of `readings`."""

    def __init__(
        self, inputs: Inputs, french: French, english: English, forms: pd.DataFrame
    ) -> None:
        self._french, self._english, self._forms = french, english, forms
        readings = french.with_needed_se(inputs["french_senses"].reset_index(names="sense"))
        self.readings = readings.assign(word=french.find(readings))
        self.size = len(readings)
        numbered = self.readings[["sense", "word"]].reset_index(names="reading")
        self.owners = matrix(numbered["word"], numbered["reading"], (french.size, self.size))

        self.triangulations = inputs["triangulations"].merge(numbered)
        self.triangulations["row"] = english.find(self.triangulations["synset"])
        self.cognates = inputs["romance_cognates"]
        self.cognates["row"] = english.find(self.cognates["synset"])

        senses = inputs.table("foreign_senses", ["synset", "language", "key"])
        self._senses = senses.assign(row=english.find(senses["synset"]))
        given = inputs.table("foreign_translations", ["sense", "language", "key"]).merge(numbered)
        self._given = given.assign(pos=self.readings["pos"].take(given["reading"]).array)
        ours = self._given["pos"] + given["language"] + given["key"]
        theirs = senses["synset"].str[-1] + senses["language"] + senses["key"]
        words, foreign = pd.factorize(pd.concat([ours, theirs]))
        our_words, their_words = words[: len(ours)], words[len(ours) :]
        # Readings and synsets, by foreign words and then by languages.
        self.translations = matrix(given["reading"], our_words, (self.size, len(foreign)))
        self.members = matrix(self._senses["row"], their_words, (english.size, len(foreign)))
        languages, names = pd.factorize(senses["language"])
        spoken = binary(matrix(their_words, languages, (len(foreign), len(names))))
        self.translated_in = binary(self.translations @ spoken)
        self.filled_in = binary(self.members @ spoken)

    def votes(self, rows: pd.DataFrame, by: str = "word", weighted: bool = False) -> Matrix:
        """Words or readings by synsets: one vote a language, or one over its least polysemy."""
        shape = (self._french.size if by == "word" else self.size, self._english.size)
        if weighted:
            rows = rows.sort_values("polysemy", kind="stable")
        rows = rows.drop_duplicates([by, "row", "language"])
        return matrix(rows[by], rows["row"], shape, 1 / rows["polysemy"] if weighted else 1)

    @cached_property
    def agreeing(self) -> Matrix:
        """Words by synsets: the languages in which a translation of the word is in the synset."""
        return self.votes(self.triangulations)

    @cached_property
    def weights(self) -> Matrix:
        """The same, with less weight for a translation that has many senses."""
        return self.votes(self.triangulations, weighted=True)

    @cached_property
    def reading_votes(self) -> tuple[Matrix, Matrix]:
        """`agreeing` and `weights`, with a row for each reading."""
        rows = self.triangulations
        return self.votes(rows, "reading"), self.votes(rows, "reading", weighted=True)

    @cached_property
    def synonyms(self) -> Matrix:
        """French words by French words: the cosine of their translations."""
        return nearest(self.owners @ self.translations, SYNONYMS)

    @cached_property
    def romance_stems(self) -> tuple[Matrix, Matrix, Matrix]:
        """How French words, their Romance translations and the synsets' Romance words begin."""
        given = self._given[self._given["language"].isin(ROMANCE)]
        senses = self._senses[self._senses["language"].isin(ROMANCE)]
        found = [stems(table["key"]) for table in (self._french.words, given, senses)]
        known = pd.Series(found[2].unique())
        rows = np.arange(self._french.size), given["word"], senses["row"]
        sizes = self._french.size, self._french.size, self._english.size
        own, translated, theirs = (
            matrix(row, codes(stem, known), (size, len(known)))
            for row, stem, size in zip(rows, found, sizes, strict=True)
        )
        return own, binary(translated), theirs

    @cached_property
    def defining(self) -> DefiningWords:
        return DefiningWords(self.readings, self._french, self._forms)

    @cached_property
    def synonyms_given(self) -> Matrix:
        """Words by words: the genus and the synonyms in any definition of each."""
        return _of_others((self.owners @ self.defining.heads).minimum(1))


def nearest(translations: Matrix, number: int) -> Matrix:
    """Words by words: the best cosines of their translations, the rarer ones weighing more."""
    sharing = np.maximum(binary(translations).sum(axis=0), 1)
    vectors = unit(scaled(translations, columns=1 / np.sqrt(sharing)))
    return strongest(_of_others(vectors @ vectors.T), number)


def _of_others(words: Matrix) -> Matrix:
    """Without the diagonal."""
    cells = words.tocoo()
    return matrix(cells.row, cells.col, cells.shape, cells.data * (cells.row != cells.col))
