"""Precision, recall and F, as percentages."""

from collections.abc import Hashable, Set
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 1000


def f_measure(right: ArrayLike, found: ArrayLike, gold: ArrayLike, beta: float = 1) -> NDArray:
    """F from the numbers of right, found and gold items; 0 where there are none."""
    total = beta**2 * np.asarray(gold) + np.asarray(found)
    return 100 * (1 + beta**2) * np.asarray(right) / np.where(total, total, 1)


def scores(right: float, found: float, gold: float, beta: float = 1) -> dict[str, float]:
    return {
        "precision": 100 * right / found if found else 0.0,
        "recall": 100 * right / gold if gold else 0.0,
        "f": float(f_measure(right, found, gold, beta)),
    }


def compare(found: Set[Hashable], gold: Set[Hashable], beta: float = 1) -> dict[str, float]:
    return scores(len(found & gold), len(found), len(gold), beta)


def interval(
    right: ArrayLike, found: ArrayLike, gold: ArrayLike, beta: float = 1
) -> dict[str, float]:
    """A 95% bootstrap interval for F. Each argument has one count for each verb or word."""
    counts = np.column_stack([right, found, gold]).astype(float)
    if not len(counts):
        return {"f_low": 0.0, "f_high": 0.0}
    right, found, gold = (_resamples(len(counts)) @ counts).T
    low, high = np.percentile(f_measure(right, found, gold, beta), [2.5, 97.5])
    return {"f_low": float(low), "f_high": float(high)}


@lru_cache(maxsize=1)
def _resamples(items: int) -> NDArray:
    """How often each resample draws each item. All the systems of one table share them."""
    chances = np.full(items, 1 / items)
    return np.random.default_rng(0).multinomial(items, chances, RESAMPLES).astype(float)
