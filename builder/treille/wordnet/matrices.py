"""Sparse matrices of words, synsets and tokens, and their products at chosen pairs only."""

from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numba import njit
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, diags_array

Matrix: TypeAlias = csr_array
Codes: TypeAlias = NDArray[np.int64]
Values: TypeAlias = NDArray[np.float32]


def codes(keys: pd.Series, known: pd.Series) -> Codes:
    """The place of each key among the known ones, or -1."""
    found = pc.index_in(pa.array(keys, pa.large_string()), pa.array(known, pa.large_string()))
    return found.fill_null(-1).to_numpy().astype(np.int64)


def matrix(
    rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int], values: ArrayLike = 1
) -> Matrix:
    """Repeated cells add up. A row or column of -1, an unknown key, gives no cell."""
    rows, columns = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    data = np.broadcast_to(np.asarray(values, np.float32), rows.shape)
    kept = (rows >= 0) & (columns >= 0) & (data != 0)
    return csr_array((data[kept], (rows[kept], columns[kept])), shape=shape)


def binary(cells: Matrix) -> Matrix:
    return csr_array(cells > 0, dtype=np.float32)


def without(cells: Matrix, mask: Matrix) -> Matrix:
    return csr_array(cells - cells.multiply(binary(mask)))


def scaled(cells: Matrix, by_row: ArrayLike) -> Matrix:
    return csr_array(diags_array(np.asarray(by_row, np.float32)) @ cells)


def shares(cells: Matrix) -> Matrix:
    """Rows that sum to one."""
    return scaled(cells, 1 / np.maximum(cells.sum(axis=1), 1e-9))


def unit(cells: Matrix) -> Matrix:
    """Rows of length one, whose products are cosines."""
    return scaled(cells, 1 / np.sqrt(np.maximum(cells.power(2).sum(axis=1), 1e-12)))


def strongest(cells: Matrix, number: int) -> Matrix:
    """The largest cells of each row; of equal ones, the first."""
    cells = csr_array(cells, copy=True)
    cells.sort_indices()
    for row in np.flatnonzero(np.diff(cells.indptr) > number):
        values = cells.data[cells.indptr[row] : cells.indptr[row + 1]]
        values[np.argsort(-values, kind="stable")[number:]] = 0
    cells.eliminate_zeros()
    return cells


def cells_at(cells: Matrix, rows: Codes, columns: Codes) -> Values:
    cells.sum_duplicates()  # sorts each row, which is then searched by halves
    return np.asarray(cells[rows, columns] if len(rows) else [], np.float32)


def products(
    left: Matrix, right: Matrix, rows: Codes, columns: Codes
) -> tuple[Values, Values, Codes]:
    """For each pair, the dot product of a row of `left` and a row of `right`, its largest term,
    and where that term is (-1 if nowhere). It is fastest with equal `rows` side by side."""
    pairs = np.array(rows, np.int64), np.array(columns, np.int64)
    return _products(_arrays(left), _arrays(right), left.shape[1], pairs)


def _arrays(cells: Matrix) -> tuple[NDArray, NDArray, NDArray]:
    """Always of the same types, so that the loop is compiled once."""
    starts, places = np.asarray(cells.indptr, np.int32), np.asarray(cells.indices, np.int32)
    return starts, places, np.asarray(cells.data, np.float32)


@njit(cache=True)
def _products(left: tuple, right: tuple, width: int, pairs: tuple) -> tuple[Values, Values, Codes]:
    starts, places, values = left
    right_starts, right_places, right_values = right
    rows, columns = pairs
    total, largest = np.zeros(len(rows), np.float32), np.zeros(len(rows), np.float32)
    where = np.full(len(rows), -1, np.int64)
    spread = np.zeros(width, np.float32)
    for pair in range(len(rows)):
        row, column = rows[pair], columns[pair]
        if starts[row] == starts[row + 1]:
            continue
        if pair == 0 or rows[pair - 1] != row:
            for at in range(starts[row], starts[row + 1]):
                spread[places[at]] = values[at]
        for at in range(right_starts[column], right_starts[column + 1]):
            term = spread[right_places[at]] * right_values[at]
            total[pair] += term
            if term > largest[pair]:
                largest[pair], where[pair] = term, right_places[at]
        if pair + 1 == len(rows) or rows[pair + 1] != row:
            for at in range(starts[row], starts[row + 1]):
                spread[places[at]] = 0
    return total, largest, where
