"""Hu and Buvet's two methods, with dependency slots in place of local grammars."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.tabular import read_table
from treille.methods.artifacts.space import NounSpace

PREDICATES = Path(__file__).parent / "data" / "predicates.tsv"
SUPERVISED_THRESHOLD = 6  # predicates that a noun must be found with
BOOTSTRAP_THRESHOLD = 3
ITERATIONS = 3
LEAST_PREPOSITION_SHARE = 0.12
FEWEST_SEEDS = 2
WIDEST_GAP = 0.978
LEAST_LIFT = 8  # ours, like the next, against drift
GROWTH = 15  # nouns added in a round


def given_predicates(space: NounSpace) -> NDArray[np.int64]:
    """The numbers of the supervised method's predicates, as far as the corpus has them."""
    given = [
        (row.cells["verb"], "v", slot.strip())
        for row in read_table(PREDICATES, ["verb", "slots"], ["class", "pattern"])
        for slot in row.cells["slots"].split("|")
    ]
    wanted = pd.DataFrame(given, columns=["word", "pos", "slot"]).drop_duplicates()
    return space.predicates.query("governs").reset_index().merge(wanted)["index"].to_numpy()


class Intersection:
    """Both methods end by counting the distinct verbs that take each noun (section 4.3.3)."""

    def __init__(self, space: NounSpace) -> None:
        self._space = space
        predicates = space.predicates
        self._verb = predicates.groupby(["word", "pronominal"], sort=False).ngroup().to_numpy()
        verbal = predicates["governs"] & (predicates["pos"] == "v")
        self._complement = (verbal & (predicates["slot"] != "subj")).to_numpy()
        self._direct = (predicates["slot"] == "obj").to_numpy()
        self._total = predicates["total"].to_numpy()

    def frequency(self, predicates: NDArray) -> NDArray[np.int64]:
        """The intersecting frequency of each noun."""
        pairs, size = self._space.arguments[predicates].tocoo(), self._space.size
        distinct = pd.unique(self._verb[predicates][pairs.row].astype(np.int64) * size + pairs.col)
        return np.bincount(distinct % max(size, 1), minlength=size)

    def learn(self, members: NDArray, lift: float = LEAST_LIFT) -> NDArray[np.int64]:
        """The predicates appropriate to some nouns, with their slots (sections 4.4.2 to 4.4.4).

        The paper's fixed gap lets in any predicate once the members are 2.2% of the text, so the
        members must also take `lift` times their usual share of it.
        """
        uses = self._space.counts[members]
        count = uses.sum(axis=0) * self._complement
        sharing = np.bincount(uses.indices, minlength=len(count))
        shared = np.flatnonzero(self._complement & (sharing >= FEWEST_SEEDS))
        of_verb = np.bincount(self._verb, count)[self._verb[shared]]
        patterned = self._direct[shared] | (count[shared] / of_verb > LEAST_PREPOSITION_SHARE)
        share = count[shared] / self._total[shared]
        usual = count.sum() / max(self._total @ self._complement, 1)
        return shared[patterned & (1 - share <= WIDEST_GAP) & (share >= min(lift * usual, 0.5))]

    def bootstrap(self, seeds: NDArray, threshold: int, guarded: bool = True) -> Iterator[NDArray]:
        """The class after each iteration of the semi-supervised method, seeds included.

        Unguarded, as published, it soon takes in every common noun of a large and mixed corpus.
        Guarded, each round adds only the few nouns that are most given to the class's predicates.
        """
        members, verbs = seeds, self.frequency(np.flatnonzero(self._complement))
        while True:
            frequency = self.frequency(self.learn(members, LEAST_LIFT * guarded))
            found = np.setdiff1d(np.flatnonzero(frequency >= threshold), members)
            if guarded:
                devotion = frequency[found] / (verbs[found] + 10)
                found = found[np.argsort(-devotion, kind="stable")[:GROWTH]]
            members = np.union1d(members, found)
            yield members
