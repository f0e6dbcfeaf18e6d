"""How much each noun is like a class. No signal knows which class it is.

A first pass compares every noun with the seeds. A second one compares the best candidates with
the members that the first pass found, each candidate being left out of its own comparison.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from treille.artifacts.matrices import TINY, maxima
from treille.artifacts.paper import Intersection
from treille.artifacts.space import NounSpace

SHORTLIST = 500
ROOT_COSTS = {"narrow": 4.5, "wide": 8.0}
LEVELS = 4  # of the tree, from a sense upward, whose other nouns speak for it
FIRST_BIAS = -7.0
FIRST_WEIGHTS = {
    "narrow_share": 1.0,
    "wide_sense": 1.5,
    "wide_share": 1.0,
    "resnik_sense": 1.0,
    "resnik_share": 1.0,
    "gloss_sense": 1.0,
    "definition": 0.5,
    "vector": 2.0,
    "profile": 1.0,
    "artifact": 1.5,
}


@dataclass(frozen=True)
class Candidates:
    """The nouns worth scoring for a class, seeds aside."""

    seeds: NDArray
    roots: NDArray  # the class's synsets
    fit: NDArray  # for each synset, how well it suits the class, from 0 to 1
    signals: pd.DataFrame  # indexed by noun


class Comparer:
    def __init__(self, space: NounSpace, artifact: NDArray) -> None:
        """`artifact` is each noun's score in the general class."""
        self.space, self._artifact = space, artifact
        self._paper = Intersection(space)
        self._reliability = (space.support / (space.support + 10)).astype(np.float32)
        self._traits = {
            "support": np.log1p(space.support) / 5,
            "unlisted": ~space.listed,
            "meaningless": space.shares.sum(axis=1) == 0,
            "compound": space.nouns["head"].to_numpy() >= 0,
        }

    def candidates(self, seeds: NDArray) -> Candidates:
        space = self.space
        senses = self._seed_senses(seeds)
        roots, fits = self._synset_fits(seeds, senses)
        fit = (fits["narrow"] + fits["wide"] + fits["resnik"].clip(0, 1) ** 2) / 3
        # Seeds that are not artifacts at all (fruits, trees) turn the gate round.
        gate = self._artifact if self._artifact[seeds].mean() > 0.2 else 1 - self._artifact
        belief = np.zeros(space.size, np.float32)
        belief[seeds] = 1
        near = space.vectors @ space.vectors[seeds].mean(axis=0) * self._reliability
        near += space.profiles @ space.profiles[seeds].mean(axis=0) + 0.2 * gate
        lexical = space.shares @ fit + space.senses @ fit + space.genera @ fit
        pool = np.union1d(_top(near, SHORTLIST), _top(lexical, 2 * SHORTLIST))
        pool = np.union1d(pool, np.flatnonzero(space.of_relative("head", belief)))
        pool = np.setdiff1d(pool, seeds)
        first = {
            **self._lexical(pool, fits),
            **self._likeness(pool, belief),
            "artifact": gate[pool],
        }
        logit = FIRST_BIAS + sum(weight * first[name] for name, weight in FIRST_WEIGHTS.items())
        belief[pool] = expit(logit)
        second = self._likeness(pool, belief * (belief > 0.2)) | self._company(pool, belief, fit)
        signals = pd.DataFrame(
            {
                **first,
                **{f"members_{name}": values for name, values in second.items()},
                **{name: values[pool] for name, values in self._traits.items()},
                "paper": np.log1p(self._paper.frequency(self._paper.learn(seeds))[pool]),
                "first": logit,
            },
            index=pool,
            dtype=np.float32,
        )
        promise = belief[pool] + second["head"] / 10
        kept = _top(promise, max(SHORTLIST, int((promise > 0.1).sum())))
        return Candidates(seeds, roots, fit, signals.iloc[np.sort(kept)])

    def _seed_senses(self, seeds: NDArray) -> csr_array:
        """The senses that the seeds are meant in: likely, artifacts, and near the other seeds'."""
        space, taxonomy = self.space, self.space.taxonomy
        senses = space.senses[seeds] * 0.7 + space.shares[seeds].sqrt() * 0.5
        senses.data *= np.where(taxonomy.artifact[senses.indices], 1, 0.5)
        nodes, cover = taxonomy.cover(senses)
        for seed in range(len(seeds)):
            own = slice(*senses.indptr[seed : seed + 2])
            paths = taxonomy.ancestors[senses.indices[own]][:, nodes].toarray()
            others = np.delete(cover, seed, axis=0).sum(axis=0) / max(len(seeds) - 1, 1)
            agreement = (paths * others * taxonomy.information[nodes]).max(axis=1, initial=0)
            weight = senses.data[own] * (agreement + 0.5)
            senses.data[own] = weight / (weight.max(initial=0) + TINY)
        return senses

    def _synset_fits(self, seeds: NDArray, senses: csr_array) -> tuple[NDArray, dict[str, NDArray]]:
        """The class's roots, and several measures of how well each synset suits it."""
        space, taxonomy = self.space, self.space.taxonomy
        nodes, cover = taxonomy.cover(senses)
        roots = {name: taxonomy.roots(nodes, cover, cost) for name, cost in ROOT_COSTS.items()}
        fits = {name: taxonomy.below(found).clip(0, 1) for name, found in roots.items()}
        meant = senses.power(4)
        fits["seed"] = taxonomy.below(meant.indices, meant.data).clip(0, 1)
        fits["resnik"] = taxonomy.resemblance(nodes, cover).clip(0, 1.3)
        words = (meant @ space.glosses + space.definitions[seeds] * 0.5).sqrt()
        # Words count as far as seeds share them.
        shared = words.sum(axis=0) - 0.8 * maxima(words.indices, words.data, words.shape[1])
        alike = space.glosses @ shared
        fits["gloss"] = (alike / (alike[_top(alike, 30)].mean() + TINY)).clip(0, 1.3)
        return np.union1d(*roots.values()), fits

    def _lexical(self, pool: NDArray, fits: dict[str, NDArray]) -> dict[str, NDArray]:
        """How well the best sense of each noun fits, and how well its senses do on the whole."""
        space = self.space
        senses, shares = space.senses[pool].tocoo(), space.shares[pool]
        translations, genera = space.translations[pool], space.genera[pool]
        signals = {}
        for name, fit in fits.items():
            signals[f"{name}_sense"] = maxima(senses.row, senses.data * fit[senses.col], len(pool))
            signals[f"{name}_share"] = np.sqrt(shares @ fit**2)
            signals[f"{name}_translation"] = np.sqrt(translations @ fit**2)
            signals[f"{name}_genus"] = np.sqrt(genera @ fit**2)
        return signals

    def _likeness(self, pool: NDArray, belief: NDArray) -> dict[str, NDArray]:
        """Each noun's likeness to the members, over that of the members to one another."""
        space, members = self.space, np.flatnonzero(belief)
        attested = belief * self._reliability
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
        signals["vector"] *= self._reliability[pool]
        return signals

    def _company(self, pool: NDArray, belief: NDArray, fit: NDArray) -> dict[str, NDArray]:
        """How many of a noun's companions are members: in text, in the tree, in its own form."""
        space = self.space
        signals = {name: space.of_relative(name, belief)[pool] for name in ("head", "base")}
        for name, pairs in (("coordination", space.coordinations), ("kind", space.kinds)):
            pairs = pairs[pool]
            signals[name] = np.sqrt(pairs @ belief / (pairs.sum(axis=1) + 2))
        signals["neighbours"] = self._neighbours(pool, belief)
        signals |= self._kin("kin", pool, belief, np.ones(space.size, np.float32))
        centre = (belief**2 * self._reliability) @ space.vectors
        alike = space.vectors @ centre
        alike /= (
            alike @ (belief**2 * self._reliability) / (belief**2 @ self._reliability + TINY) + TINY
        )
        return signals | self._kin("kin_vector", pool, alike.clip(0, 1.3), self._reliability**2)

    def _neighbours(self, pool: NDArray, belief: NDArray) -> NDArray:
        """The mean belief in the nouns that are used most like each one."""
        others = np.flatnonzero((belief > 0) & (self._reliability > 0.6))
        closeness = np.exp(12 * (self.space.vectors[pool] @ self.space.vectors[others].T - 0.5))
        closeness[pool[:, None] == others] = 0
        return closeness @ belief[others] / (closeness.sum(axis=1) + 5) * self._reliability[pool]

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


def _top(values: NDArray, number: int) -> NDArray:
    """The places of the greatest values, in no order."""
    if len(values) <= number:
        return np.arange(len(values))
    return np.flatnonzero(values > np.partition(values, -number - 1)[-number - 1])
