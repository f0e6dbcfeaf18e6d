"""From French words to English ones: the dictionaries, and what can be guessed beyond them."""

from functools import cached_property

import numpy as np
import pandas as pd

from treille.core.matrices import (
    Matrix,
    binary,
    cells_at,
    matrix,
    shares,
    strongest,
    unit,
)
from treille.core.stage import Inputs
from treille.methods.word_senses.bags import bags, without
from treille.methods.word_senses.cognates import cognates
from treille.methods.word_senses.compounds import compositions, forms_of, parts_of
from treille.methods.word_senses.french import WORD, French, as_words
from treille.methods.word_senses.princeton import Princeton

SYNONYMS = 15
VALENCY = ("dicovalence", "ladl", "lexicon")


class Translations:
    """Each matrix has a row for each French word."""

    def __init__(self, inputs: Inputs, french: French, princeton: Princeton) -> None:
        self.inputs, self.french, self.princeton = inputs, french, princeton
        self.shape = (french.size, len(princeton.english))
        entries = french.entries.assign(sense=np.arange(len(french.entries)) + 1)
        entries = entries.explode("translations").dropna(subset="translations")
        valency = as_words(entries["verb"], "v", entries["pronominal"]).assign(
            english=entries["translations"].astype("str"),
            source=entries["source"],
            sense=entries["sense"],
            rank=entries.groupby(level=0).cumcount() + 1,
            gloss="",
        )
        rows = pd.concat(
            [inputs["translations"].drop(columns="labels"), valency], ignore_index=True
        )
        # A dictionary may file s'emparer under emparer, which never stands alone.
        bare = rows[french.words["needs_se"].to_numpy()[french.find(rows)]]
        rows = pd.concat([rows, bare.assign(pronominal=True)], ignore_index=True)
        rows["word"] = french.find(rows)
        rows["target"] = princeton.find_english(rows["english"], rows["pos"])
        # A reading is one sense of a word in one dictionary.
        rows["reading"] = rows.groupby(["word", "source", "sense"]).ngroup()
        self.rows = rows
        self.weights = self._weights()
        self.known = binary(self.weights)

    def among(self, chosen: pd.Series) -> Matrix:
        rows = self.rows[chosen]
        return binary(matrix(rows["word"], rows["target"], self.shape))

    def _weights(self) -> Matrix:
        """A translation weighs more if it comes first, comes often, or in several dictionaries."""
        rows = self.rows
        early = np.where(rows["rank"] > 0, 1 / np.sqrt(rows["rank"].clip(1)), 0.7)
        share = early / np.sqrt(
            rows.groupby(["word", "source", "target"])["rank"].transform("size")
        )
        return matrix(rows["word"], rows["target"], self.shape, share)

    @cached_property
    def reached(self) -> Matrix:
        """Words by synsets: the chance of getting there by a translation and its senses."""
        chances = self.princeton.membership(self.princeton.senses["chance"])
        return shares(self.weights) @ chances.T.tocsr()

    @cached_property
    def cognates(self) -> Matrix:
        pairs = cognates(self.french.words, self.princeton.english)
        return matrix(pairs["word"], pairs["english"], self.shape)

    @cached_property
    def derived(self) -> Matrix:
        """*Arrosage* gets *watering* because *arroser* is *water*."""
        links, find = self.inputs["english_derivations"], self.princeton.find_english
        starts = find(links["english"], links["synset"].str[-1])
        ends = find(links["related_english"], links["related_synset"].str[-1])
        derivations = binary(matrix(starts, ends, (self.shape[1], self.shape[1])))
        return self._fitting(self.french.families @ shares(self.weights) @ derivations)

    @cached_property
    def _forms(self) -> pd.DataFrame:
        return forms_of(self.french)

    @cached_property
    def composed(self) -> Matrix:
        pieces = self.known + self.cognates
        return compositions(self.french, self._forms, self.princeton.english, pieces)

    @cached_property
    def part_stems(self) -> Matrix:
        """The stems of a word as it is spelt, and of the translations of its parts."""
        pieces = parts_of(self.french, self._forms) @ (self.known + self.cognates)
        return binary(pieces @ self.princeton.english_stems + bags(self.french.words["key"]))

    @cached_property
    def synonyms(self) -> Matrix:
        """French words by French words: the cosine of their translations."""
        rare = self.weights.multiply(1 / np.sqrt(np.maximum(self.known.sum(axis=0), 1)))
        vectors = unit(rare.tocsr())
        alike = (vectors @ vectors.T).tocoo()
        others = alike.data * (alike.row != alike.col)
        return strongest(matrix(alike.row, alike.col, alike.shape, others), SYNONYMS)

    @cached_property
    def paraphrases(self) -> Matrix:
        """The translations of a word's synonyms that it lacks itself."""
        return without(self.synonyms @ unit(self.weights), self.known)

    @cached_property
    def stems(self) -> Matrix:
        """The English stems of everything that the dictionaries say of a word."""
        defined = self.inputs.table("definitions", [*WORD, "labels", "definition"])
        labels = pd.Series(map(" ".join, defined["labels"]), dtype="str")
        texts = pd.concat([self.rows["english"], defined["definition"] + " " + labels])
        owners = np.r_[self.rows["word"], self.french.find(defined)]
        return binary(
            matrix(owners, np.arange(len(owners)), (self.shape[0], len(owners))) @ bags(texts)
        )

    def _fitting(self, guesses: Matrix) -> Matrix:
        """Weigh guesses by how well their endings go together in the dictionaries: -age with -ing,
        and not with -er. Words of two parts of speech never do."""
        ours, theirs = (
            pd.factorize(words["pos"] + words["lemma"].str[-letters:])[0]
            for words, letters in ((self.french.words, 3), (self.princeton.english, 2))
        )
        known, found = self.known.tocoo(), guesses.tocoo()
        seen = matrix(ours[known.row], theirs[known.col], (len(ours), len(theirs)))
        fit = cells_at(shares(seen), ours[found.row], theirs[found.col])
        return matrix(found.row, found.col, self.shape, found.data * np.sqrt(fit))
