"""Arrow columns, made without `pyarrow.array`: it imports pandas, which is slow to load."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from treille.fca.bits import Array


def numbers(values: Array) -> pa.Array:
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])


def texts(values: Sequence[str]) -> pa.Array:
    encoded = [text.encode() for text in values]
    starts = pa.py_buffer(np.cumsum([0, *map(len, encoded)]))
    return pa.LargeStringArray.from_buffers(len(values), starts, pa.py_buffer(b"".join(encoded)))


def name_lists(starts: Array, members: Array, names: Sequence[str]) -> pa.Array:
    return pa.LargeListArray.from_arrays(numbers(starts), texts(names).take(numbers(members)))
