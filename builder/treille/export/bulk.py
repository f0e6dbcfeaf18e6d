"""The whole graph as CSV files for `neo4j-admin database import`."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as csv

from treille.export.output import output_folder
from treille.export.view import EVERYTHING, View
from treille.graph.marks import EDGE_MARK, NODE_MARK, STATE_LABEL, load_state
from treille.graph.schema import Kind

ARGUMENTS = "import.args"
# Neo4j has no way to quote an item of a list, so the delimiter must be in none. Its default is ";".
LIST_DELIMITERS = ";|\x1f"
_TYPES = {pa.int64(): ":long", pa.float64(): ":double", pa.bool_(): ":boolean"}
_KEYS = {"id": "id:ID", "from_id": ":START_ID", "to_id": ":END_ID"}


def write(view: View, folder: Path) -> None:
    delimiter = next(
        d for d in LIST_DELIMITERS if not any(_in_lists(d, view, k) for k in EVERYTHING)
    )
    arguments = ["--multiline-fields=true", f"--array-delimiter=U+{ord(delimiter):04X}"]
    with output_folder(folder, view.credits(view.sources_of(EVERYTHING))) as draft:
        for kind in EVERYTHING:
            marks = {":LABEL": f"{kind.name}{delimiter}{NODE_MARK}"}
            if kind.starts:
                marks = {":TYPE": kind.name, f"{EDGE_MARK}:boolean": "true"}
            _write(draft / f"{kind.table}.csv", kind.arrow(), view.batches(kind), marks, delimiter)
            # Newer versions of Neo4j find no file by its bare name.
            arguments.append(f"--{'relationships' if kind.starts else 'nodes'}=./{kind.table}.csv")
        # With no table digests, a later `treille load` rewrites what a filter may have changed.
        state = pa.RecordBatch.from_pylist([load_state(view.build, view.layers, {})])
        _write(draft / "load.csv", state.schema, [state], {":LABEL": STATE_LABEL}, delimiter)
        (draft / ARGUMENTS).write_bytes("\n".join([*arguments, "--nodes=./load.csv", ""]).encode())


def _in_lists(delimiter: str, view: View, kind: Kind) -> bool:
    lists = [name for name, type_ in kind.properties.items() if type_ == "strings"]
    return bool(lists) and any(
        pc.any(pc.match_substring(column.flatten(), delimiter)).as_py()
        for batch in view.batches(kind, lists)
        for column in batch.columns
    )


def _write(
    path: Path,
    schema: pa.Schema,
    batches: Iterable[pa.RecordBatch],
    constants: dict[str, str],
    delimiter: str,
) -> None:
    header = [*map(_heading, schema), *constants]
    with path.open("wb") as stream:
        stream.write(f"{','.join(header)}\n".encode())
        for batch in batches:
            columns = [
                pc.binary_join(column, delimiter) if pa.types.is_list(column.type) else column
                for column in batch.columns
            ] + [pa.repeat(value, len(batch)) for value in constants.values()]
            csv.write_csv(pa.table(columns, header), stream, csv.WriteOptions(include_header=False))


def _heading(field: pa.Field) -> str:
    suffix = ":string[]" if pa.types.is_list(field.type) else _TYPES.get(field.type, "")
    return _KEYS.get(field.name, field.name + suffix)
