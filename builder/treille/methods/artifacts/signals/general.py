"""Signals of the class of all artifacts: whether a noun names one in a main sense.

Distant supervision: the nouns that the lexicons call artifacts train predictors on contexts and on
definitions, which then speak for each other noun.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.matrices import Matrix, ratio
from treille.methods.artifacts.nouns import Nouns, best_of, top
from treille.methods.artifacts.paper import Intersection, given_predicates

# WordNet files documents under communication, and drugs under artifact, so the
# model learns a weight for each of its largest subtrees.
SUBTREES = 200


def general_signals(nouns: Nouns) -> pd.DataFrame:
    """A row for each noun."""
    artifact, reliability = nouns.taxonomy.artifact.astype(np.float32), nouns.reliability
    share, known = nouns.shares @ artifact, nouns.shares.sum(axis=1)
    label = share / (known + 0.01)
    centred = label - ratio(label @ known, known.sum())
    by_vector = _regress(nouns.vectors, label, known * reliability**2) * reliability
    intersection = Intersection(nouns).frequency(given_predicates(nouns))
    subtrees = nouns.taxonomy.ancestors[:, top(nouns.taxonomy.size, SUBTREES)]
    # Halved, so that the regression holds these many weights closer to zero.
    parts = (nouns.shares @ subtrees / 2).toarray(), nouns.vectors * (reliability[:, None] / 2)
    details = pd.DataFrame(np.hstack(parts), copy=False).add_prefix("detail ")
    signals = {
        "share": share,
        "root_share": np.sqrt(share),
        "other_share": known - share,
        "sense": best_of(nouns.senses, artifact),
        "translation": nouns.translations @ artifact,
        "languages": best_of(nouns.languages.log1p(), artifact),
        "definition": _vote(nouns.definitions, label, known),
        **{kind: _vote(features, label, known) for kind, features in nouns.features.items()},
        **{relative: nouns.of_relative(relative, centred) for relative in ("genus", "base")},
        "vector": by_vector,
        "contexts": 3 * _vote(nouns.contexts, label, known * reliability) * reliability,
        "paper": np.log1p(intersection),
        "head": nouns.of_relative("head", label) * (1 - known),
        "head_usage": nouns.of_relative("head", by_vector) * (1 - known),
        "frequency": np.log1p(nouns.counts) / 5,
        "unlisted": ~nouns.listed,
    }
    return pd.concat([pd.DataFrame(signals, dtype=np.float32), details], axis=1)


def _regress(vectors: NDArray, value: NDArray, trust: NDArray) -> NDArray:
    """What ridge regression on the other nouns predicts for each one, less the mean."""
    value = value - value @ trust / (trust.sum() + 1)
    weighted = vectors * trust[:, None].astype(np.float32)
    inverse = np.linalg.inv(weighted.T @ vectors + np.eye(vectors.shape[1], dtype=np.float32))
    leverage = (vectors @ inverse * weighted).sum(axis=1)
    return (vectors @ (inverse @ (value @ weighted)) - leverage * value) / (1 - leverage)


def _vote(features: Matrix, value: NDArray, trust: NDArray) -> NDArray:
    """For each noun, the mean value of the other nouns that share its features, less the mean."""
    value = value - value @ trust / (trust.sum() + 1)
    cells = features.tocoo()
    own, own_value = trust[cells.row], value[cells.row]
    total, size = (np.bincount(cells.col, part)[cells.col] for part in (own * own_value, own))
    votes = (total - own * own_value) / (size - own + 3)
    summed = np.bincount(cells.row, cells.data * votes, len(value))
    return summed / (features.sum(axis=1) + 0.1)
