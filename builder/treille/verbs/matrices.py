"""The few sparse-matrix idioms that the signals are written in."""

from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Dense: TypeAlias = NDArray[np.float32]
Sparse: TypeAlias = sparse.csr_array


def names_of(*columns: pd.Series) -> pd.Index:
    """The distinct names in some columns, sorted: the rows or the columns of a matrix."""
    return pd.Index(pd.concat(columns).dropna().unique(), dtype="str").sort_values()


def incidence(
    rows: pd.Index,
    row: pd.Series,
    columns: pd.Index | None,
    column: pd.Series,
    weight: ArrayLike = 1.0,
) -> Sparse:
    """The summed weight of each ⟨row, column⟩ pair. Pairs with an unknown name are left out."""
    columns = names_of(column) if columns is None else columns
    i, j = rows.get_indexer(row), columns.get_indexer(column)
    known = (i >= 0) & (j >= 0)
    weights = np.broadcast_to(np.asarray(weight, np.float32), i.shape)[known]
    return sparse.csr_array((weights, (i[known], j[known])), shape=(len(rows), len(columns)))


def binary(matrix: Sparse) -> Sparse:
    return (matrix > 0).astype(np.float32)


def scaled(matrix: Sparse, rows: ArrayLike = 1.0, columns: ArrayLike = 1.0) -> Sparse:
    """A matrix with each row, and each column, multiplied by its own factor."""
    result = sparse.csr_array(matrix, dtype=np.float32, copy=True)
    result.data *= np.repeat(np.broadcast_to(rows, result.shape[:1]), np.diff(result.indptr))
    result.data *= np.broadcast_to(columns, result.shape[1:])[result.indices]
    return result


def ratio(part: ArrayLike, whole: ArrayLike) -> Dense:
    """`part / whole`, and 0 where there is no whole."""
    return (part / np.where(np.asarray(whole) > 0, whole, np.inf)).astype(np.float32, copy=False)


def shares(matrix: Sparse, least: float = 0) -> Sparse:
    """Rows that sum to 1, or in proportion to less when their sum is under `least`."""
    return scaled(matrix, ratio(1, np.maximum(matrix.sum(axis=1), least)))


def unit(matrix: Sparse) -> Sparse:
    """Rows of length 1, whose products are cosines."""
    return scaled(matrix, ratio(1, np.sqrt((matrix * matrix).sum(axis=1))))


def profiles(matrix: Sparse) -> Sparse:
    """Unit rows in which a column weighs more as fewer rows have it."""
    return unit(scaled(matrix, columns=np.log1p(ratio(matrix.shape[0], (matrix > 0).sum(axis=0)))))


def best_of(values: Dense, owner: NDArray[np.intp], owners: int) -> Dense:
    """For each owner, the greatest values among its rows, or 0. `owner` is sorted."""
    best = np.zeros((owners, values.shape[1]), np.float32)
    place = np.arange(len(owner)) - np.searchsorted(owner, owner)
    for turn in range(place.max(initial=-1) + 1):  # far quicker than np.maximum.reduceat
        rows = np.flatnonzero(place == turn)
        best[owner[rows]] = np.maximum(best[owner[rows]], values[rows])
    return best


def filled(values: Dense, axis: int) -> NDArray[np.bool_]:
    """The rows (axis 1) or the columns (axis 0) that have any value."""
    return np.asarray(values.any(axis=axis))


def below_best(values: Dense) -> Dense:
    """How far each value is under the greatest of its row."""
    return values.max(axis=1, keepdims=True, initial=0) - values


def columns_of(matrix: Sparse, row: int) -> tuple[NDArray[np.int32], Dense]:
    """The columns that one row has, and its values there."""
    span = slice(*matrix.indptr[row : row + 2])
    return matrix.indices[span], matrix.data[span]
