"""Candidates of another family than their verb (*tomber*, *chute*), and their signals."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from treille.core.matrices import cells_at, greatest, products, strongest, unit
from treille.methods.nominalizations.english import Bridge
from treille.methods.nominalizations.synonyms import Synonyms
from treille.methods.nominalizations.vocabulary import Vocabulary

CANDIDATES = 8  # of each verb
WEAKEST = 0.1  # the least strength of a candidate
LIKELY = 0.2  # the score from which a synonym's derived noun is worth trying
WELL_ATTESTED = 5  # sources


@dataclass(frozen=True)
class Neighbourhood:
    """What is near each verb, before anything is learned."""

    words: Vocabulary
    bridge: Bridge
    synonyms: Synonyms
    tickets: pd.DataFrame  # the paper's pairs
    participants: pd.Index  # agent and instrument nouns

    def candidates(self, derived: pd.DataFrame, eventhood: NDArray[np.float64]) -> pd.DataFrame:
        """The likeliest nouns of each verb, given the `score` of each derived pair."""
        likely = derived.loc[derived["score"] >= LIKELY, ["v", "n", "score"]]
        close = self.synonyms.closeness.tocoo()
        borrowed = pd.DataFrame({"v": close.row, "w": close.col, "closeness": close.data})
        borrowed = borrowed.merge(likely.set_axis(["w", "n", "base_score"], axis=1))
        borrowed["by_synonym"] = borrowed["closeness"] * borrowed["base_score"]
        borrowed = borrowed.sort_values("by_synonym", ascending=False, kind="stable")
        borrowed = borrowed.drop_duplicates(["v", "n"])

        deverbal = derived.groupby("n")["score"].max().reindex(range(len(eventhood))).to_numpy()
        eventive = np.fmax(deverbal, expit(np.nan_to_num(eventhood)))
        participant = self.words.nouns.index.isin(self.participants.tolist())
        eventive[participant & ~(deverbal > 0.5)] = 0
        strength = self._strength(borrowed, eventive)
        family = self.words.cells(derived)
        strength = csr_array(strength - strength.multiply(family))
        proposed = self.words.cells(self.tickets).multiply(eventive > 0)
        cells = strongest(strength.multiply(strength >= WEAKEST), CANDIDATES)
        cells = cells + proposed - proposed.multiply(family)
        pairs = self.words.pairs(*cells.nonzero()).merge(borrowed, how="left", on=["v", "n"])
        pairs["deverbal"] = deverbal[pairs["n"]]
        return self._with_signals(pairs, strength, self.words.cells(likely, "score"))

    def _strength(self, borrowed: pd.DataFrame, eventive: NDArray[np.float64]) -> csr_array:
        """A rough sum of the paths from each verb to each noun."""
        paths = (self.bridge.paths[name] for name in ("by_word", "by_synset", "of_verb"))
        # A rare noun has one translation, and so matches more neatly than it deserves.
        usual = np.minimum(self.words.nouns["attestations"].to_numpy() / WELL_ATTESTED, 1)
        total = sum(paths, self.words.cells(borrowed, "by_synonym"))
        return csr_array(total.multiply(eventive**2 * usual))

    def _with_signals(
        self, pairs: pd.DataFrame, strength: csr_array, own: csr_array
    ) -> pd.DataFrame:
        v, n = pairs["v"].to_numpy(), pairs["n"].to_numpy()
        english, synsets = self.bridge.nouns.words, self.bridge.nouns.synsets
        near = self.synonyms.closeness
        pairs = pairs.assign(
            strength=cells_at(strength, v, n),
            own_score=greatest(own)[v],
            # Is the noun a synonym of the verb's own nouns, or is it near many of its synonyms?
            like_own_words=products(unit(own @ english), english, v, n),
            like_own_synsets=products(unit(own @ synsets), synsets, v, n),
            of_synonyms=products(unit(near), unit(csr_array(strength.T + own.T)), v, n),
            like_synonyms=products(unit(strongest(near, 8) @ own @ english), english, v, n),
            compound=pairs["noun"].str.contains(" "),
            suffixed=pairs["noun"].str.endswith(("age", "ment", "ion")),
            ending=pairs["noun"].str.endswith("age") * 2 + pairs["noun"].str.endswith("ment"),
        )
        for side in ("v", "n"):
            rivals = pairs.groupby(side)["strength"]
            pairs[f"{side}_rank"] = rivals.rank(ascending=False)
            pairs[f"{side}_best"] = pairs["strength"] / rivals.transform("max")
            pairs[f"{side}_rivals"] = rivals.transform("sum") - pairs["strength"]
        return pairs.join(self.synonyms.signals(pairs))
