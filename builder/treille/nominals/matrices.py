"""Sparse matrices whose rows and columns are words."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, diags_array

Places = NDArray[np.intp]


def matrix(
    rows: pd.Index, columns: pd.Index, row: ArrayLike, column: ArrayLike, weight: ArrayLike = 1
) -> csr_array:
    """The sum of the weights given to each cell. Names outside the two indexes are ignored."""
    i, j = rows.get_indexer(row), columns.get_indexer(column)
    known = (i >= 0) & (j >= 0)
    weights = np.broadcast_to(np.asarray(weight, dtype=np.float32), i.shape)
    return csr_array((weights[known], (i[known], j[known])), shape=(len(rows), len(columns)))


def traits(rows: pd.Index, names: ArrayLike, values: ArrayLike) -> csr_array:
    """A column for each distinct value, with the square root of how often each name has it."""
    codes, distinct = pd.factorize(values)
    return matrix(rows, pd.RangeIndex(len(distinct)), names, codes).sqrt()


def scaled(cells: csr_array, factors: ArrayLike) -> csr_array:
    """Each row multiplied by its factor."""
    return csr_array(diags_array(np.asarray(factors, dtype=np.float32)) @ cells)


def shares(cells: csr_array) -> csr_array:
    """Rows that sum to one."""
    return scaled(cells, 1 / np.maximum(cells.sum(axis=1), 1e-9))


def unit(cells: csr_array) -> csr_array:
    """Rows of length one, whose products are cosines."""
    return scaled(cells, np.maximum(cells.multiply(cells).sum(axis=1), 1e-9) ** -0.5)


def at(cells: csr_array, rows: Places, columns: Places) -> NDArray[np.float32]:
    cells.sort_indices()
    return cells[rows, columns] if len(rows) else np.zeros(0, dtype=np.float32)


def greatest(cells: csr_array) -> NDArray[np.float32]:
    """The greatest cell of each row, or zero."""
    return cells.max(axis=1).toarray() if cells.nnz else np.zeros(cells.shape[0], dtype=np.float32)


def products(left: csr_array, right: csr_array, rows: Places, columns: Places) -> NDArray:
    """`left @ right.T` at some cells only, a block at a time to bound memory."""
    found = np.zeros(len(rows), dtype=np.float32)
    both = np.flatnonzero(np.diff(left.indptr)[rows] * np.diff(right.indptr)[columns])
    left.sort_indices()
    right.sort_indices()
    for block in np.array_split(both, len(both) // 2000 + 1):
        found[block] = left[rows[block]].multiply(right[columns[block]]).sum(axis=1)
    return found


def strongest(cells: csr_array, number: int) -> csr_array:
    """Only the greatest cells of each row; of equal ones, the first."""
    cells = csr_array(cells)
    cells.eliminate_zeros()
    cells.sort_indices()
    rows = np.repeat(np.arange(cells.shape[0]), np.diff(cells.indptr))
    order = np.lexsort((-cells.data, rows))
    kept = order[np.arange(len(rows)) - cells.indptr[rows] < number]
    return csr_array((cells.data[kept], (rows[kept], cells.indices[kept])), shape=cells.shape)
