"""Dense arrays with a row for each verb or entry and a column for each class."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Dense: TypeAlias = NDArray[np.float32]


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
