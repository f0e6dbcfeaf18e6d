"""What WikDict and the wordnets of other languages say, as matrices."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import pandas as pd

from treille.core.matrices import Matrix, binary, codes, matrix, scaled, strongest, unit
from treille.core.stage import Inputs
from treille.knowledge.cognates import ROMANCE, stems
from treille.knowledge.english import English
from treille.knowledge.french import French

SYNONYMS = 15  # kept for each word
_ROMANCE_STEMS = ("own_stems", "translated_stems", "synset_stems")


def read_readings(inputs: Inputs, french: French) -> pd.DataFrame:
    """A reading is one `sense` of one `word` in WikDict."""
    readings = french.with_needed_se(inputs["french_senses"].reset_index(names="sense"))
    return readings.assign(word=french.find(readings), reading=readings.index)


def foreign_matrices(
    inputs: Inputs, readings: pd.DataFrame, french: French, english: English
) -> dict[str, Matrix]:
    """The foreign words of readings and of synsets, which `Languages` holds."""
    senses = inputs.table("foreign_senses", ["synset", "language", "key"])
    senses["row"] = english.find(senses["synset"])
    given = inputs.table("foreign_translations", ["sense", "language", "key"])
    given = given.merge(readings[["sense", "reading", "word", "pos"]])
    ours = given["pos"] + given["language"] + given["key"]
    theirs = senses["synset"].str[-1] + senses["language"] + senses["key"]
    words, foreign = pd.factorize(pd.concat([ours, theirs]))
    our_words, their_words = words[: len(ours)], words[len(ours) :]
    translations = matrix(given["reading"], our_words, (len(readings), len(foreign)))
    members = matrix(senses["row"], their_words, (english.size, len(foreign)))
    languages, names = pd.factorize(senses["language"])
    spoken = binary(matrix(their_words, languages, (len(foreign), len(names))))
    return {
        "foreign_translations": translations,
        "foreign_members": members,
        "translated_in": binary(translations @ spoken),
        "filled_in": binary(members @ spoken),
        "foreign_synonyms": nearest(_owners(readings, french) @ translations, SYNONYMS),
    } | _romance_stems(given, senses, french, english)


def _romance_stems(
    given: pd.DataFrame, senses: pd.DataFrame, french: French, english: English
) -> dict[str, Matrix]:
    """How French words, their Romance translations and the synsets' Romance words begin."""
    given, senses = (rows[rows["language"].isin(ROMANCE)] for rows in (given, senses))
    found = [stems(table["key"]) for table in (french.words, given, senses)]
    known = pd.Series(found[2].unique())
    rows = np.arange(french.size), given["word"], senses["row"]
    own, translated, theirs = (
        matrix(row, codes(stem, known), (size, len(known)))
        for row, stem, size in zip(
            rows, found, (french.size, french.size, english.size), strict=True
        )
    )
    return dict(zip(_ROMANCE_STEMS, (own, binary(translated), theirs), strict=True))


def _owners(readings: pd.DataFrame, french: French) -> Matrix:
    return matrix(readings["word"], readings["reading"], (french.size, len(readings)))


class Languages:
    """Readings are numbered by their rows in `readings`."""

    def __init__(
        self, inputs: Inputs, french: French, english: English, indexed: Mapping[str, Matrix]
    ) -> None:
        self._french, self._english = french, english
        self.readings = readings = read_readings(inputs, french)
        self.size, self.owners = len(readings), _owners(readings, french)

        self.triangulations = inputs["triangulations"].merge(readings[["sense", "word", "reading"]])
        self.triangulations["row"] = english.find(self.triangulations["synset"])
        self.cognates = inputs["romance_cognates"]
        self.cognates["row"] = english.find(self.cognates["synset"])

        # Readings and synsets, by foreign words and then by languages.
        self.translations, self.members = (
            indexed["foreign_translations"],
            indexed["foreign_members"],
        )
        self.translated_in, self.filled_in = indexed["translated_in"], indexed["filled_in"]
        self.synonyms = indexed["foreign_synonyms"]  # words by words: their translations' cosine
        self.romance_stems = [indexed[name] for name in _ROMANCE_STEMS]
        self.defining, self.heads = indexed["defining"], indexed["heads"]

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
    def synonyms_given(self) -> Matrix:
        """Words by words: the genus and the synonyms in any definition of each."""
        return _of_others((self.owners @ self.heads).minimum(1))


def nearest(translations: Matrix, number: int) -> Matrix:
    """Words by words: the best cosines of their translations, the rarer ones weighing more."""
    sharing = np.maximum(binary(translations).sum(axis=0), 1)
    vectors = unit(scaled(translations, columns=1 / np.sqrt(sharing)))
    return strongest(_of_others(vectors @ vectors.T), number)


def _of_others(words: Matrix) -> Matrix:
    """Without the diagonal."""
    cells = words.tocoo()
    return matrix(cells.row, cells.col, cells.shape, cells.data * (cells.row != cells.col))
