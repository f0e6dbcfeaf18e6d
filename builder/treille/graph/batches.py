"""Tables as Cypher parameters, packed for speed.

The driver encodes a value at a time, in Python, which takes longer than Neo4j needs to store it.
So each column of a batch travels as one string, and the server splits it.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

ROWS = 10_000  # a transaction: small enough for a server with a 512 MB heap
_READ = {
    "string": "{}",
    "strings": "tail(split({}, $inner))",  # each item has a separator before it, so [] is not [""]
    "int": "toInteger({})",
    "float": "toFloat({})",
    "bool": "toBoolean({})",
}


class Unpacking(NamedTuple):
    clause: str  # yields one row for each row of a batch
    values: dict[str, str]  # by column, the expression of its value in that row


def unpacking(types: Mapping[str, str]) -> Unpacking:
    """The Cypher that reads back the batches of a table with these columns."""
    columns = ", ".join(f"split($columns.{name}, $outer) AS {name}_" for name in types)
    values = {name: _READ[type_].format(f"{name}_[row]") for name, type_ in types.items()}
    return Unpacking(f"WITH {columns} UNWIND range(0, $rows - 1) AS row", values)


def batches(table: pa.Table) -> Iterator[dict[str, Any]]:
    """The parameters of each batch."""
    for start in range(0, len(table), ROWS):
        batch = table.slice(start, ROWS)
        columns = {name: batch[name].combine_chunks() for name in batch.column_names}
        text = "".join(_joined(_text(column, ""), "") for column in columns.values())
        unused = (mark for mark in map(chr, range(1, 0xD800)) if mark not in text)
        inner, outer = next(unused), next(unused)
        packed = {name: _joined(_text(column, inner), outer) for name, column in columns.items()}
        yield {"columns": packed, "rows": len(batch), "inner": inner, "outer": outer}


def _text(column: pa.Array, separator: str) -> pa.Array:
    if not pa.types.is_list(column.type):
        return column.cast(pa.string())
    items = pc.binary_join_element_wise("", pc.binary_join(column, separator), separator)
    return pc.if_else(pc.equal(pc.list_value_length(column), 0), "", items)


def _joined(texts: pa.Array, separator: str) -> str:
    whole = pa.ListArray.from_arrays([0, len(texts)], texts)
    return pc.binary_join(whole, separator)[0].as_py()
