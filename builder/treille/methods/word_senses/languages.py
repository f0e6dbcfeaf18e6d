"""What WikDict and the wordnets of other languages say, as matrices."""

from functools import cached_property

import numpy as np
import pandas as pd

from treille.core.matrices import Matrix, binary, codes, matrix, names_of, scaled, strongest, unit
from treille.core.stage import Inputs
from treille.knowledge.cognates import ROMANCE, stems
from treille.knowledge.english import English
from treille.knowledge.french import WORD, French, as_words
from treille.methods.word_senses.compounds import forms_of

SYNONYMS = 15
COMMONEST = 0.01  # a word in a larger share of the definitions tells nothing


class Languages:
    """A reading is one sense of one word in WikDict, and a row of `readings`."""

    def __init__(self, inputs: Inputs, french: French, english: English) -> None:
        self._inputs, self._french, self._english = inputs, french, english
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
        foreign = pd.Series(pd.concat([ours, theirs]).unique())
        languages = names_of(senses["language"])
        # Readings and synsets, by foreign words and by languages.
        self.translations = matrix(
            given["reading"], codes(ours, foreign), (self.size, len(foreign))
        )
        self.members = matrix(
            self._senses["row"], codes(theirs, foreign), (english.size, len(foreign))
        )
        in_wordnet = self.members.sum(axis=0)[codes(ours, foreign)] > 0
        self.translated_in = binary(
            matrix(
                given["reading"],
                codes(given["language"], languages),
                (self.size, len(languages)),
                in_wordnet,
            )
        )
        self.filled_in = binary(
            matrix(
                self._senses["row"],
                codes(senses["language"], languages),
                (english.size, len(languages)),
            )
        )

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
    def defining(self) -> tuple[Matrix, Matrix]:
        """Readings by French words: those of the definition, and those that open one of its parts.

        The latter are its genus or its synonyms: *obtenir* and *remporter* in "Obtenir, remporter
        quelque chose".
        """
        forms = forms_of(self._inputs, self._french)
        parts = self.readings["definition"].str.lower().str.split("[,;:] | ou ", regex=True)
        parts = parts.explode().astype("str")
        tokens = parts.reset_index(drop=True).str.split("[ '().]", regex=True).explode()
        tokens = pd.DataFrame(
            {
                "reading": parts.index[tokens.index],
                "form": tokens.astype("str").array,
                "first": ~tokens.index.duplicated(),
            }
        )
        found = tokens[tokens["form"].str.len() > 2].merge(forms)
        shape = (self.size, self._french.size)
        every = binary(matrix(found["reading"], found["word"], shape))
        limit = max(COMMONEST * (self.readings["definition"] != "").sum(), 10)
        every = scaled(every, columns=every.sum(axis=0) < limit)
        whole = self.readings[WORD].loc[parts.index].assign(lemma=parts.array, pronominal=False)
        pos = self._french.words["pos"].take(found["word"]).to_numpy()
        first = found[
            found["first"] & (pos == self.readings["pos"].take(found["reading"]).to_numpy())
        ]
        heads = matrix(first["reading"], first["word"], shape, 0.5)
        heads += matrix(
            parts.index, self._french.find(as_words(whole["lemma"], whole["pos"])), shape, 0.5
        )
        return every, heads

    @cached_property
    def synonyms_given(self) -> Matrix:
        """Words by words: the genus and the synonyms in any definition of each."""
        given = (self.owners @ self.defining[1]).tocoo()
        return matrix(
            given.row, given.col, given.shape, given.data.clip(0, 1) * (given.row != given.col)
        )


def nearest(translations: Matrix, number: int) -> Matrix:
    """Words by words: the best cosines of their translations, the rarer ones weighing more."""
    sharing = np.maximum(binary(translations).sum(axis=0), 1)
    vectors = unit(scaled(translations, columns=1 / np.sqrt(sharing)))
    alike = (vectors @ vectors.T).tocoo()
    others = alike.data * (alike.row != alike.col)
    return strongest(matrix(alike.row, alike.col, alike.shape, others), number)
