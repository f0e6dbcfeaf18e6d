"""The stages' tables in the schema's shape, before any decision.

A missing table is empty and a missing property is blank, so a build outlives additions to the
schema.
"""

import math
from collections.abc import Iterable, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from treille.core.links import KEY, best_links
from treille.graph.schema import Kind

_BLANKS = {
    pa.string(): "",
    pa.list_(pa.string()): [],
    pa.int64(): 0,
    pa.float64(): 0.0,
    pa.bool_(): False,
}


def conform(
    table: pa.Table, schema: pa.Schema, blanks: Mapping[str, object] | None = None
) -> pa.Table:
    """The table with exactly these columns and types."""
    if not len(table):
        return schema.empty_table()
    for field in schema:
        if field.name not in table.column_names:
            blank = pa.scalar((blanks or {}).get(field.name, _BLANKS[field.type]), field.type)
            table = table.append_column(field, pa.repeat(blank, len(table)))
    return table.select(schema.names).cast(schema)


def link_schema(kind: Kind) -> pa.Schema:
    """The columns of a type's links, be they in the graph or left out."""
    return kind.arrow().append(pa.field("accepted", pa.bool_()))


def staged_rows(kind: Kind, files: Iterable[pq.ParquetFile]) -> pa.Table:
    """The rows of a label or an edge type in the tables that feed it.

    Scored links come one to a key. Their `rank` counts the links left out too, so that one which
    a decision brings in has its place: `ranked` closes the gaps.
    """
    schema = link_schema(kind) if kind.scored else kind.arrow()
    wanted = schema.append(pa.field(kind.ranked_by, pa.float64())) if kind.ranked_by else schema
    tables = []
    for file in files:
        table = file.read([*wanted.names, "type"], use_threads=False)
        if len(table) and "type" in table.column_names:
            table = table.filter(pc.equal(table["type"], kind.name))
        tables.append(conform(table, wanted, {kind.ranked_by: -math.inf}))
    rows = pa.concat_tables(tables or [wanted.empty_table()])
    if kind.scored and sum(len(table) > 0 for table in tables) > 1:
        keys = rows.select([*KEY, "origin", "accepted", "score"]).to_pandas().reset_index()
        rows = rows.take(best_links(keys)["index"].to_numpy())
    if kind.ranked_by:
        rows = _numbered(rows, -rows[kind.ranked_by].to_numpy())
    return rows.select(schema.names)


def is_doubted(links: pa.Table) -> pa.ChunkedArray:
    """Which links a source states and Treille disbelieves."""
    return pc.and_not(pc.equal(links["origin"], "source"), links["accepted"])


def ranked(links: pa.Table) -> pa.Table:
    """Number each word's links from 1, in the order of their ranks. One that has none goes last."""
    ranks = links["rank"].to_numpy()
    return _numbered(links, np.where(ranks > 0, ranks, math.inf))


def _numbered(links: pa.Table, precedence: np.ndarray) -> pa.Table:
    """Set `rank`: for each word, the lowest precedence first, and then the surest link."""
    words, *others = (ordinals(links[name]) for name in KEY)
    order = np.lexsort([*reversed(others), -links["score"].to_numpy(), precedence, words])
    ranks = np.empty(len(links), np.int64)
    ranks[order] = np.arange(1, len(links) + 1) - np.searchsorted(words[order], words[order])
    return links.set_column(links.schema.get_field_index("rank"), "rank", pa.array(ranks))


def ordinals(column: pa.ChunkedArray) -> np.ndarray:
    """Numbers that sort as the values do, and much faster than texts."""
    encoded = column.combine_chunks().dictionary_encode()
    return pc.rank(encoded.dictionary).to_numpy().astype(np.int32)[encoded.indices]
