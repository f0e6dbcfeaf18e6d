"""The candidates of a class and their signals, in two passes.

The first compares nouns with the seeds. The second compares them with the members that the first
found, each candidate being left out of its own comparison.

The first has fixed weights, over roots, glosses and contexts; the roots are found over ten
resamplings of the seeds. The second adds coordination, compound heads, affixes and French genus.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from treille.core.matrices import Codes
from treille.methods.artifacts.model import CLASS_MODEL
from treille.methods.artifacts.nouns import Nouns, top
from treille.methods.artifacts.paper import Intersection
from treille.methods.artifacts.signals.similarity import Similarity
from treille.methods.artifacts.signals.synsets import sense_signals, synset_weights

SHORTLIST = 400
LEAST_BELIEF = 0.03  # of the first pass, in a rare noun that stays a candidate
ATTESTED = 5  # occurrences


@dataclass(frozen=True)
class Candidates:
    """The nouns worth scoring for a class, seeds aside."""

    suitability: NDArray  # of each synset to the class, from 0 to 1
    signals: pd.DataFrame  # indexed by noun


class SeedExpansion:
    def __init__(self, nouns: Nouns, artifact: NDArray) -> None:
        """`artifact` is each noun's score in the general class."""
        self.nouns, self._artifact = nouns, artifact
        self._similarity, self._paper = Similarity(nouns), Intersection(nouns)
        self._traits = {
            "frequency": np.log1p(nouns.counts) / 5,
            "unlisted": ~nouns.listed,
            "no_synset": nouns.shares.sum(axis=1) == 0,
            "hyphenated": np.asarray(nouns.lemmas.str.contains("-")),
            "compound": nouns.table["head"].to_numpy() >= 0,
        }

    def candidates(self, seeds: Codes) -> Candidates:
        nouns = self.nouns
        weights = synset_weights(nouns, seeds)
        suitability = (weights["narrow"] + weights["wide"] + weights["resnik"].clip(0, 1) ** 2) / 3
        # Seeds that are not artifacts at all (fruits, trees) turn the gate round.
        gate = self._artifact if self._artifact[seeds].mean() > 0.2 else 1 - self._artifact
        belief = np.zeros(nouns.size, np.float32)
        belief[seeds] = 1
        pool = self._pool(belief, suitability, gate)
        first = {
            **sense_signals(nouns, pool, weights),
            **self._similarity.to_centroid(pool, belief),
            **self._similarity.tree_usage(pool, belief),
            **{name: values[pool] for name, values in self._traits.items()},
            "artifact": gate[pool],
            "paper": np.log1p(self._paper.frequency(self._paper.learn(seeds))[pool]),
        }
        logit = CLASS_MODEL.bias + sum(w * first[name] for name, w in CLASS_MODEL.weights.items())
        belief[pool] = expit(logit)
        second = self._second_pass(pool, belief, suitability)
        whole = {"first": logit, "breadth": np.log(belief.sum())}
        signals = first | {f"members_{name}": values for name, values in second.items()} | whole
        promise = belief[pool] + second["head"] / 10
        attested = top(promise * (nouns.counts[pool] >= ATTESTED), SHORTLIST)
        kept = np.union1d(attested, np.flatnonzero(promise > LEAST_BELIEF))
        return Candidates(suitability, pd.DataFrame(signals, pool, dtype="f4").iloc[kept])

    def _pool(self, seeded: NDArray, suitability: NDArray, gate: NDArray) -> Codes:
        """The nouns used or defined like the seeds, those with a suitable sense, and compounds."""
        nouns, seeds = self.nouns, np.flatnonzero(seeded)
        near = nouns.vectors @ nouns.vectors[seeds].mean(axis=0) * nouns.reliability
        near += nouns.contexts @ nouns.contexts[seeds].mean(axis=0) + 0.2 * gate
        share = nouns.shares @ suitability
        lexical = share + nouns.senses @ suitability
        lexical += nouns.definitions @ nouns.definitions[seeds].sum(axis=0) / np.sqrt(len(seeds))
        compounds = np.flatnonzero(nouns.of_relative("head", seeded + (share > 0.4)))
        found = np.r_[top(near, SHORTLIST), top(lexical, 3 * SHORTLIST), compounds]
        return np.setdiff1d(found, seeds)

    def _second_pass(
        self, pool: Codes, belief: NDArray, suitability: NDArray
    ) -> dict[str, NDArray]:
        nouns, similarity = self.nouns, self._similarity
        # A compound that no lexicon explains has only its head, which had better be unambiguous.
        inherited = nouns.of_relative("head", belief * (nouns.shares @ suitability))[pool]
        return {
            **similarity.to_neighbours(pool, belief),
            **sense_signals(nouns, pool, {"gloss": similarity.gloss_precision(belief)}),
            "sole_head": np.sqrt(inherited) * self._traits["no_synset"][pool],
        }
