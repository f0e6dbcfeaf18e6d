"""The sparse-matrix idioms that the methods write their signals in."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numba import njit
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

Matrix: TypeAlias = csr_array
Codes: TypeAlias = NDArray[np.int64]  # numbers of rows or of columns; -1 for an unknown name
Values: TypeAlias = NDArray[np.float32]
Names: TypeAlias = pd.Index | pd.Series


def names_of(*columns: pd.Series) -> pd.Index:
    """The distinct names in some columns, sorted: the rows or the columns of a matrix."""
    return pd.Index(pd.concat(columns).dropna().unique(), dtype="str").sort_values()


def codes(names: Names, known: Names) -> Codes:
    """The place of each name among the known ones, or -1."""
    if not pd.api.types.is_string_dtype(known.dtype):
        return pd.Index(known).get_indexer(names)
    wanted, listed = pa.array(names, pa.large_string()), pa.array(known, pa.large_string())
    if len(wanted) * 2 > len(listed):
        return pc.index_in(wanted, listed).fill_null(-1).to_numpy().astype(np.int64)
    # Indexing names costs far more than looking them up, so the idle ones are left out first.
    places = np.flatnonzero(pc.is_in(listed, wanted))
    return np.append(places, -1)[pc.index_in(wanted, listed.take(places)).fill_null(-1)]


def known_among(names: pd.Series, known: Names) -> pd.Series:
    """`names.isin(known)`, which pandas is slow at when many texts are known."""
    return pd.Series(codes(names, known) >= 0, names.index)


def matrix(
    rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int], values: ArrayLike = 1
) -> Matrix:
    """Repeated cells add up. A row or column of -1 gives no cell."""
    rows, columns = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    data = np.broadcast_to(np.asarray(values, np.float32), rows.shape)
    kept = (rows >= 0) & (columns >= 0) & (data != 0)
    return csr_array((data[kept], (rows[kept], columns[kept])), shape=shape)


def incidence(
    rows: Names, row: Names, columns: Names | None, column: Names, weight: ArrayLike = 1
) -> Matrix:
    """The summed weight of each ⟨row, column⟩ pair of names. Unknown names are left out.

    With no `columns`, each distinct name in `column` has one.
    """
    columns = names_of(column) if columns is None else columns
    return matrix(codes(row, rows), codes(column, columns), (len(rows), len(columns)), weight)


def packed(matrices: Mapping[str, Matrix]) -> pd.DataFrame:
    """Named matrices as a table, in which one stage can hand them to another."""
    rows = [
        (name, *cells.shape, *(part.tobytes() for part in _arrays(cells.tocsr())))
        for name, cells in matrices.items()
    ]
    return pd.DataFrame(rows, columns=["name", "height", "width", "starts", "places", "values"])


def unpacked(table: pd.DataFrame) -> dict[str, Matrix]:
    matrices = {}
    for name, height, width, starts, places, values in table.itertuples(index=False):
        indices = (np.frombuffer(part, np.int32) for part in (places, starts))
        parts = np.frombuffer(values, np.float32), *indices
        matrices[name] = csr_array(parts, (height, width), copy=True)
    return matrices


def ratio(part: ArrayLike, whole: ArrayLike) -> Values:
    """`part / whole`, and 0 where there is no whole."""
    return (part / np.where(np.asarray(whole) > 0, whole, np.inf)).astype(np.float32, copy=False)


def binary(cells: Matrix) -> Matrix:
    return csr_array(cells > 0, dtype=np.float32)


def without(cells: Matrix, mask: Matrix) -> Matrix:
    """Each row, less the columns that the same row of the mask has."""
    return csr_array(cells - cells.multiply(binary(mask)))


def scaled(
    cells: Matrix, rows: ArrayLike | None = None, columns: ArrayLike | None = None
) -> Matrix:
    """Each row, and each column, multiplied by its own factor."""
    result = csr_array(cells, dtype=np.float32, copy=True)
    if rows is not None:
        result.data *= np.repeat(np.broadcast_to(rows, result.shape[:1]), np.diff(result.indptr))
    if columns is not None:
        result.data *= np.broadcast_to(columns, result.shape[1:])[result.indices]
    result.eliminate_zeros()
    return result


def shares(cells: Matrix, least: float = 0) -> Matrix:
    """Rows that sum to one, or in proportion to less when their sum is under `least`."""
    return scaled(cells, ratio(1, np.maximum(cells.sum(axis=1), least)))


def unit(cells: Matrix) -> Matrix:
    """Rows of length one, whose products are cosines."""
    return scaled(cells, ratio(1, lengths(cells)))


def lengths(cells: Matrix) -> Values:
    """The length of each row, which has no repeated cell. scipy's `power` would sort it first."""
    cells = cells.tocsr()
    return np.sqrt(csr_array((cells.data**2, cells.indices, cells.indptr), cells.shape).sum(axis=1))


def profiles(cells: Matrix) -> Matrix:
    """Unit rows in which a column weighs more as fewer rows have it."""
    return unit(scaled(cells, columns=np.log1p(ratio(cells.shape[0], (cells > 0).sum(axis=0)))))


def greatest(cells: Matrix) -> Values:
    """The greatest cell of each row, or zero."""
    return cells.max(axis=1).toarray() if cells.nnz else np.zeros(cells.shape[0], np.float32)


def greatest_by(groups: Codes, values: NDArray) -> Values:
    """For each value, the greatest of its group. Missing ones are passed over."""
    best = np.full(groups.max(initial=0) + 1, np.nan, np.float32)
    np.fmax.at(best, groups, values.astype(np.float32, copy=False))
    return best[groups]


def strongest(cells: Matrix, number: int) -> Matrix:
    """Only the greatest cells of each row; of equal ones, the first."""
    cells = csr_array(cells, copy=True)
    cells.sort_indices()
    for row in np.flatnonzero(np.diff(cells.indptr) > number):
        values = cells.data[cells.indptr[row] : cells.indptr[row + 1]]
        values[np.argsort(-values, kind="stable")[number:]] = 0
    cells.eliminate_zeros()
    return cells


def columns_of(cells: Matrix, row: int) -> tuple[NDArray[np.int32], Values]:
    """The columns that one row has, and its values there."""
    span = slice(*cells.indptr[row : row + 2])
    return cells.indices[span], cells.data[span]


def cells_at(cells: Matrix, rows: Codes, columns: Codes) -> Values:
    cells.sum_duplicates()  # sorts each row, which is then searched by halves
    return np.asarray(cells[rows, columns] if len(rows) else [], np.float32)


def products(left: Matrix, right: Matrix, rows: Codes, columns: Codes) -> Values:
    """`left @ right.T` at some cells only. It is fastest with equal `rows` side by side."""
    return product_terms(left, right, rows, columns)[0]


def row_products(left: NDArray, right: NDArray, rows: Codes, columns: Codes) -> Values:
    """The same for dense matrices, whose rows are gathered a few at a time to stay in the cache."""
    parts = (np.array_split(own, len(rows) // 1024 + 1) for own in (rows, columns))
    return np.concatenate([np.vecdot(left[a], right[b]) for a, b in zip(*parts, strict=True)])


def product_terms(
    left: Matrix, right: Matrix, rows: Codes, columns: Codes
) -> tuple[Values, Values, Codes]:
    """The same products, the largest term of each, and that term's column (-1 if it has none)."""
    pairs = np.require(rows, np.int64, ["C", "W"]), np.require(columns, np.int64, ["C", "W"])
    return _products(_arrays(left.tocsr()), _arrays(right.tocsr()), left.shape[1], pairs)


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
