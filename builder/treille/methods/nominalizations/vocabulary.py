"""The verbs and nouns that may be linked, and what the sources say of each on its own."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from treille.core.matrices import Codes, Matrix, codes, matrix
from treille.core.stage import USER_CORPUS, Inputs
from treille.methods.nominalizations.morphology import PREFIX, RULES

FEWEST_OCCURRENCES = 3  # of a noun that no lexicon has
FEWEST_SOURCES = 3  # of a noun of several words; the others are terms, or a translator's phrases
NOUN_SOURCES = ["lefff", "wiktionary-en", "wiktionary-fr", "wikdict", "morphynet", "wolf"]
_WORD = r"[a-zà-ÿœ]+(?:-[a-zà-ÿœ]+)*"


@dataclass(frozen=True)
class Vocabulary:
    """Two tables of signals, indexed by lemma. Matrices number their words in the same order.

    A word's `count` is from the shared frequencies, and its `uses` from the build's own text.
    """

    verbs: pd.DataFrame
    nouns: pd.DataFrame

    def pairs(self, verbs: Codes, nouns: Codes) -> pd.DataFrame:
        """A table of pairs, by number (`v`, `n`) and by lemma."""
        words = {"verb": self.verbs.index[verbs], "noun": self.nouns.index[nouns]}
        return pd.DataFrame({"v": verbs, "n": nouns, **words})

    def numbered(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """The rows whose verb and noun are known, with their numbers."""
        v, n = codes(pairs["verb"], self.verbs.index), codes(pairs["noun"], self.nouns.index)
        return pairs.assign(v=v, n=n)[(v >= 0) & (n >= 0)].reset_index(drop=True)

    def cells(self, pairs: pd.DataFrame, weight: str | None = None) -> Matrix:
        """Pairs as a matrix of verbs by nouns, holding one of their columns, or ones."""
        shape = len(self.verbs), len(self.nouns)
        return matrix(pairs["v"], pairs["n"], shape, pairs[weight] if weight else 1)

    def signals(self, pairs: pd.DataFrame) -> pd.DataFrame:
        sides = [self.verbs.iloc[pairs["v"]], self.nouns.iloc[pairs["n"]]]
        return pd.concat([side.set_axis(pairs.index) for side in sides], axis=1)


def read_vocabulary(inputs: Inputs) -> Vocabulary:
    french = inputs.table("french_words", ["lemma", "pos", "listed"]).query("listed")
    verbs = _verbs(inputs, french.loc[french["pos"] == "v", "lemma"])
    nouns = _attested_nouns(inputs, verbs.index)
    nouns["adjective"] = codes(nouns.index, french.loc[french["pos"] == "a", "lemma"]) >= 0
    genders = inputs["genders"].explode("genders")
    nouns["feminine"] = (genders["genders"] == "f").groupby(genders["lemma"]).mean()
    bases = inputs["morphynet"].query("base_pos == 'n' and kind == 'suffix'")["base"]
    nouns["derivatives"] = bases.value_counts().reindex(nouns.index, fill_value=0)
    for name, words in (("verb", verbs), ("noun", nouns)):
        for column, table in (("count", "frequencies"), ("uses", "word_counts")):
            counts = inputs.table(table, ["lemma", "pos", "count"]).query(f"pos == '{name[0]}'")
            totals = counts.groupby("lemma")["count"].sum()
            words[f"{name}_{column}"] = totals.reindex(words.index, fill_value=0)
    return Vocabulary(verbs, nouns)


def _verbs(inputs: Inputs, lemmas: pd.Series) -> pd.DataFrame:
    lemmas = lemmas[lemmas.str.fullmatch(f"{_WORD}(?:er|[iï]r|re)")]
    index = pd.Index(lemmas.unique()).sort_values()
    entries = inputs.table("entries", ["id", "verb", "pronominal"])
    frames = inputs.table("entry_frames", ["verb", "pattern"])
    has = {"transitive": ",OBJ:NP", "clausal": "VPinf|Ssub", "oblique": ":PP"}
    valency = pd.DataFrame({name: frames["pattern"].str.contains(p) for name, p in has.items()})
    verbs = valency.groupby(frames["verb"]).mean().reindex(index).astype(float)
    verbs["entries"] = entries["verb"].value_counts().reindex(index, fill_value=0)
    verbs["reflexive"] = entries.groupby("verb")["pronominal"].mean()
    properties = inputs["entry_properties"]
    for name, pattern in RULES["ladl"].items():
        marked = properties["entry"][properties["property"].str.contains(pattern)]
        verbs[name] = entries["id"].isin(marked.tolist()).groupby(entries["verb"]).mean()
    unprefixed = index.str.replace(PREFIX, "", regex=True)
    verbs["prefixed"] = (unprefixed != index) & (codes(unprefixed, index) >= 0)
    return verbs


def _attested_nouns(inputs: Inputs, verbs: pd.Index) -> pd.DataFrame:
    """Whether each noun is `in_` each source, and in how many."""
    morphynet, text = inputs["morphynet"], inputs["frequencies"]
    coined = text["lemma"].str.endswith(tuple(RULES["suffixes"]["productive"]))
    tables = [
        inputs.table("lemmas", ["lemma", "pos"]).assign(source="lefff"),
        inputs.table("translations", ["lemma", "pos", "source"]),
        inputs.table("french_senses", ["lemma", "pos"]).assign(source="wikdict"),
        inputs.table("wolf", ["lemma", "pos"]).assign(source="wolf"),
        *(
            morphynet.assign(lemma=morphynet[end], pos=morphynet[f"{end}_pos"], source="morphynet")
            for end in ("base", "derived")
        ),
        text[coined & (text["count"] >= FEWEST_OCCURRENCES)].assign(source=USER_CORPUS),
    ]
    rows = pd.concat(table.loc[table["pos"] == "n", ["lemma", "source"]] for table in tables)
    numbers, lemmas = pd.factorize(rows["lemma"], sort=True)
    nouns = pd.DataFrame(index=lemmas)
    for source in NOUN_SOURCES:
        nouns[f"in_{source}"] = np.bincount(numbers, rows["source"] == source, len(lemmas)) > 0
    nouns["attestations"] = nouns.sum(axis=1)
    return nouns[
        # WOLF and parsers take infinitives for nouns. Lefff has the real ones (*le rire*).
        (nouns["in_lefff"] | (codes(lemmas, verbs) < 0))
        & (~lemmas.str.contains(" ") | (nouns["attestations"] >= FEWEST_SOURCES))
        & lemmas.str.fullmatch(f"{_WORD}(?:[ ']{_WORD}){{0,3}}")
    ]
