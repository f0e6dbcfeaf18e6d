"""The French words that may get a sense, and what the lexicons and the corpus say of them."""

from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treille.core.matrices import Codes, Matrix, binary, codes, matrix, strongest
from treille.core.spelling import fold
from treille.core.stage import Inputs

WORD = ["lemma", "pos", "pronominal"]
CLITICS = r"^(?:(?:ne|pas|en|y|se|le|la|les|bien|mal) |[ln]')+"  # before the verb of an expression
INFINITIVE = r"^[^A-Z]*(?:er|[iï]r|re)$"
CONTEXTS = 60  # the most telling contexts kept for each word


def word_keys(words: pd.DataFrame) -> pd.Series:
    marks = pd.Series(np.where(words["pronominal"], "+", "-"), words.index, dtype="str")
    return words["pos"] + marks + words["lemma"]


def as_words(
    lemmas: pd.Series, pos: pd.Series | str, pronominal: ArrayLike = False
) -> pd.DataFrame:
    words = pd.DataFrame({"lemma": lemmas, "pos": pos, "pronominal": pronominal})
    return words.astype({"lemma": "str", "pos": "str", "pronominal": bool})


class French:
    def __init__(self, inputs: Inputs, wolf: pd.DataFrame) -> None:
        self.inputs = inputs
        self.entries = inputs["entries"]
        self.nominalizations = inputs["nominalizations"].query("accepted")
        lemmas, defined = inputs["lemmas"], inputs.table("definitions", WORD)
        lexicons = {
            "lefff": as_words(lemmas["lemma"], lemmas["pos"]),
            "dictionary": pd.concat([inputs.table("translations", WORD), defined]),
            "valency": as_words(self.entries["verb"], "v", self.entries["pronominal"]),
        }
        links = self.nominalizations
        others = [wolf, inputs["omw_wiktionary"], as_words(links["noun"], "n")]
        others.append(as_words(links["verb"], "v", links["pronominal"]))
        lexicons["attested"] = as_words(inputs["compounds"]["lemma"], "n")
        words = pd.concat(
            [table[WORD] for table in (*lexicons.values(), *others)], ignore_index=True
        )
        self._keys = word_keys(words).drop_duplicates().sort_values()
        self.words = words.loc[self._keys.index].reset_index(drop=True)
        self.size = len(self.words)
        self.words["key"] = pd.Series(map(_folded, self.words["lemma"].tolist()), dtype="str")
        for name, table in lexicons.items():
            self.words[name] = self.values(table, 1) > 0
        self.words["capital"] = self.words["lemma"] != self.words["lemma"].str.lower()
        self.words["listed"] = self.words[["lefff", "dictionary", "valency"]].any(axis=1)
        verbs = self.entries.groupby("verb")["pronominal"].all()
        self.words["needs_se"] = self.values(as_words(verbs[verbs].index.to_series(), "v"), 1) > 0
        self.words["misfiled"] = _misfiled(self.words)
        forms = inputs["lefff"].query("category in ('nc', 'adj') and form != lemma")
        inflected = as_words(forms["form"], forms["category"].map({"nc": "n", "adj": "a"}))
        self.words["inflected"] = (self.values(inflected, 1) > 0) & ~self.words["lefff"]
        self.words["misspelt"] = _misspelt(self.words)
        counts = inputs["word_counts"]
        self.words["count"] = self.values(as_words(counts["lemma"], counts["pos"]), counts["count"])

    def find(self, words: pd.DataFrame) -> Codes:
        return codes(word_keys(words), self._keys)

    def values(self, words: pd.DataFrame, values: ArrayLike) -> np.ndarray:
        """For each of our words, the sum of the values that these rows give it."""
        return matrix(self.find(words), np.zeros(len(words)), (self.size, 1), values).sum(axis=1)

    def links(self, starts: pd.DataFrame, ends: pd.DataFrame) -> Matrix:
        links = matrix(self.find(starts), self.find(ends), (self.size, self.size))
        return binary(links + links.T)

    @cached_property
    def voices(self) -> Matrix:
        """Joins *briser* and *se briser*."""
        pronominal = self.words[self.words["pronominal"]]
        return self.links(pronominal, pronominal.assign(pronominal=False))

    @cached_property
    def cases(self) -> Matrix:
        """Joins *Moteur*, as the title of a wiki page has it, and *moteur*."""
        titles = self.words[self.words["capital"]]
        return self.links(titles, titles.assign(lemma=titles["lemma"].str.lower()))

    @cached_property
    def families(self) -> Matrix:
        """Joins the words that one suffix, a participle or a change of category separates."""
        suffixed = self.inputs["morphynet"].query("kind == 'suffix'")
        forms = self.inputs["lefff"].query("category == 'v' and tags in ('Kms', 'G')")
        events, nouns = self.nominalizations, self.words.query("pos == 'n'")
        links = (
            self.links(
                as_words(suffixed["base"], suffixed["base_pos"]),
                as_words(suffixed["derived"], suffixed["derived_pos"]),
            )
            + self.links(as_words(forms["lemma"], "v"), as_words(forms["form"], "a"))
            + self.links(as_words(events["verb"], "v"), as_words(events["noun"], "n"))
            + self.links(nouns, nouns.assign(pos="a"))
        )
        return binary(links + self.voices @ links + links @ self.voices)

    @cached_property
    def contexts(self) -> Matrix:
        """Words by dependency contexts, weighted by positive pointwise mutual information."""
        columns = ["head", "head_pos", "pronominal", "slot", "dependent", "dependent_pos", "count"]
        seen = self.inputs.table("cooccurrences", columns)
        heads = self.find(as_words(seen["head"], seen["head_pos"], seen["pronominal"]))
        dependents = self.find(as_words(seen["dependent"], seen["dependent_pos"]))
        slots = pd.factorize(seen["slot"])[0]
        words, others = np.r_[heads, dependents], np.r_[dependents, heads]
        contexts, distinct = pd.factorize(
            np.r_[2 * slots, 2 * slots + 1] * (self.size + 1) + others
        )
        counts = np.tile(seen["count"], 2) * (others >= 0)
        cells = matrix(words, contexts, (self.size, len(distinct) + 1), counts).tocoo()
        by_word, by_context = cells.sum(axis=1), cells.sum(axis=0)
        expected = by_word[cells.row] * by_context[cells.col] / max(cells.sum(), 1)
        # Half a count is added to the expectation, or contexts seen once would outweigh all others.
        weights = np.log(cells.data / (expected + 0.5)).clip(0) * (
            by_context[cells.col] > cells.data
        )
        return strongest(matrix(cells.row, cells.col, cells.shape, weights), CONTEXTS)


def _misfiled(words: pd.DataFrame) -> pd.Series:
    """The supposed verbs that are none: *voiture*, *avocat*, *premier*."""
    verbs = words[words["pos"] == "v"]
    heads = verbs["lemma"].str.replace(CLITICS, "", regex=True).str.replace(" .*", "", regex=True)
    known = verbs["listed"] | heads.isin(verbs.loc[verbs["listed"], "lemma"])
    others = words.loc[words["listed"] & (words["pos"] != "v"), "lemma"]
    unlikely = heads.isin(others) | ~heads.str.contains(INFINITIVE)
    return (~known & unlikely).reindex(words.index, fill_value=False)


def _misspelt(words: pd.DataFrame) -> pd.Series:
    """Not in Lefff, and an accent or a double letter away from a word that is: *aggression*."""
    small = words[~words["capital"]]
    outline = small["pos"] + small["key"]
    for letter in "bcdfglmnprt":
        outline = outline.str.replace(2 * letter, letter)
    right = small["lemma"].isin(small.loc[small["lefff"], "lemma"])
    right |= small["lemma"].str.contains("œ")  # which Lefff writes as two letters
    twins = outline.isin(outline[small["lefff"]])
    return (twins & ~right).reindex(words.index, fill_value=False)


def _folded(lemma: str) -> str:
    return lemma.lower() if lemma.isascii() else fold(lemma)
