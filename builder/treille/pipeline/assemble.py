"""The last stage: the methods' tables and the user's decisions become the schema's tables."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treille.core.ids import PREFIXES, WORD_LABELS
from treille.core.links import best_links
from treille.core.spelling import fold
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.graph.schema import EDGES, LINKS, NODES, Kind
from treille.review.apply import apply_decisions


def assemble(inputs: Inputs, tally: Tally) -> dict[str, pa.Table]:
    """Give `nodes.<Label>`, `edges.<TYPE>`, and `candidates.<TYPE>` for the links left out."""
    read = {
        name: inputs[name]
        for name in dict.fromkeys(t for kind in (NODES | EDGES).values() for t in kind.tables)
        if name in inputs.tables
    }
    nodes = {label: _rows(kind, read) for label, kind in NODES.items() if kind.tables}
    edges = {name: _rows(kind, read) for name, kind in EDGES.items()}
    for name, kind in EDGES.items():
        edges[name] = _without_dangling(edges[name], kind, nodes, tally)
    links = {name: best_links(edges[name]) for name in LINKS}
    links = apply_decisions(links, nodes, edges, inputs.source("decisions"), tally)
    edges |= {name: table[table["accepted"]] for name, table in links.items()}
    nodes |= _words(edges, inputs["genders"])
    return {
        **{NODES[label].table: _typed(table, NODES[label]) for label, table in nodes.items()},
        **{EDGES[name].table: _typed(table, EDGES[name]) for name, table in edges.items()},
        **{
            f"candidates.{name}": _typed(table[~table["accepted"]], EDGES[name])
            for name, table in links.items()
        },
    }


def _rows(kind: Kind, read: dict[str, pd.DataFrame]) -> pd.DataFrame:
    empty = kind.arrow().empty_table().to_pandas()
    if kind.scored:
        empty["accepted"] = pd.Series(dtype=bool)
    tables = [read[name] for name in kind.tables if name in read]
    own = [table[table["type"] == kind.name] if "type" in table else table for table in tables]
    filled = [table[list(empty)] for table in own if len(table)]
    return pd.concat(filled or [empty], ignore_index=True)


def _without_dangling(
    edges: pd.DataFrame, kind: Kind, nodes: dict[str, pd.DataFrame], tally: Tally
) -> pd.DataFrame:
    whole = pd.Series(True, edges.index)
    for column, labels in (("from_id", kind.starts), ("to_id", kind.ends)):
        ends = pa.array(edges[column], pa.large_string())
        known = pd.Series(False, edges.index)
        for label in labels:
            if label in nodes:
                found = pa.array(nodes[label]["id"], pa.large_string())
                known |= pc.is_in(ends, found).to_numpy(zero_copy_only=False)
            else:
                known |= edges[column].str.startswith(PREFIXES[label])
        whole &= known
    lost = edges[~whole]
    examples = lost["from_id"] + " → " + lost["to_id"]
    tally.set_aside(kind.name, "edges to a node that does not exist", len(lost), examples)
    return edges[whole]


def _words(edges: dict[str, pd.DataFrame], genders: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """A node for each word that an edge reaches."""
    labels = set(WORD_LABELS.values())
    ends = [edges[name]["from_id"] for name, kind in EDGES.items() if labels & set(kind.starts)]
    ends += [edges[name]["to_id"] for name, kind in EDGES.items() if labels & set(kind.ends)]
    ids = pd.concat(ends).drop_duplicates()
    words = {}
    for label in WORD_LABELS.values():
        own = ids[ids.str.startswith(PREFIXES[label])]
        lemmas = own.str.removeprefix(PREFIXES[label])
        words[label] = pd.DataFrame({"id": own, "lemma": lemmas, "key": lemmas.map(fold)})
    known = dict(zip(genders["lemma"], genders["genders"], strict=True))
    # A compound written with spaces has the gender of its first noun: une boîte à outils.
    words["Noun"]["genders"] = [
        list(known.get(lemma if lemma in known else lemma.partition(" ")[0], ()))
        for lemma in words["Noun"]["lemma"]
    ]
    return words


def _typed(table: pd.DataFrame, kind: Kind) -> pa.Table:
    """The table with the schema's columns and types, in the order of its keys."""
    schema = kind.arrow()
    if table.empty:
        return schema.empty_table()
    typed = pa.Table.from_pandas(table[schema.names], schema, preserve_index=False)
    if holes := [name for name in schema.names if typed[name].null_count]:
        raise ValueError(f"{kind.name} has missing values in {holes}")
    return typed.sort_by([(name, "ascending") for name in kind.identity])
