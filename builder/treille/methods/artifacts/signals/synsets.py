"""From seeds to WordNet: which synsets suit their class, and which nouns have those synsets."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from treille.core.matrices import Codes, Matrix, greatest, ratio
from treille.methods.artifacts.nouns import Nouns, best_of, top

ROOT_COSTS = {"narrow": 4.5, "wide": 8.0}  # nats
RESAMPLINGS = 10
STEADINESS = 3  # the shape of the seeds' random weights; 1 would be the Bayesian bootstrap
TYPICAL = 30  # the synsets whose glosses are most like the seeds', which set the scale


def seed_senses(nouns: Nouns, seeds: Codes) -> Matrix:
    """The senses that the seeds are meant in: likely, artifacts, and near the other seeds'."""
    taxonomy = nouns.taxonomy
    senses = nouns.senses[seeds] * 0.7 + nouns.shares[seeds].sqrt() * 0.5
    senses.data *= np.where(taxonomy.artifact[senses.indices], 1, 0.5)
    nodes, cover = taxonomy.cover(senses)
    for seed in range(len(seeds)):
        own = slice(*senses.indptr[seed : seed + 2])
        paths = taxonomy.ancestors[senses.indices[own]][:, nodes].toarray()
        others = np.delete(cover, seed, axis=0).sum(axis=0) / max(len(seeds) - 1, 1)
        agreement = (paths * others * taxonomy.information[nodes]).max(axis=1, initial=0)
        weight = senses.data[own] * (agreement + 0.5)
        senses.data[own] = ratio(weight, weight.max(initial=0))
    return senses


def synset_weights(nouns: Nouns, seeds: Codes) -> dict[str, NDArray]:
    """Several measures of how well each synset suits the class."""
    taxonomy = nouns.taxonomy
    senses = seed_senses(nouns, seeds)
    nodes, cover = taxonomy.cover(senses)
    # One seed can tip the choice of a root, so it is bagged: made again with the seeds reweighted.
    draws = np.random.default_rng(0).gamma(STEADINESS, 1 / STEADINESS, (RESAMPLINGS, len(seeds), 1))
    weights: dict[str, NDArray] = {}
    for name, cost in ROOT_COSTS.items():
        roots = (taxonomy.roots(nodes, cover * draw, cost) for draw in draws)
        found = Counter(tuple(sorted(own)) for own in roots)  # most draws agree
        below = (
            times * taxonomy.below(np.array(own, int)).clip(0, 1) for own, times in found.items()
        )
        weights[name] = np.sum([*below], axis=0) / RESAMPLINGS
    meant = senses.power(4)
    weights["seed"] = taxonomy.below(meant.indices, meant.data).clip(0, 1)
    weights["resnik"] = taxonomy.resemblance(nodes, cover).clip(0, 1.3)
    words = (meant @ nouns.glosses + nouns.definitions[seeds] * 0.5).sqrt()
    # Words count as far as seeds share them.
    alike = nouns.glosses @ (words.sum(axis=0) - 0.8 * greatest(words.T))
    weights["gloss"] = ratio(alike, alike[top(alike, TYPICAL)].sum() / TYPICAL).clip(0, 1.3)
    return weights


def sense_signals(nouns: Nouns, pool: Codes, weights: dict[str, NDArray]) -> dict[str, NDArray]:
    """How well the best sense of each noun suits the class, and its senses on the whole."""
    senses, shares = nouns.senses[pool], nouns.shares[pool]
    languages = nouns.languages[pool].log1p()
    signals = {}
    for name, weight in weights.items():
        squared = weight**2
        signals[f"{name}_sense"] = best_of(senses, weight)
        signals[f"{name}_languages"] = best_of(languages, squared)
        signals[f"{name}_share"] = np.sqrt(shares @ squared)
    return signals
