"""Concepts, covers and rules as tables: CSV, TSV or Parquet. Concepts need no pandas."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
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
from treille.fca.kernels import in_batches
from treille.fca.lattice import Lattice, Selection

if TYPE_CHECKING:
    import pandas as pd

SEPARATORS = {".csv": ",", ".tsv": "\t"}
BETWEEN_NAMES = "; "
BATCH = 2**17  # rows held as text at one time


def write_concepts(
    lattice: Lattice, path: Path | str, concepts: Selection = None, extents: bool = False
) -> None:
    """Write a row a concept, in the format that the file's suffix names."""
    chosen = lattice.select(concepts)
    batches = (chosen[start : start + BATCH] for start in range(0, max(len(chosen), 1), BATCH))
    tables = (lattice.arrow_table(batch, extents) for batch in batches)
    _write_tables(tables, Path(path), lattice.context.files)


def write_covers(lattice: Lattice, path: Path | str) -> None:
    """Write a row an edge of the Hasse diagram, with the numbers of its two concepts."""
    lower, upper = map(numbers, lattice.covers.T)
    table = pa.table({"subconcept": lower, "superconcept": upper})
    _write_tables([table], Path(path), lattice.context.files)


def write_rules(rules: pd.DataFrame, path: Path | str) -> None:
    """Write association rules or implications."""
    table = pa.Table.from_pandas(rules).replace_schema_metadata()
    _write_tables([table], Path(path), map(Path, rules.attrs.get("files", ())))


def _write_tables(tables: Iterable[pa.Table], path: Path, inputs: Iterable[Path]) -> None:
    """Write one table or more, of the same columns, as one file."""
    suffix = format_suffix(path)
    if suffix not in TABLE_SUFFIXES:
        raise TreilleError(f"{path}: end the name of a table in .csv, .tsv or .parquet.")
    with output_file(path, inputs) as stream:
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
        column = pc.binary_join(lists, texts([BETWEEN_NAMES])[0])
    if pc.any(pc.match_substring_regex(column, r"^[^\pL\pN]")).as_py():
        return texts([str(guarded(cell)) for cell in column.to_pylist()])
    return column
