"""What tells that two entries have one meaning, or that a word's link belongs to a sense."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treille.core.matrices import Codes, Matrix, Values, products, ratio, unit


def as_signals(columns: Mapping[str, ArrayLike]) -> pd.DataFrame:
    return pd.DataFrame({name: np.asarray(values, np.float32) for name, values in columns.items()})


def cosines(left: Matrix, right: Matrix, rows: Codes, columns: Codes) -> Values:
    """Between some rows of two matrices; NaN where either is empty."""
    known = (np.diff(left.indptr) > 0)[rows] & (np.diff(right.indptr) > 0)[columns]
    return np.where(known, products(unit(left), unit(right), rows, columns), np.nan)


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
