"""A graph ten times the real one: nine more copies of every node and edge, under other names."""

import tempfile
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from treille.core.progress import QUIET
from treille.graph.schema import EDGES, NODES
from treille.home import Build, Home
from treille.pipeline.cache import write_tables
from treille.pipeline.publish import publish


def enlarge(real: Build, folder: Path) -> Path:
    home = Home(folder)
    if home.pointer.exists() and home.current().manifest["copy_of"] == real.id:
        return folder
    files, digests = dict(real.tables), dict(real.manifest["tables"])
    with tempfile.TemporaryDirectory() as scratch:
        for kind in (NODES | EDGES).values():
            table = real.table(kind.table)
            copies = pa.concat_tables([table, *(_renamed(table, mark) for mark in "bcdfghjkl")])
            digests |= write_tables({kind.table: copies}, Path(scratch))
            files[kind.table] = Path(scratch, f"{kind.table}.parquet")
        publish(home, real.manifest | {"tables": digests, "copy_of": real.id}, files, QUIET)
    return folder


def _renamed(table: pa.Table, mark: str) -> pa.Table:
    for name in {"id", "from_id", "to_id", "lemma", "key"} & set(table.column_names):
        # A synset's id still ends in its part of speech, and any other still starts with its label.
        column = pc.binary_join_element_wise(table[name], f"q{mark}", "")
        column = pc.replace_substring_regex(column, r"^(\d{8}-.)(q.)$", r"\2\1")
        table = table.set_column(table.column_names.index(name), name, column)
    return table
