"""Candidates of another family than the verb (*tomber*, *chute*), and their signals."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array
from scipy.special import expit

from treille.nominals.english import Bridge
from treille.nominals.matrices import at, matrix, products, strongest, unit
from treille.nominals.vocabulary import Vocabulary

SYNONYMS = 10  # of each verb
CANDIDATES = 7  # of each verb
WEAKEST = 0.1  # of the summed paths, for a candidate
LIKELY = 0.3  # the score from which a synonym's derived noun is worth trying


@dataclass(frozen=True)
class Neighbourhood:
    """What is near each verb, before anything is learned."""

    words: Vocabulary
    bridge: Bridge
    synonyms: pd.DataFrame  # v, w (its synonym), and how close they are
    tickets: pd.DataFrame  # the paper's pairs
    participants: pd.Index

    def candidates(self, derived: pd.DataFrame, eventhood: NDArray[np.float64]) -> pd.DataFrame:
        """The likeliest nouns of each verb, given the `score` of each derived pair."""
        numbers = pd.RangeIndex(len(self.words.verbs)), pd.RangeIndex(len(self.words.nouns))
        likely = derived.loc[derived["score"] >= LIKELY, ["v", "n", "score"]]
        own = matrix(*numbers, likely["v"], likely["n"], likely["score"])
        borrowed = self.synonyms.merge(likely.rename(columns={"v": "w", "score": "base_score"}))
        borrowed["by_synonym"] = borrowed["closeness"] * borrowed["base_score"]
        borrowed = borrowed.sort_values("by_synonym", ascending=False, kind="stable")
        votes = matrix(*numbers, borrowed["v"], borrowed["n"], borrowed["by_synonym"])
        borrowed = borrowed.drop_duplicates(["v", "n"])
        deverbal = derived.groupby("n")["score"].max().reindex(numbers[1]).to_numpy()
        eventive = np.fmax(deverbal, expit(np.nan_to_num(eventhood)))
        eventive[self.words.nouns.index.isin(self.participants.tolist()) & ~(deverbal > 0.5)] = 0

        # A rare noun has one translation, and so matches more neatly than it deserves.
        usual = self.words.nouns["attestations"].clip(upper=5).to_numpy() / 5
        best = matrix(*numbers, borrowed["v"], borrowed["n"], borrowed["by_synonym"])
        paths = sum((self.bridge.paths[name] for name in ("by_word", "by_synset", "of_verb")), best)
        family = matrix(*numbers, derived["v"], derived["n"])
        strength = csr_array((paths - paths.multiply(family)).multiply(eventive**2 * usual))
        cells = strongest(strength.multiply(strength >= WEAKEST), CANDIDATES)
        tickets = matrix(*numbers, self.tickets["v"], self.tickets["n"])
        cells = csr_array(cells + (tickets - tickets.multiply(family)).multiply(eventive > 0))
        pairs = self.words.pairs(*cells.nonzero()).merge(borrowed, how="left", on=["v", "n"])

        v, n = pairs["v"].to_numpy(), pairs["n"].to_numpy()
        english = self.bridge.nouns.words
        pairs = pairs.assign(
            strength=at(strength, v, n),
            synonym_votes=at(votes, v, n),
            deverbal=deverbal[n],
            own_score=own.max(axis=1).toarray()[v] if own.nnz else 0.0,
            like_own=products(unit(csr_array(own @ english)), english, v, n),
            compound=pairs["noun"].str.contains(" "),
        )
        return pairs.assign(
            rank=pairs.groupby("v")["strength"].rank(ascending=False),
            of_verbs_best=pairs["strength"] / pairs.groupby("v")["strength"].transform("max"),
            of_nouns_best=pairs["strength"] / strength.max(axis=0).toarray()[n] if len(n) else 0.0,
        )


def synonyms(words: Vocabulary, bridge: Bridge) -> pd.DataFrame:
    """The verbs that share most translations and synsets with each verb."""
    by_word, by_synset = (
        csr_array(cells @ cells.T) for cells in (bridge.verbs.words, bridge.verbs.synsets)
    )
    closeness = (by_word + by_synset) / 2
    cells = strongest(closeness - closeness.multiply(eye_array(len(words.verbs))), SYNONYMS).tocoo()
    v, w = cells.row, cells.col
    verbs = words.verbs
    first, second = verbs.index[v].tolist(), verbs.index[w].tolist()
    return pd.DataFrame(
        {
            "v": v,
            "w": w,
            "closeness": cells.data,
            "shared_words": at(by_word, v, w),
            "shared_synsets": at(by_synset, v, w),
            "synonym_translations": np.diff(bridge.verbs.words.indptr)[w],
            # *Tuer* and *mourir* differ in valency; *refaire* and *défaire* only by a prefix.
            "same_root": [a[-5:] == b[-5:] for a, b in zip(first, second, strict=True)],
            **{
                f"{name}_gap": np.abs(verbs[name].to_numpy()[v] - verbs[name].to_numpy()[w])
                for name in ("transitive", "clausal", "reflexive")
            },
        }
    )
