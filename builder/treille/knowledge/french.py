"""Every French word that a source lists, and what the lexicons say of its form."""

from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treille.core.matrices import Codes, Matrix, binary, codes, known_among, matrix
from treille.core.spelling import fold
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally

WORD = ["lemma", "pos", "pronominal"]  # the key of a word: *casser* and *se casser* are two
LEFFF_POS = {"nc": "n", "adj": "a"}
_MARKS = pd.array(["-", "+"], dtype="str")  # in a word's key: without se, and with it
_CLITICS = r"^(?:(?:ne|pas|en|y|se|le|la|les|bien|mal) |[ln]')+"  # before an expression's verb
_INFINITIVE = r"^[^A-Z]*(?:er|[iï]r|re)$"


def as_words(
    lemmas: pd.Series, pos: pd.Series | str, pronominal: ArrayLike = False
) -> pd.DataFrame:
    words = pd.DataFrame({"lemma": lemmas, "pos": pos, "pronominal": pronominal})
    return words.astype({"lemma": "str", "pos": "str", "pronominal": bool})


class French:
    """Words are numbered by their rows in `words`, the table that `list_words` gives."""

    def __init__(self, words: pd.DataFrame) -> None:
        self.words, self.size = words, len(words)
        self._keys = _keys(words)

    def find(self, words: pd.DataFrame) -> Codes:
        return codes(_keys(words), self._keys)

    def values(self, words: pd.DataFrame, values: ArrayLike = 1) -> np.ndarray:
        """For each of our words, the sum of the values that these rows give it."""
        return matrix(self.find(words), np.zeros(len(words)), (self.size, 1), values).sum(axis=1)

    def links(self, starts: pd.DataFrame, ends: pd.DataFrame) -> Matrix:
        """Words by words: 1 between the two words of each row, both ways."""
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

    def with_needed_se(self, rows: pd.DataFrame) -> pd.DataFrame:
        """A dictionary may file *s'emparer* under *emparer*, which never stands alone: add it."""
        bare = rows[self.words["needs_se"].to_numpy()[self.find(rows)]]
        return pd.concat([rows, bare.assign(pronominal=True)], ignore_index=True)


def list_words(inputs: Inputs, tally: Tally) -> Tables:
    """`french_words`: each word, its search `key`, and a column of flags for each trait.

    A word is `listed` if Lefff, a dictionary or a valency lexicon has it; the others come from a
    wordnet, or are compounds `attested` in the corpus.
    """
    lemmas, entries = inputs["lemmas"], inputs.table("entries", ["verb", "pronominal"])
    lexicons = {
        "lefff": as_words(lemmas["lemma"], lemmas["pos"]),
        "dictionary": pd.concat(inputs.table(n, WORD) for n in ("translations", "definitions")),
        "wikdict": inputs.table("french_senses", WORD),
        "valency": as_words(entries["verb"], "v", entries["pronominal"]),
        "attested": as_words(inputs["compounds"]["lemma"], "n"),
    }
    wordnets = [inputs.table(name, WORD) for name in ("wolf", "omw_wiktionary")]
    words = pd.concat([*lexicons.values(), *wordnets], ignore_index=True)
    words = words.loc[_keys(words).drop_duplicates().sort_values().index].reset_index(drop=True)
    french = French(words)
    words["key"] = pd.Series(map(fold, words["lemma"].tolist()), dtype="str")
    for name, table in lexicons.items():
        words[name] = french.values(table) > 0
    words["listed"] = words[["lefff", "dictionary", "wikdict", "valency"]].any(axis=1)
    words["capital"] = words["lemma"] != words["lemma"].str.lower()
    always = entries.groupby("verb")["pronominal"].all()
    words["needs_se"] = french.values(as_words(always[always].index.to_series(), "v")) > 0
    forms = inputs["lefff"].query("category in @LEFFF_POS and form != lemma")
    inflected = as_words(forms["form"], forms["category"].map(LEFFF_POS))
    words["inflected"] = (french.values(inflected) > 0) & ~words["lefff"]
    words["misfiled"], words["misspelt"] = _misfiled(words), _misspelt(words)
    tally.count("knowledge", "French words", len(words))
    return {"french_words": words}


def _keys(words: pd.DataFrame) -> pd.Series:
    marks = _MARKS.take(words["pronominal"].to_numpy(np.intp))
    return words["pos"] + marks + words["lemma"]


def _misfiled(words: pd.DataFrame) -> pd.Series:
    """The supposed verbs that are none: *voiture*, *avocat*, *premier*."""
    verbs = words[words["pos"] == "v"]
    heads = verbs["lemma"].str.replace(_CLITICS, "", regex=True).str.replace(" .*", "", regex=True)
    known = verbs["listed"] | known_among(heads, verbs.loc[verbs["listed"], "lemma"])
    others = words.loc[words["listed"] & (words["pos"] != "v"), "lemma"]
    unlikely = known_among(heads, others) | ~heads.str.contains(_INFINITIVE)
    return (~known & unlikely).reindex(words.index, fill_value=False)


def _misspelt(words: pd.DataFrame) -> pd.Series:
    """Not in Lefff, and an accent or a double letter away from a word that is: *aggression*."""
    small = words[~words["capital"]]
    outline = small["pos"] + small["key"]
    for letter in "bcdfglmnprt":
        outline = outline.str.replace(2 * letter, letter)
    right = known_among(small["lemma"], small.loc[small["lefff"], "lemma"])
    right |= small["lemma"].str.contains("œ")  # which Lefff writes as two letters
    twins = known_among(outline, outline[small["lefff"]])
    return (twins & ~right).reindex(words.index, fill_value=False)
