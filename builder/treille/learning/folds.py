"""Grouped cross-validation: every word is scored by a model that saw none of its labels."""

import zlib
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

FOLDS = 5
_MIXER = 2654435761  # Knuth's multiplier. CRC is linear, so a salt alone would only relabel folds.


def folds(keys: Iterable[str], number: int = FOLDS, salt: str = "") -> NDArray[np.int64]:
    """A fold for each key, the same on every machine: rows that share a key stay together."""
    codes, distinct = pd.factorize(pd.Index(keys, dtype="str"))
    hashes = [zlib.crc32(f"{salt}{key}".encode()) * _MIXER >> 16 for key in distinct.tolist()]
    return np.array(hashes, dtype=np.int64)[codes] % number


def splits(keys: Iterable[str], number: int = FOLDS, salt: str = "") -> list[pd.Index]:
    """The distinct keys, divided into the folds that are held out in turn. None is empty."""
    distinct = pd.Index(list(keys), dtype="str").unique()
    fold = folds(distinct, number, salt)
    return [distinct[fold == k] for k in np.unique(fold)]


def cross_predict(
    predict: Callable[[pd.Index], pd.DataFrame],
    held_out: list[pd.Index],
    key: str,
    progress: Callable[[float], None] = lambda share_done: None,
) -> pd.DataFrame:
    """Out-of-fold predictions, with the number of their `fold`.

    `predict(keys)` must fit without the labels of those keys. Of the rows that it returns, only
    those whose `key` column was held out are kept.
    """
    parts = []
    for number, keys in enumerate(held_out):
        rows = predict(keys)
        parts.append(rows[rows[key].isin(keys.tolist())].assign(fold=number))
        progress((number + 1) / len(held_out))
    return pd.concat(parts)
