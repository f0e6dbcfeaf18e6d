"""A formal context: which objects have which attributes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from treille.errors import TreilleError
from treille.fca import bits
from treille.fca.bits import Array

if TYPE_CHECKING:
    from pathlib import Path

    import pandas as pd

# Bit sets take a bit for each cell, crossed or not. Past MOST_CELLS, that must stay in proportion.
MOST_CELLS = 2**29
CELLS_A_CROSS = 8000


class Crosses(NamedTuple):
    """The cells of a matrix that hold a cross, each once, row after row."""

    rows: Array
    columns: Array
    shape: tuple[int, int]


class Context:
    """Made from a NumPy array, a SciPy sparse matrix or nested lists, with a row an object.

    Any number but zero is a cross. Objects and attributes without names are named by position.
    """

    files: tuple[Path, ...] = ()  # what it was read from, which no output may replace

    def __init__(
        self,
        matrix: Any,
        objects: Iterable[object] | None = None,
        attributes: Iterable[object] | None = None,
    ) -> None:
        rows, columns, self.shape = matrix if isinstance(matrix, Crosses) else _crosses(matrix)
        self.crosses = Crosses(rows.astype(np.int32), columns.astype(np.int32), self.shape)
        self.objects = _names(objects, self.shape[0], "objects")
        self.attributes = _names(attributes, self.shape[1], "attributes")

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> Context:
        """From a DataFrame of booleans or numbers, indexed by object. A gap is no cross."""
        try:
            matrix = frame.to_numpy(dtype=float, na_value=np.nan)
        except (TypeError, ValueError) as error:
            raise TreilleError(
                f"A context holds booleans or numbers ({error}). Move the objects' names to the "
                "index, and scale many-valued columns with pandas.get_dummies."
            ) from error
        return cls(matrix, frame.index, frame.columns)

    @classmethod
    def from_pairs(cls, pairs: Iterable[tuple[str, str]]) -> Context:
        """From (object, attribute) pairs. Names are sorted, so the pairs' order is of no effect."""
        held: dict[str, set[str]] = {}
        for name, attribute in pairs:
            held.setdefault(name, set()).add(attribute)
        objects = sorted(held)
        return cls.from_sets([held[name] for name in objects], objects)

    @classmethod
    def from_sets(
        cls,
        sets: Iterable[Iterable[Any]],
        objects: Iterable[object] | None = None,
        key: Callable[[Any], Any] | None = None,
    ) -> Context:
        """From the attributes of each object (its transaction). Attributes are sorted by `key`."""
        rows = [set(row) for row in sets]
        place = {name: i for i, name in enumerate(sorted(set().union(*rows), key=key))}
        crosses = Crosses(
            np.repeat(np.arange(len(rows)), [len(row) for row in rows]),
            np.array([i for row in rows for i in sorted(map(place.__getitem__, row))]),
            (len(rows), len(place)),
        )
        return cls(crosses, objects, place)

    def __repr__(self) -> str:
        return f"<Context of {self.shape[0]:,} objects and {self.shape[1]:,} attributes>"

    @cached_property
    def incidence(self) -> Array:
        """The cross table, as a dense matrix of booleans."""
        matrix = np.zeros(self.shape, bool)
        matrix[self.crosses.rows, self.crosses.columns] = True
        return matrix

    @cached_property
    def row_bits(self) -> Array:
        self._check_size()
        return bits.pack(self.crosses.rows, self.crosses.columns, self.shape)

    @cached_property
    def column_bits(self) -> Array:
        self._check_size()
        return bits.pack(self.crosses.columns, self.crosses.rows, self.shape[::-1])

    @cached_property
    def row_starts(self) -> Array:
        """Where each object's crosses start, then where the last one's end."""
        return np.searchsorted(self.crosses.rows, np.arange(self.shape[0] + 1, dtype=np.int32))

    @cached_property
    def column_sizes(self) -> Array:
        return bits.sizes_of(self.column_bits)

    def extent(self, attributes: Iterable[str]) -> tuple[str, ...]:
        """The objects that have all these attributes."""
        chosen = positions(attributes, self.attributes, "attribute")
        return named(derive(self.column_bits, chosen, self.shape[0]), self.objects)

    def intent(self, objects: Iterable[str]) -> tuple[str, ...]:
        """The attributes that all these objects have."""
        chosen = positions(objects, self.objects, "object")
        return named(derive(self.row_bits, chosen, self.shape[1]), self.attributes)

    def _check_size(self) -> None:
        (objects, attributes), crosses = self.shape, len(self.crosses.rows)
        if objects * attributes > max(MOST_CELLS, CELLS_A_CROSS * crosses):
            raise TreilleError(
                f"This context is too sparse for its size: {objects:,} objects, {attributes:,} "
                f"attributes and {crosses:,} crosses. Past {MOST_CELLS:,} cells, the limit is "
                f"{CELLS_A_CROSS:,} cells for each cross. Leave out rare attributes, such as "
                "identifiers."
            )


def derive(sets: Array, chosen: Array, size: int) -> Array:
    """What the chosen rows or columns share, as a bit set."""
    return np.bitwise_and.reduce(sets[chosen], axis=0) & bits.full_set(size)


def members(bit_set: Array) -> Array:
    return bits.unpack(bit_set[np.newaxis])[1]


def named(bit_set: Array, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(names[i] for i in members(bit_set).tolist())


def positions(wanted: Iterable[str], names: Sequence[str], kind: str) -> Array:
    """Where these names stand. One that several rows or columns bear stands for them all."""
    asked = {wanted} if isinstance(wanted, str) else set(map(str, wanted))
    if unknown := sorted(asked.difference(names)):
        raise TreilleError(
            f"The context has no {kind} {unknown[0]!r}. Write it as the context does: "
            f"{', '.join(map(repr, names[:5]))}..."
        )
    return np.array([i for i, name in enumerate(names) if name in asked], np.int32)


def _crosses(matrix: Any) -> Crosses:
    if hasattr(matrix, "columns"):
        raise TreilleError("Use Context.from_frame for a DataFrame: it keeps the names.")
    if hasattr(matrix, "tocsr"):
        matrix = matrix.tocsr(copy=True)
        matrix.sum_duplicates()
    else:
        with suppress(ValueError):  # rows of different lengths
            matrix = np.asarray(matrix)
    if getattr(matrix, "ndim", 0) != 2 or matrix.dtype.kind not in "biuf":
        raise TreilleError(
            "A context is a matrix of booleans or numbers, with a row an object. "
            "For lists of attributes, use Context.from_sets."
        )
    crossed = matrix if matrix.dtype == bool else abs(matrix) > 0  # which NaN is not
    if isinstance(crossed, np.ndarray):  # several times faster than nonzero() in two dimensions
        rows, columns = np.divmod(np.flatnonzero(crossed), matrix.shape[1])
    else:
        rows, columns = crossed.nonzero()
    return Crosses(rows, columns, matrix.shape)


def _names(given: Iterable[object] | None, count: int, kind: str) -> tuple[str, ...]:
    names = tuple(map(str, range(count) if given is None else given))
    if len(names) != count:
        raise TreilleError(f"The matrix has {count} {kind}, and {len(names)} names. Name each one.")
    return names
