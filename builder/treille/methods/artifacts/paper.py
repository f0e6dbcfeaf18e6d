"""Hu and Buvet's two methods, with dependency slots in place of local grammars.

Supervised: a noun found with 6 of 106 given verbs is an artifact. Semi-supervised: a verb's slot
is kept if two members occur in it, if it is the object or holds over 12% of their uses of the
verb, and if its frequency gap is at most 0.978. Nouns found with enough such verbs join, and the
round repeats. Objects without a determiner are masked, as fixed expressions.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from treille.core.data import packaged_table
from treille.core.matrices import Codes, ratio
from treille.methods.artifacts.nouns import Nouns

PREDICATES = Path(__file__).parent / "data" / "predicates.tsv"
SUPERVISED_THRESHOLD = 6  # predicates that a noun must be found with
LEAST_PREPOSITION_SHARE = 0.12
FEWEST_SEEDS = 2
WIDEST_GAP = 0.978  # between a predicate's frequency in the whole corpus and with the members
LEAST_LIFT = 20  # ours, like the next, against drift
GROWTH = 15  # nouns added in a round


def given_predicates(nouns: Nouns) -> Codes:
    """The numbers of the supervised method's predicates, as far as the corpus has them."""
    given = packaged_table(PREDICATES)
    slots = given["slots"].str.split(r" *\| *", regex=True)
    wanted = pd.DataFrame({"lemma": given["verb"], "pos": "v", "slot": slots}).explode("slot")
    wanted = wanted.drop_duplicates().astype("str")
    return nouns.predicates.query("governs").reset_index().merge(wanted)["index"].to_numpy()


class Intersection:
    """Both methods end by counting the distinct verbs that take each noun (section 4.3.3)."""

    def __init__(self, nouns: Nouns) -> None:
        self._nouns, predicates = nouns, nouns.predicates
        self._verb = predicates.groupby(["lemma", "pronominal"], sort=False).ngroup().to_numpy()
        verbal = predicates["governs"] & (predicates["pos"] == "v")
        self._complement = (verbal & (predicates["slot"] != "subj")).to_numpy()
        self._direct = (predicates["slot"] == "obj").to_numpy()
        self._total = nouns.cooccurrences.sum(axis=0)

    def frequency(self, predicates: Codes) -> Codes:
        """The intersecting frequency of each noun."""
        pairs, size = self._nouns.arguments[predicates].tocoo(), self._nouns.size
        distinct = pd.unique(self._verb[predicates][pairs.row].astype(np.int64) * size + pairs.col)
        return np.bincount(distinct % max(size, 1), minlength=size)

    def learn(self, members: Codes, gap: float = WIDEST_GAP) -> Codes:
        """The predicates appropriate to some nouns, with their slots (sections 4.4.2 to 4.4.4)."""
        uses = self._nouns.cooccurrences[members]
        count = uses.sum(axis=0) * self._complement
        sharing = np.bincount(uses.indices, minlength=len(count))
        shared = np.flatnonzero(self._complement & (sharing >= FEWEST_SEEDS))
        of_verb = np.bincount(self._verb, count)[self._verb[shared]]
        patterned = self._direct[shared] | (count[shared] / of_verb > LEAST_PREPOSITION_SHARE)
        return shared[patterned & (1 - ratio(count[shared], self._total[shared]) <= gap)]

    def bootstrap(self, seeds: Codes, threshold: int) -> Iterator[Codes]:
        """The class after each iteration of the semi-supervised method, seeds included."""
        members = seeds
        while True:
            frequency = self.frequency(self.learn(members))
            members = np.union1d(members, np.flatnonzero(frequency >= threshold))
            yield members

    def guarded_bootstrap(self, seeds: Codes) -> Iterator[int]:
        """The nouns that join the class, in order, under two guards against semantic drift.

        The fixed gap lets in any predicate once the members are 2.2% of the text, so they must also
        take many times their usual share of it. And a round adds only the few nouns that are most
        given to the class's predicates. Rounds go on while any noun has two of those.
        """
        members, verbs = seeds, self.frequency(np.flatnonzero(self._complement))
        counts = self._nouns.cooccurrences @ self._complement
        while True:
            share = min(LEAST_LIFT * counts[members].sum() / max(counts.sum(), 1), 0.5)
            frequency = self.frequency(self.learn(members, min(WIDEST_GAP, 1 - share)))
            found = np.setdiff1d(np.flatnonzero(frequency >= 2), members)
            if not len(found):
                return
            order = np.argsort(-frequency[found] / (verbs[found] + 10), kind="stable")
            members = np.union1d(members, found[order[:GROWTH]])
            yield from found[order[:GROWTH]].tolist()
