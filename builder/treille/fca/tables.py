"""Concepts, covers and rules as tables: CSV, TSV or Parquet. Concepts need no pandas."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from treille.core.files import replacing
from treille.core.tabular import guarded
from treille.errors import TreilleError
from treille.fca import TABLE_SUFFIXES
from treille.fca.bits import Array, unpack
from treille.fca.kernels import in_batches
from treille.fca.order import list_extents

if TYPE_CHECKING:
    import pandas as pd

    from treille.fca.lattice import Lattice, Selection

INDICES = ("support", "stability", "log_instability", "separation", "probability")
SEPARATORS = {".csv": ",", ".tsv": "\t"}
BETWEEN_NAMES = "; "
BATCH = 2**17  # rows held as text at one time


def write_concepts(
    lattice: Lattice, path: Path | str, concepts: Selection = None, extents: bool = False
) -> None:
    """Write a row a concept, in the format that the file's suffix names."""
    chosen = lattice.select(concepts)
    batches = (chosen[start : start + BATCH] for start in range(0, max(len(chosen), 1), BATCH))
    _write_tables((concept_table(lattice, batch, extents) for batch in batches), Path(path))


def write_covers(lattice: Lattice, path: Path | str) -> None:
    """Write a row an edge of the Hasse diagram, with the numbers of its two concepts."""
    lower, upper = map(_numbers, lattice.covers.T)
    _write_tables([pa.table({"subconcept": lower, "superconcept": upper})], Path(path))


def write_rules(rules: pd.DataFrame, path: Path | str) -> None:
    """Write association rules or implications."""
    _write_tables([pa.Table.from_pandas(rules).replace_schema_metadata()], Path(path))


def concept_table(lattice: Lattice, concepts: Array, extents: bool) -> pa.Table:
    context, intents = lattice.context, lattice.intent_bits[concepts]
    columns = {"concept": _numbers(concepts)}
    columns |= {index: _numbers(getattr(lattice, index)[concepts]) for index in INDICES}
    columns["intent"] = _name_lists(*unpack(intents), context.attributes)
    if extents:
        rows = list_extents(context, intents, lattice.support[concepts])
        columns["extent"] = _name_lists(*rows, context.objects)
    return pa.table(columns)


def _write_tables(tables: Iterable[pa.Table], path: Path) -> None:
    """Write one table or more, of the same columns, as one file."""
    suffix = path.suffix.lower()
    if suffix not in TABLE_SUFFIXES:
        raise TreilleError(f"{path}: end the name of a table in .csv, .tsv or .parquet.")
    with replacing(path) as draft, draft.open("wb") as stream:
        if suffix in SEPARATORS:
            _write_text(iter(tables), stream, SEPARATORS[suffix])
        else:
            _write_parquet(iter(tables), stream)


def _write_parquet(tables: Iterator[pa.Table], stream: IO[bytes]) -> None:
    from pyarrow.parquet import ParquetWriter

    first = next(tables)
    with ParquetWriter(stream, first.schema) as writer:
        for table in chain([first], tables):
            writer.write_table(table)


def _write_text(tables: Iterator[pa.Table], stream: IO[bytes], separator: str) -> None:
    options = csv.WriteOptions(include_header=False, delimiter=separator)
    first = next(tables)
    stream.write(f"{separator.join(first.column_names)}\n".encode())
    for table in chain([first], tables):

        def as_text(rows: slice, table: pa.Table = table) -> pa.Buffer:
            text = pa.BufferOutputStream()
            cells = [_cells(column.combine_chunks()) for column in table[rows].columns]
            csv.write_csv(pa.table(cells, table.column_names), text, options)
            return text.getvalue()

        stream.writelines(in_batches(as_text, len(table)) if len(table) else ())


def _cells(column: pa.Array) -> pa.Array:
    """Lists of names joined, and all text safe to open in a spreadsheet."""
    if pa.types.is_primitive(column.type):
        return column
    if pa.types.is_nested(column.type):
        lists = column.cast(pa.large_list(pa.large_string()))
        column = pc.binary_join(lists, _texts([BETWEEN_NAMES])[0])
    if pc.any(pc.match_substring_regex(column, r"^[^\pL\pN]")).as_py():
        return _texts([str(guarded(cell)) for cell in column.to_pylist()])
    return column


# pyarrow.array would do for the next two, but it imports pandas, which takes longer than the rest.
def _numbers(values: Array) -> pa.Array:
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])


def _texts(texts: Sequence[str]) -> pa.Array:
    encoded = [text.encode() for text in texts]
    starts = pa.py_buffer(np.cumsum([0, *map(len, encoded)]))
    return pa.LargeStringArray.from_buffers(len(texts), starts, pa.py_buffer(b"".join(encoded)))


def _name_lists(starts: Array, members: Array, names: Sequence[str]) -> pa.Array:
    return pa.LargeListArray.from_arrays(_numbers(starts), _texts(names).take(_numbers(members)))
