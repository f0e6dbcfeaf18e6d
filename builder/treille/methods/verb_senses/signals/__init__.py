"""What tells that two entries have one meaning, or that a word's link belongs to a sense."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treille.core.matrices import Codes, Matrix, Values, products, ratio


def as_signals(columns: Mapping[str, ArrayLike]) -> pd.DataFrame:
    return pd.DataFrame({name: np.asarray(values, np.float32) for name, values in columns.items()})


def cosines(left: Matrix, right: Matrix, rows: Codes, columns: Codes) -> Values:
    """Between some rows of two matrices; NaN where either is empty."""
    lengths = _lengths(left)[rows] * _lengths(right)[columns]
    return np.where(lengths > 0, ratio(products(left, right, rows, columns), lengths), np.nan)


def _lengths(cells: Matrix) -> Values:
    return np.sqrt(cells.power(2).sum(axis=1))


def best_by(values: ArrayLike, groups: Codes) -> Values:
    """The greatest value in each row's group, or zero."""
    best = np.zeros(groups.max(initial=0) + 1, np.float32)
    np.fmax.at(best, groups, np.asarray(values, np.float32))
    return best[groups]


def of_best(values: ArrayLike, groups: Codes) -> Values:
    return ratio(np.asarray(values, np.float32), best_by(values, groups))


def of_total(values: ArrayLike, groups: Codes) -> Values:
    known = np.nan_to_num(np.asarray(values, np.float32))
    return ratio(known, np.bincount(groups, known, 1)[groups])
