"""The verbs and nouns that may be linked, and what the sources say of each on its own."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from treille.core.matrices import Codes, codes, matrix
from treille.core.stage import USER_CORPUS, Inputs

# A noun that only the corpus knows is mostly a slip or a mistagged verb, unless it is like these.
FEWEST_OCCURRENCES = 3
PRODUCTIVE = ("age", "ement", "ation")
_WORD = r"[a-zà-ÿœ]+(?:-[a-zà-ÿœ]+)*"
PREFIX = r"^(?:re|ré|r|dés|dé|é|en|em|a|sur|sous-|sou|pré|entre|mé|con|com|par|trans)"
# The LADL tables say how a verb is paraphrased with its cognate noun, "V-n".
_COGNATES = {
    "cognate_thing": r"(?:N[123]\)? être|mettre|en|de) V-n|^V-n",
    "cognate_event": r"(?:faire|donner|pousser|avoir|porter) V-n",
}


@dataclass(frozen=True)
class Vocabulary:
    """Two tables of signals, indexed by lemma. Matrices number their words in the same order."""

    verbs: pd.DataFrame
    nouns: pd.DataFrame
    attested: pd.DataFrame  # nouns by sources: whether the source has the noun

    def pairs(self, verbs: Codes, nouns: Codes) -> pd.DataFrame:
        """A table of pairs, by number (`v`, `n`) and by lemma."""
        words = {"verb": self.verbs.index[verbs], "noun": self.nouns.index[nouns]}
        return pd.DataFrame({"v": verbs, "n": nouns, **words})

    def numbered(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """The rows whose verb and noun are known, with their numbers."""
        pairs = pairs.assign(
            v=self.verbs.index.get_indexer(pairs["verb"]),
            n=self.nouns.index.get_indexer(pairs["noun"]),
        )
        return pairs[(pairs["v"] >= 0) & (pairs["n"] >= 0)].reset_index(drop=True)

    def cells(self, pairs: pd.DataFrame, weight: str | None = None) -> csr_array:
        """Pairs as a matrix of verbs by nouns, holding one of their columns, or ones."""
        shape = len(self.verbs), len(self.nouns)
        return matrix(pairs["v"], pairs["n"], shape, pairs[weight] if weight else 1)

    def signals(self, pairs: pd.DataFrame) -> pd.DataFrame:
        sides = [self.verbs.iloc[pairs["v"]], self.nouns.iloc[pairs["n"]]]
        return pd.concat([side.set_axis(pairs.index) for side in sides], axis=1)


def read_vocabulary(inputs: Inputs) -> Vocabulary:
    morphynet, counts = inputs["morphynet"], inputs["word_counts"]
    translations = inputs.table("translations", ["lemma", "pos", "source"])
    listed = pd.concat(
        [
            inputs["lemmas"].assign(source="lefff"),
            translations.drop_duplicates(),
            inputs.table("wolf", ["lemma", "pos"]).query("pos == 'n'").assign(source="wolf"),
            *(
                pd.DataFrame({"lemma": morphynet[side], "pos": morphynet[f"{side}_pos"]})
                .query("pos == 'n'")
                .assign(source="morphynet")
                for side in ("base", "derived")
            ),
        ]
    )
    frequent = counts[(counts["pos"] == "n") & (counts["count"] >= FEWEST_OCCURRENCES)]
    frequent = frequent[frequent["lemma"].str.endswith(PRODUCTIVE)].assign(source=USER_CORPUS)
    verbs = _verbs(inputs, listed["lemma"][listed["pos"] == "v"], counts[counts["pos"] == "v"])
    nouns = pd.concat([listed[listed["pos"] == "n"], frequent])
    # WOLF and parsers take infinitives for nouns. Lefff has the real ones (*le rire*).
    infinitive = verbs.index.get_indexer(nouns["lemma"]) >= 0
    attested = _attested(nouns[~infinitive | (nouns["source"] == "lefff")])
    return Vocabulary(
        verbs,
        _nouns(
            inputs, attested, listed["lemma"][listed["pos"] == "a"], counts[counts["pos"] == "n"]
        ),
        attested,
    )


def _attested(nouns: pd.DataFrame) -> pd.DataFrame:
    nouns = nouns[nouns["lemma"].str.fullmatch(f"{_WORD}(?:[ ']{_WORD}){{0,3}}")]
    rows, lemmas = pd.factorize(nouns["lemma"], sort=True)
    columns, sources = pd.factorize(nouns["source"], sort=True)
    cells = np.zeros((len(lemmas), len(sources)), dtype=bool)
    cells[rows, columns] = True
    return pd.DataFrame(cells, index=lemmas, columns=sources)


def _verbs(inputs: Inputs, listed: pd.Series, counts: pd.DataFrame) -> pd.DataFrame:
    entries = inputs.table("entries", ["id", "verb", "pronominal"])
    lemmas = pd.concat([listed, entries["verb"]]).drop_duplicates().sort_values()
    index = pd.Index(lemmas[lemmas.str.fullmatch(f"{_WORD}(?:er|[iï]r|re)")], name=None)
    frames = inputs.table("entry_frames", ["verb", "pattern"])
    has = {"transitive": ",OBJ:NP", "clausal": "VPinf|Ssub", "oblique": ":PP"}
    valency = pd.DataFrame({name: frames["pattern"].str.contains(p) for name, p in has.items()})
    verbs = valency.groupby(frames["verb"]).mean().reindex(index).astype(float)
    verbs["entries"] = entries.groupby("verb").size().reindex(index, fill_value=0)
    verbs["reflexive"] = entries.groupby("verb")["pronominal"].mean().reindex(index)
    verbs["verb_count"] = counts.groupby("lemma")["count"].sum().reindex(index, fill_value=0)
    properties = inputs["entry_properties"]
    for name, pattern in _COGNATES.items():
        marked = properties["entry"][properties["property"].str.contains(pattern)]
        verbs[name] = entries["id"].isin(marked.tolist()).groupby(entries["verb"]).mean()
    unprefixed = index.str.replace(PREFIX, "", regex=True)
    verbs["prefixed"] = (unprefixed != index) & (index.get_indexer(unprefixed) >= 0)
    return verbs


def _nouns(
    inputs: Inputs, attested: pd.DataFrame, adjectives: pd.Series, counts: pd.DataFrame
) -> pd.DataFrame:
    index = attested.index
    sources = ["lefff", "wiktionary-en", "wiktionary-fr", "morphynet", "wolf"]
    nouns = attested.reindex(columns=sources, fill_value=False).add_prefix("in_")
    nouns["attestations"] = attested.sum(axis=1)
    nouns["adjective"] = index.isin(adjectives.tolist())
    totals = counts.groupby("lemma")[["count", "plural"]].sum().reindex(index)
    nouns["noun_count"] = totals["count"].fillna(0)
    nouns["plural"] = totals["plural"] / totals["count"]
    genders = inputs["genders"].explode("genders")
    nouns["feminine"] = (genders["genders"] == "f").groupby(genders["lemma"]).mean().reindex(index)
    bases = inputs["morphynet"].query("base_pos == 'n' and kind == 'suffix'")
    nouns["derivatives"] = bases.groupby("base").size().reindex(index, fill_value=0)
    return nouns


def traits(words: pd.Index, names: pd.Series, values: pd.Series) -> csr_array:
    """A column for each distinct value, with the square root of how often each word has it."""
    columns, distinct = pd.factorize(values)
    return matrix(codes(names, words), columns, (len(words), len(distinct))).sqrt()
