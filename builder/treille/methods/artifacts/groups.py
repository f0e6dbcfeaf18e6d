"""Weights in groups (a noun's senses, a row's cells), as flat arrays."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

TINY = 1e-9


def shares(groups: ArrayLike, weights: ArrayLike, reserve: float = TINY) -> NDArray[np.float64]:
    """Each weight over its group's total, to which a reserve for the unseen is added."""
    members, values = np.asarray(groups, int), np.asarray(weights, float)
    return values / (np.bincount(members, values)[members] + reserve)


def unit_weights(rows: ArrayLike, weights: ArrayLike) -> NDArray[np.float32]:
    """The weights of a matrix's cells, scaled so that each row has length 1."""
    return np.sqrt(shares(rows, np.square(np.asarray(weights, float)))).astype(np.float32)


def top(values: NDArray, number: int) -> NDArray:
    """The places of the greatest values, without those that tie at the cut."""
    if len(values) <= number:
        return np.arange(len(values))
    return np.flatnonzero(values > np.partition(values, -number - 1)[-number - 1])


def maxima(groups: NDArray, values: NDArray, size: int) -> NDArray[np.float32]:
    """The greatest value of each group, or 0."""
    best = np.zeros(size, np.float32)
    np.maximum.at(best, groups, values.astype(np.float32))
    return best
