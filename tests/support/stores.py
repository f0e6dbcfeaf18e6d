"""Builds made of exactly the nodes and edges that a test names."""

import pyarrow as pa
import pyarrow.parquet as pq

from treille.core.digests import file_digest
from treille.core.ids import split_id
from treille.core.progress import QUIET
from treille.core.spelling import fold
from treille.graph.schema import EDGES, NODES
from treille.home import BUILD_FORMAT, Home
from treille.pipeline.publish import publish

BLANKS = {"string": "", "strings": [], "int": 0, "float": 0.0, "bool": False}


def edge(from_id, to_id, **properties):
    return {"from_id": from_id, "to_id": to_id, "evidence": "[]", **properties}


def publish_graph(folder, **rows):
    """Publish rows given by label or edge type. Each id that an edge reaches becomes a node."""
    home, nodes = Home(folder), {}
    for row in (row for name in EDGES for row in rows.get(name, ())):
        nodes |= {row["from_id"]: {}, row["to_id"]: {}}
    nodes |= {row["id"]: row for label in NODES for row in rows.get(label, ())}
    rows = {name: list(rows.get(name, ())) for name in EDGES} | {label: [] for label in NODES}
    for identifier, row in nodes.items():
        label, name = split_id(identifier)
        names = dict.fromkeys(("lemma", "name", "pattern"), name)
        rows[label].append({"id": identifier, "key": fold(name)} | names | row)
    files = {}
    (home.path / "made").mkdir(parents=True, exist_ok=True)
    for name, kind in (NODES | EDGES).items():
        blank = {column: BLANKS[type_] for column, type_ in kind.properties.items()}
        files[kind.table] = home.path / "made" / kind.table
        table = pa.Table.from_pylist([blank | row for row in rows[name]], kind.arrow())
        pq.write_table(table, files[kind.table])
    manifest = {
        "format": BUILD_FORMAT,
        "decisions": home.decisions_digest(),
        "tables": {name: file_digest(file) for name, file in files.items()},
    }
    publish(home, manifest, files, QUIET)
    return home.path
