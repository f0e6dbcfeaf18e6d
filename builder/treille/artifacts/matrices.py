"""Sparse matrices, which cross stages as tables of numbered rows and columns."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

TINY = 1e-9


def positions(index: pd.Index, keys: pd.Series) -> NDArray[np.int32]:
    """Where each key is in the index, or -1. Each distinct key is looked up once."""
    codes, distinct = pd.factorize(keys)
    return np.append(index.get_indexer(distinct), -1).astype(np.int32)[codes]


def matrix(
    rows: ArrayLike, columns: ArrayLike, values: ArrayLike, shape: tuple[int, int]
) -> csr_array:
    """The matrix with these cells. Repeated ones add up."""
    places = (np.asarray(rows, np.int32), np.asarray(columns, np.int32))
    return csr_array((np.asarray(values, np.float32), places), shape=shape)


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
