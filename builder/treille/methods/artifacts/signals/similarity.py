"""Comparing nouns with a class's members, given as a belief in each noun.

A noun is always left out of its own comparison, so that no belief feeds on itself.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.matrices import Codes, Matrix, binary, cells_at, matrix, ratio
from treille.methods.artifacts.nouns import Nouns, top

LEVELS = 4  # of the tree, from a sense upward, whose other nouns speak for it
RANKED = 300  # a noun further down a ranking gains nothing from it


class Similarity:
    """Each signal has a value for every noun of a `pool`."""

    def __init__(self, nouns: Nouns) -> None:
        self._nouns = nouns
        self._gloss_spread = np.sqrt(nouns.shares.sum(axis=0)) @ nouns.glosses
        self._features = {
            "contexts": nouns.contexts,
            "words": nouns.definitions,
            "affixes": _affixes(nouns.lemmas),
            **nouns.features,
        }
        self._owned = {name: binary(cells) for name, cells in self._features.items()}
        self._spreads = {name: np.bincount(cells.indices) for name, cells in self._features.items()}
        # How far each noun counts in the tree, and so how much lies under each synset.
        self._trusts = {
            "tree": np.ones_like(nouns.reliability),
            "tree_vector": nouns.reliability**2,
        }
        self._sizes = {
            name: nouns.taxonomy.descendants @ (trust @ nouns.shares)
            for name, trust in self._trusts.items()
        }

    def to_centroid(self, pool: Codes, belief: NDArray) -> dict[str, NDArray]:
        """Each noun's similarity to the members, over that of the members to one another."""
        nouns, members = self._nouns, np.flatnonzero(belief > 0)
        attested, reliability = belief * nouns.reliability, nouns.reliability[pool]
        views = {
            "vector": (nouns.vectors, attested),
            "context": (nouns.contexts, attested),
            "definition": (nouns.definitions, belief),
        }
        signals, rows = {}, np.r_[pool, members]
        for name, (view, weight) in views.items():
            cells, own = view[rows], weight[rows]
            summed = cells @ (weight[members] @ view[members]) - own * (cells**2).sum(axis=1)
            alike = summed.clip(0) / (weight.sum() - own + 0.1)
            mutual = ratio(alike[len(pool) :] @ weight[members], weight.sum())
            signals[name] = (alike[: len(pool)] / (mutual + 0.01)).clip(0, 2)
        for name in ("vector", "context"):
            signals[f"{name}_rank"] = _closeness_to_top(signals[name] * np.sqrt(reliability))
        signals["vector"] *= reliability
        return signals

    def to_neighbours(self, pool: Codes, belief: NDArray) -> dict[str, NDArray]:
        """How many of a noun's neighbours are members: in text, in the tree, by its own form."""
        nouns, pairs = self._nouns, self._nouns.coordinations[pool].sqrt()
        return {
            **{name: nouns.of_relative(name, belief)[pool] for name in ("head", "base", "genus")},
            "coordination": np.sqrt(pairs @ belief / (pairs.sum(axis=1) + 2)),
            "nearest_context": _nearest(nouns.contexts, pool, belief),
            **{name: self._precision(name, pool, belief) for name in self._features},
            **self._in_tree("tree", pool, belief),
        }

    def _precision(self, name: str, pool: Codes, belief: NDArray) -> NDArray:
        """How far a noun's features (contexts, defining words) are proper to the members."""
        features = self._features[name]
        members, cells = np.flatnonzero(belief > 0), features[pool].tocoo()
        inside = (belief[members] @ self._owned[name][members])[cells.col] - belief[pool][cells.row]
        share = inside.clip(0) / (self._spreads[name][cells.col] + 2)
        summed = np.bincount(cells.row, cells.data * share**2, len(pool))
        return np.sqrt(summed / (np.bincount(cells.row, cells.data, len(pool)) + 0.5))

    def gloss_precision(self, belief: NDArray) -> NDArray:
        """How far the words of each synset's gloss are proper to the members' synsets."""
        glosses = self._nouns.glosses
        inside = np.sqrt(belief**2 @ self._nouns.shares) @ glosses
        share = (inside - 0.25).clip(0) / (self._gloss_spread + 1)
        return np.sqrt(glosses @ share**2)

    def tree_usage(self, pool: Codes, belief: NDArray) -> dict[str, NDArray]:
        """Whether the other nouns near each sense, in the tree, are used like the members."""
        vectors, reliability = self._nouns.vectors, self._nouns.reliability
        weight, members = belief * reliability, np.flatnonzero(belief > 0)
        alike = vectors @ (weight[members] @ vectors[members])
        alike = ratio(alike * weight.sum(), alike @ weight)
        return self._in_tree("tree_vector", pool, alike.clip(0, 1.1) ** 3)

    def _in_tree(self, name: str, pool: Codes, value: NDArray) -> dict[str, NDArray]:
        """The mean value of the other nouns near each sense, smoothed down the tree."""
        nouns, taxonomy = self._nouns, self._nouns.taxonomy
        trust, size = self._trusts[name], self._sizes[name]
        total = taxonomy.descendants @ ((value * trust) @ nouns.shares)
        under, senses = nouns.shares[pool] @ taxonomy.ancestors, nouns.shares[pool].tocoo()
        path = [senses.col]
        for _ in range(LEVELS - 1):
            path.append(taxonomy.parent[path[-1]])
        owners, mean = pool[senses.row], np.zeros(senses.nnz)
        for nodes in reversed(path):
            own = cells_at(under, senses.row, nodes) * trust[owners]
            mean = (total[nodes] - own * value[owners] + 2 * mean) / (size[nodes] - own + 2)
        sure = np.maximum(senses.data, cells_at(nouns.senses, owners, senses.col))
        best = np.zeros(len(pool))
        np.maximum.at(best, senses.row, sure * mean)
        share = np.bincount(senses.row, senses.data * mean, len(pool))
        return {f"{name}_sense": best, f"{name}_share": share}


def _affixes(lemmas: pd.Index) -> Matrix:
    """Each noun's first and last letters: motocycle, voltmètre."""
    affixes, distinct = pd.factorize((lemmas.str[:4] + "-").append("-" + lemmas.str[-5:]))
    return matrix(np.tile(np.arange(len(lemmas)), 2), affixes, (len(lemmas), len(distinct)))


def _closeness_to_top(values: NDArray) -> NDArray:
    """From 1 for the greatest value down to 0: ranks compare better across classes."""
    ranks = pd.Series(values).rank(method="max", ascending=False).to_numpy()
    return (np.log((RANKED + 5) / (ranks + 5)) / np.log((RANKED + 5) / 6)).clip(0) * (values > 0)


def _nearest(view: Matrix, pool: Codes, belief: NDArray) -> NDArray:
    """Each noun's similarity to the three members that are most like it."""
    members = top(belief, 100)
    alike = (view[pool] @ view[members].T).toarray() * belief[members]
    alike[pool[:, None] == members] = 0
    return np.sqrt(np.sort(alike, axis=1)[:, -3:].sum(axis=1) / 3)
