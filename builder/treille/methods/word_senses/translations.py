"""From French words to English ones: the dictionaries, and what can be guessed beyond them."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import pandas as pd

from treille.core.matrices import Matrix, binary, cells_at, matrix, shares, unit, without
from treille.core.stage import Inputs
from treille.knowledge.english import English
from treille.knowledge.french import WORD, French
from treille.methods.word_senses.compounds import compositions, parts_of
from treille.methods.word_senses.glosses import bags
from treille.methods.word_senses.languages import SYNONYMS, Languages, nearest


def translation_matrices(
    inputs: Inputs, french: French, english: English, forms: pd.DataFrame
) -> dict[str, Matrix]:
    """What `Translations` holds of expressions and of texts."""
    rows, cognates = inputs["english_translations"], inputs["english_cognates"]
    pieces = sum(
        binary(matrix(own["word"], own["target"], (french.size, len(english.words))))
        for own in (rows[rows["exact"]], cognates)
    )
    forms = forms.query("pos != 'v'").drop(columns="pos")
    defined = inputs.table("definitions", [*WORD, "labels", "definition"])
    labels = pd.Series(map(" ".join, defined["labels"]), dtype="str")
    texts = pd.concat([rows["english"], defined["definition"] + " " + labels])
    owners = np.r_[rows["word"], french.find(defined)]
    said = matrix(owners, np.arange(len(owners)), (french.size, len(owners)))
    return {
        # Boîte à outils gets tool box; and the translations of boîte and of outil.
        "composed": compositions(french, forms, english.words, pieces),
        "of_parts": parts_of(french, forms) @ pieces,
        # By stems: those of all that the dictionaries say of a word in English, and its own.
        "english_stems": binary(said @ bags(texts)),
        "spelling": bags(french.words["key"]),
    }


class Translations:
    """Unless it says otherwise, each matrix is of French words by English words."""

    def __init__(
        self,
        inputs: Inputs,
        french: French,
        english: English,
        languages: Languages,
        families: Matrix,
        indexed: Mapping[str, Matrix],
    ) -> None:
        self._inputs, self._french, self._english = inputs, french, english
        self._languages, self._families = languages, families
        self.composed, self.of_parts = indexed["composed"], indexed["of_parts"]
        self.stems, self.spelling = indexed["english_stems"], indexed["spelling"]
        self.shape = (french.size, len(english.words))
        rows = inputs["english_translations"]
        self.partial = self._cells(rows[~rows["exact"]])
        self.rows = rows = rows.assign(target=rows["target"].where(rows["exact"], -1))
        # A translation weighs more if it comes first, comes often, or in several dictionaries.
        repeats = rows.groupby(["word", "source", "target"])["rank"].transform("size")
        early = rows["weight"] / rows["rank"].clip(1) ** 0.25
        self.weights = matrix(rows["word"], rows["target"], self.shape, early / np.sqrt(repeats))
        self.known = binary(self.weights)
        self.cognates = self._cells(inputs.table("english_cognates", ["word", "target"]))

    def among(self, chosen: pd.Series) -> Matrix:
        """1 for each translation of the chosen `rows`."""
        return self._cells(self.rows[chosen])

    def _cells(self, rows: pd.DataFrame) -> Matrix:
        return binary(matrix(rows["word"], rows["target"], self.shape))

    @cached_property
    def reached(self) -> Matrix:
        """Words by synsets: the chance of getting there by a translation and its prior."""
        return shares(self.weights) @ self._english.priors.T.tocsr()

    @cached_property
    def derived(self) -> Matrix:
        """*Arrosage* gets *watering* because *arroser* is *water*."""
        links, find = self._inputs["english_derivations"], self._english.find_words
        starts = find(links["english"], links["synset"].str[-1])
        ends = find(links["related_english"], links["related_synset"].str[-1])
        derivations = binary(matrix(starts, ends, (self.shape[1], self.shape[1])))
        return self._weighed_by_endings(self._families @ shares(self.weights) @ derivations)

    @cached_property
    def synonyms(self) -> Matrix:
        """French words by French words: the cosine of their translations."""
        return nearest(self.weights, SYNONYMS)

    @cached_property
    def paraphrases(self) -> Matrix:
        """The translations of a word's synonyms that it lacks itself."""
        return without(self.synonyms @ unit(self.weights), self.known)

    @cached_property
    def of_foreign_synonyms(self) -> Matrix:
        """The translations of the words that other languages translate as they do this one."""
        return self._languages.synonyms @ shares(self.weights)

    @cached_property
    def of_defining(self) -> Matrix:
        """The translations of a word's genus and synonyms, in its French definitions."""
        return self._languages.synonyms_given @ shares(self.weights)

    def _weighed_by_endings(self, guesses: Matrix) -> Matrix:
        """Weigh guesses by how well their endings go together in the dictionaries: -age with -ing,
        and not with -er. Words of two parts of speech never do."""
        ours, theirs = (
            pd.factorize(words["pos"] + words["lemma"].str[-letters:])[0]
            for words, letters in ((self._french.words, 3), (self._english.words, 2))
        )
        known, found = self.known.tocoo(), guesses.tocoo()
        seen = matrix(ours[known.row], theirs[known.col], (len(ours), len(theirs)))
        fit = cells_at(shares(seen), ours[found.row], theirs[found.col])
        return matrix(found.row, found.col, self.shape, found.data * np.sqrt(fit))
