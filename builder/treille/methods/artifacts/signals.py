"""How much each noun is like a class. No signal knows which class it is.

A first pass compares every noun with the seeds. A second one compares the best candidates with
the members that the first pass found, each candidate being left out of its own comparison.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from treille.methods.artifacts.fits import sense_signals, synset_fits
from treille.methods.artifacts.groups import top
from treille.methods.artifacts.likeness import Likeness
from treille.methods.artifacts.paper import Intersection
from treille.methods.artifacts.space import NounSpace

SHORTLIST = 400
# Rounded from a regression on the labelled classes. Also the model when labels are too few.
FIRST_BIAS = -6.0
FIRST_WEIGHTS = {
    "narrow_sense": 1.0,
    "wide_sense": 0.8,
    "wide_share": 0.6,
    "wide_genus": 0.8,
    "seed_sense": 1.0,
    "resnik_share": 0.3,
    "gloss_sense": 1.6,
    "gloss_share": 0.7,
    "gloss_genus": 0.6,
    "profile_rank": 3.0,
    "vector_rank": 1.0,
    "kin_vector_sense": 2.0,
    "kin_vector_share": 1.2,
    "support": -1.0,
}


@dataclass(frozen=True)
class Candidates:
    """The nouns worth scoring for a class, seeds aside."""

    roots: NDArray  # the class's synsets
    fit: NDArray  # for each synset, how well it suits the class, from 0 to 1
    signals: pd.DataFrame  # indexed by noun


class Comparer:
    def __init__(self, space: NounSpace, artifact: NDArray) -> None:
        """`artifact` is each noun's score in the general class."""
        self._space, self._artifact = space, artifact
        self._likeness, self._paper = Likeness(space), Intersection(space)
        self._traits = {
            "support": np.log1p(space.support) / 5,
            "unlisted": ~space.listed,
            "meaningless": space.shares.sum(axis=1) == 0,
            "hyphenated": np.asarray(space.lemmas.str.contains("-")),
            "compound": space.nouns["head"].to_numpy() >= 0,
        }

    def candidates(self, seeds: NDArray) -> Candidates:
        space = self._space
        roots, fits = synset_fits(space, seeds)
        fit = (fits["narrow"] + fits["wide"] + fits["resnik"].clip(0, 1) ** 2) / 3
        # Seeds that are not artifacts at all (fruits, trees) turn the gate round.
        gate = self._artifact if self._artifact[seeds].mean() > 0.2 else 1 - self._artifact
        belief = np.zeros(space.size, np.float32)
        belief[seeds] = 1
        pool = self._pool(belief, fit, gate)
        first = {
            **sense_signals(space, pool, fits),
            **self._likeness.to_centre(pool, belief),
            **self._likeness.kin_usage(pool, belief),
            **{name: values[pool] for name, values in self._traits.items()},
            "artifact": gate[pool],
            "paper": np.log1p(self._paper.frequency(self._paper.learn(seeds))[pool]),
        }
        logit = FIRST_BIAS + sum(weight * first[name] for name, weight in FIRST_WEIGHTS.items())
        belief[pool] = expit(logit)
        second = {f"members_{k}": v for k, v in self._second_pass(pool, belief, fit).items()}
        whole = {"first": logit, "breadth": np.log(belief.sum())}
        signals = pd.DataFrame(first | second | whole, index=pool, dtype=np.float32)
        promise = belief[pool] + second["members_head"] / 10
        attested = top(promise * (space.support[pool] >= 5), SHORTLIST)
        kept = np.union1d(attested, np.flatnonzero(promise > 0.03))
        return Candidates(roots, fit, signals.iloc[kept])

    def _pool(self, seeded: NDArray, fit: NDArray, gate: NDArray) -> NDArray:
        """The nouns that are used like the seeds, have a fitting sense, or are built on those."""
        space, seeds = self._space, np.flatnonzero(seeded)
        near = space.vectors @ space.vectors[seeds].mean(axis=0) * space.reliability
        near += space.profiles @ space.profiles[seeds].mean(axis=0) + 0.2 * gate
        share = space.shares @ fit
        lexical = share + space.senses @ fit + space.genera @ fit
        compounds = np.flatnonzero(space.of_relative("head", seeded + (share > 0.4)))
        return np.setdiff1d(
            np.r_[top(near, SHORTLIST), top(lexical, 3 * SHORTLIST), compounds], seeds
        )

    def _second_pass(self, pool: NDArray, belief: NDArray, fit: NDArray) -> dict[str, NDArray]:
        space, likeness = self._space, self._likeness
        # A compound that no lexicon explains has only its head, which had better be unambiguous.
        inherited = space.of_relative("head", belief * (space.shares @ fit))[pool]
        return {
            **likeness.to_centre(pool, belief * (belief > 0.2)),
            **likeness.company(pool, belief),
            **sense_signals(space, pool, {"gloss": likeness.gloss_precision(belief)}),
            "sole_head": np.sqrt(inherited) * self._traits["meaningless"][pool],
        }
