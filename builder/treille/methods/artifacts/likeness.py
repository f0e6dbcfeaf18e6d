"""Comparing nouns with a class's members, given as a belief in each noun.

A noun is always left out of its own comparison, so that no belief feeds on itself.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from treille.core.matrices import matrix
from treille.methods.artifacts.groups import TINY, maxima, top
from treille.methods.artifacts.space import NounSpace

LEVELS = 4  # of the tree, from a sense upward, whose other nouns speak for it


class Likeness:
    """Each signal has a value for every noun of a `pool`."""

    def __init__(self, space: NounSpace) -> None:
        self.space = space
        self._gloss_spread = np.sqrt(space.shares.sum(axis=0)) @ space.glosses
        self._features = {
            "predicates": space.profiles,
            "words": space.definitions,
            "affixes": _affixes(space.lemmas),
        }
        self._spreads = {name: np.bincount(cells.indices) for name, cells in self._features.items()}

    def to_centre(self, pool: NDArray, belief: NDArray) -> dict[str, NDArray]:
        """Each noun's likeness to the members, over that of the members to one another."""
        space, members = self.space, np.flatnonzero(belief)
        attested = belief * self.space.reliability
        views = {
            "vector": (space.vectors, attested),
            "profile": (space.profiles, attested),
            "definition": (space.definitions, belief),
        }
        signals = {}
        for name, (view, weight) in views.items():
            rows = np.r_[pool, members]
            cells, own = view[rows], weight[rows]
            summed = cells @ (weight[members] @ view[members]) - own * (cells**2).sum(axis=1)
            alike = summed.clip(0) / (weight.sum() - own + 0.1)
            mutual = alike[len(pool) :] @ weight[members] / (weight.sum() + TINY)
            signals[name] = (alike[: len(pool)] / (mutual + 0.01)).clip(0, 2)
            if name != "definition":
                signals[f"{name}_rank"] = _closeness_to_top(
                    signals[name] * self.space.reliability[pool] ** 0.5
                )
        signals["vector"] *= self.space.reliability[pool]
        return signals

    def company(self, pool: NDArray, belief: NDArray) -> dict[str, NDArray]:
        """How many of a noun's companions are members: in text, in the tree, in its own form."""
        space = self.space
        signals = {name: space.of_relative(name, belief)[pool] for name in ("head", "base")}
        for name, pairs in (("coordination", space.coordinations), ("kind", space.kinds)):
            pairs = pairs[pool]
            signals[name] = np.sqrt(pairs @ belief / (pairs.sum(axis=1) + 2))
        for name, view in (("profile", space.profiles), ("definition", space.definitions)):
            signals[f"nearest_{name}"] = _nearest(view, pool, belief)
        signals["neighbours"] = self._neighbours(pool, belief)
        signals |= {name: self._precision(name, pool, belief) for name in self._features}
        signals |= self._kin("kin", pool, belief, np.ones(space.size, np.float32))
        return signals | self.kin_usage(pool, belief**2)

    def _precision(self, name: str, pool: NDArray, belief: NDArray) -> NDArray:
        """How far a noun's features (predicates, defining words) are proper to the members."""
        features = self._features[name]
        members, cells = np.flatnonzero(belief), features[pool].tocoo()
        inside = (belief[members] @ features[members].sign())[cells.col] - belief[pool][cells.row]
        share = inside.clip(0) / (self._spreads[name][cells.col] + 2)
        summed = np.bincount(cells.row, cells.data * share**2, len(pool))
        return np.sqrt(summed / (np.bincount(cells.row, cells.data, len(pool)) + 0.5))

    def gloss_precision(self, belief: NDArray) -> NDArray:
        """How far the words of each synset's gloss are proper to the members' synsets."""
        glosses = self.space.glosses
        inside = np.sqrt(belief**2 @ self.space.shares) @ glosses
        share = (inside - 0.25).clip(0) / (self._gloss_spread + 1)
        return np.sqrt(glosses @ share**2)

    def kin_usage(self, pool: NDArray, belief: NDArray) -> dict[str, NDArray]:
        """Whether the other nouns near each sense are used like the members."""
        weight = belief * self.space.reliability
        alike = self.space.vectors @ (weight @ self.space.vectors)
        alike /= alike @ weight / (weight.sum() + TINY) + TINY
        return self._kin("kin_vector", pool, alike.clip(0, 1.1) ** 3, self.space.reliability**2)

    def _neighbours(self, pool: NDArray, belief: NDArray) -> NDArray:
        """The mean belief in the nouns that are used most like each one."""
        others = np.flatnonzero((belief > 0) & (self.space.reliability > 0.6))
        closeness = np.exp(12 * (self.space.vectors[pool] @ self.space.vectors[others].T - 0.5))
        closeness[pool[:, None] == others] = 0
        return (
            closeness @ belief[others] / (closeness.sum(axis=1) + 5) * self.space.reliability[pool]
        )

    def _kin(self, name: str, pool: NDArray, value: NDArray, trust: NDArray) -> dict[str, NDArray]:
        """The mean value of the other nouns near each sense, smoothed down the tree."""
        space, taxonomy = self.space, self.space.taxonomy
        total = taxonomy.descendants @ ((value * trust) @ space.shares)
        size = taxonomy.descendants @ (trust @ space.shares)
        shares = space.shares[pool]
        under, senses = shares @ taxonomy.ancestors, shares.tocoo()
        under.sort_indices()
        path = [senses.col]
        for _ in range(LEVELS - 1):
            path.append(taxonomy.parent[path[-1]])
        nouns, mean = pool[senses.row], np.zeros(senses.nnz)
        for nodes in reversed(path if senses.nnz else []):
            own = under[senses.row, nodes] * trust[nouns]
            mean = (total[nodes] - own * value[nouns] + 2 * mean) / (size[nodes] - own + 2)
        sure = np.maximum(senses.data, space.senses[nouns, senses.col] if senses.nnz else 0)
        return {
            f"{name}_sense": maxima(senses.row, sure * mean, len(pool)),
            f"{name}_share": np.bincount(senses.row, senses.data * mean, len(pool)),
        }


def _affixes(lemmas: pd.Index) -> csr_array:
    """Each noun's first and last letters: motocycle, voltmètre."""
    codes, distinct = pd.factorize((lemmas.str[:4] + "-").append("-" + lemmas.str[-5:]))
    rows = np.tile(np.arange(len(lemmas)), 2)
    return matrix(rows, codes, (len(lemmas), len(distinct)))


def _closeness_to_top(values: NDArray) -> NDArray:
    """1 for the greatest value, 0 from the 300th: ranks compare better across classes."""
    ranks = pd.Series(values).rank(method="max", ascending=False).to_numpy()
    return (np.log(305 / (ranks + 5)) / np.log(305 / 6)).clip(0) * (values > 0)


def _nearest(view: csr_array, pool: NDArray, belief: NDArray) -> NDArray:
    """Each noun's likeness to the few members that are most like it."""
    members = top(belief, 100)
    alike = (view[pool] @ view[members].T).toarray() * belief[members]
    alike[pool[:, None] == members] = 0
    return np.sqrt(np.sort(alike, axis=1)[:, -3:].sum(axis=1) / 3)
