"""A throwaway graph in memory, on which stages and evaluations run library queries."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treille.core.ids import PREFIXES
from treille.graph.embedded import EmbeddedStore, fill, open_database
from treille.graph.library import find_query
from treille.graph.schema import EDGES, NODES, Kind

# The property that repeats a node's id, less its prefix.
_NAMES = ("lemma", "name", "pattern")


class ScratchGraph:
    """A graph made of a few tables, keyed by label or edge type.

    Columns outside the schema are ignored, and missing properties are null. A label with no table
    gets a node for each id that an edge reaches. Two edges may join the same nodes, so an
    evaluation can tell gold from predicted by `origin`.
    """

    def __init__(self, tables: Mapping[str, pd.DataFrame]) -> None:
        typed = {name: _typed((NODES | EDGES)[name], table) for name, table in tables.items()}
        typed = {label: _reached(label, typed) for label in NODES.keys() - typed.keys()} | typed
        database = open_database(None)
        fill(database, lambda kind: typed.get(kind.name, kind.arrow().empty_table()))
        self._store = EmbeddedStore(database)

    def query(self, name: str, /, **values: Any) -> pd.DataFrame:
        """Run a query of the library."""
        return find_query(name).run(self._store, values).frame()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._store.close()


def _typed(kind: Kind, table: pd.DataFrame | dict[str, pa.Array]) -> pa.Table:
    size = len(table[kind.keys[0]])
    columns = [
        pa.array(table[field.name], field.type)
        if size and field.name in table
        else pa.nulls(size, field.type)
        for field in kind.arrow()
    ]
    return pa.table(columns, schema=kind.arrow())


def _reached(label: str, tables: Mapping[str, pa.Table]) -> pa.Table:
    ends = [
        chunk
        for name, kind in EDGES.items()
        for column, labels in (("from_id", kind.starts), ("to_id", kind.ends))
        if name in tables and label in labels
        for chunk in tables[name][column].chunks
    ]
    ids = pa.chunked_array(ends, pa.string()).unique()
    ids = ids.filter(pc.starts_with(ids, PREFIXES[label]))
    names = pc.utf8_slice_codeunits(ids, len(PREFIXES[label]))
    return _typed(NODES[label], {"id": ids} | dict.fromkeys(_NAMES, names))
