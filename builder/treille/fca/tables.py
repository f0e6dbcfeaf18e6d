"""Concepts, covers and rules as tables: CSV, TSV or Parquet. Concepts need no pandas."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from treille.core.files import format_suffix
from treille.core.output import output_file
from treille.core.tabular import guarded
from treille.errors import TreilleError
from treille.fca import TABLE_SUFFIXES
from treille.fca.columns import numbers, texts
from treille.fca.kernels import streamed
from treille.fca.lattice import Lattice, Selection

if TYPE_CHECKING:
    import pandas as pd

SEPARATORS = {".csv": ",", ".tsv": "\t"}
BETWEEN_NAMES = "; "
BATCH = 2**12  # rows that a thread turns into text at one time
ROW_GROUP = 2**17

Rows = Callable[[slice], pa.Table]  # makes a part of a table, which is never held whole


def write_concepts(
    lattice: Lattice, path: Path | str, concepts: Selection = None, extents: bool = False
) -> None:
    """Write a row a concept, in the format that the file's suffix names."""
    chosen = lattice.select(concepts)

    def rows(part: slice) -> pa.Table:
        return lattice.arrow_table(chosen[part], extents)

    _write_table(rows, len(chosen), Path(path), lattice.context.files)


def write_covers(lattice: Lattice, path: Path | str) -> None:
    """Write a row an edge of the Hasse diagram, with the numbers of its two concepts."""
    lower, upper = map(numbers, lattice.covers.T)
    table = pa.table({"subconcept": lower, "superconcept": upper})
    _write_table(table.__getitem__, len(table), Path(path), lattice.context.files)


def write_rules(rules: pd.DataFrame, path: Path | str) -> None:
    """Write association rules or implications."""
    table = pa.Table.from_pandas(rules).replace_schema_metadata()
    inputs = map(Path, rules.attrs.get("files", ()))
    _write_table(table.__getitem__, len(table), Path(path), inputs)


def _write_table(rows: Rows, count: int, path: Path, inputs: Iterable[Path]) -> None:
    suffix = format_suffix(path)
    if suffix not in TABLE_SUFFIXES:
        raise TreilleError(f"{path}: end the name of a table in .csv, .tsv or .parquet.")
    with output_file(path, inputs) as stream:
        if suffix in SEPARATORS:
            _write_text(rows, count, stream, SEPARATORS[suffix])
        else:
            _write_parquet(rows, count, stream)


def _write_parquet(rows: Rows, count: int, stream: IO[bytes]) -> None:
    from pyarrow.parquet import ParquetWriter

    with ParquetWriter(stream, rows(slice(0)).schema) as writer:
        for start in range(0, count, ROW_GROUP):
            writer.write_table(rows(slice(start, start + ROW_GROUP)))


def _write_text(rows: Rows, count: int, stream: IO[bytes], separator: str) -> None:
    options = csv.WriteOptions(include_header=False, delimiter=separator)
    names = rows(slice(0)).column_names

    def as_text(start: int) -> pa.Buffer:
        text, table = pa.BufferOutputStream(), rows(slice(start, start + BATCH))
        cells = [_cells(column.combine_chunks()) for column in table.columns]
        csv.write_csv(pa.table(cells, names), text, options)
        return text.getvalue()

    stream.write(f"{separator.join(names)}\n".encode())
    stream.writelines(streamed(as_text, range(0, count, BATCH)))


def _cells(column: pa.Array) -> pa.Array:
    """Lists of names joined, and all text safe to open in a spreadsheet."""
    if pa.types.is_primitive(column.type):
        return column
    if pa.types.is_nested(column.type):
        lists = column.cast(pa.large_list(pa.large_string()))
        column = pc.binary_join(lists, texts([BETWEEN_NAMES])[0])
    if pc.any(pc.match_substring_regex(column, r"^[^\pL\pN]")).as_py():
        return texts([str(guarded(cell)) for cell in column.to_pylist()])
    return column
