"""From seeds to WordNet: which synsets suit their class, and which nouns have those synsets."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from treille.methods.artifacts.groups import TINY, maxima, top
from treille.methods.artifacts.space import NounSpace

ROOT_COSTS = {"narrow": 4.5, "wide": 8.0}  # nats


def seed_senses(space: NounSpace, seeds: NDArray) -> csr_array:
    """The senses that the seeds are meant in: likely, artifacts, and near the other seeds'."""
    taxonomy = space.taxonomy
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


def synset_fits(space: NounSpace, seeds: NDArray) -> tuple[NDArray, dict[str, NDArray]]:
    """The class's roots, and several measures of how well each synset suits it."""
    taxonomy = space.taxonomy
    senses = seed_senses(space, seeds)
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
    fits["gloss"] = (alike / (alike[top(alike, 30)].mean() + TINY)).clip(0, 1.3)
    return np.union1d(*roots.values()), fits


def sense_signals(space: NounSpace, pool: NDArray, fits: dict[str, NDArray]) -> dict[str, NDArray]:
    """How well the best sense of each noun fits, and how well its senses do on the whole."""
    senses, shares = space.senses[pool].tocoo(), space.shares[pool]
    translations, genera = space.translations[pool], space.genera[pool]
    signals = {}
    for name, fit in fits.items():
        signals[f"{name}_sense"] = maxima(senses.row, senses.data * fit[senses.col], len(pool))
        signals[f"{name}_share"] = np.sqrt(shares @ fit**2)
        signals[f"{name}_translation"] = np.sqrt(translations @ fit**2)
        signals[f"{name}_genus"] = np.sqrt(genera @ fit**2)
    return signals
