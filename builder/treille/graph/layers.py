"""Taking part of the graph: some layers, with the nodes of other layers that their edges reach."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from treille.errors import TreilleError
from treille.graph.schema import EDGES, LAYERS, NODES, Kind

if TYPE_CHECKING:
    import pyarrow as pa

    from treille.home import Build

_TEXT_OR_COMMENT = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|//.*|/\*(?s:.*?)\*/""")
_NAME = re.compile(r"[:|&]\s*[(`]?(\w+)")


def chosen_layers(names: Iterable[str] | str | None) -> tuple[str, ...]:
    """The layers named, in the schema's order. With no name, all of them."""
    lists = [names] if isinstance(names, str) else names or ()
    wanted = {name.strip().lower() for names in lists for name in names.split(",")}
    if unknown := sorted(wanted - set(LAYERS)):
        raise TreilleError(f"'{unknown[0]}' is no layer. Choose from {', '.join(LAYERS)}.")
    return tuple(layer for layer in LAYERS if layer in wanted or not wanted)


def is_whole(kind: Kind, layers: Collection[str]) -> bool:
    """Whether they hold all of a label or a type. A word is held only if an edge reaches it."""
    return kind.layer in layers and not kind.word


def reached(label: str, ends: Callable[[Kind, str], Iterable[pa.Array]]) -> pa.Array:
    """The ids at those ends of edges that may have this label. `ends` reads one such column."""
    import pyarrow as pa

    found = [
        ids.unique()
        for kind in EDGES.values()
        for column, labels in zip(kind.keys, (kind.starts, kind.ends), strict=True)
        if label in labels
        for ids in ends(kind, column)
    ]
    return pa.chunked_array(found, pa.string()).unique()


def layer_table(build: Build, kind: Kind, layers: Collection[str]) -> pa.Table:
    """What these layers hold of a label or an edge type."""
    import pyarrow.compute as pc

    def ends(edge: Kind, column: str) -> list[pa.Array]:
        return build.table(edge.table, [column])[column].chunks if edge.layer in layers else []

    if is_whole(kind, layers) or len(layers) == len(LAYERS):
        return build.table(kind.table)
    if kind.starts or not len(ids := reached(kind.name, ends)):
        return kind.arrow().empty_table()
    nodes = build.table(kind.table)
    return nodes.filter(pc.is_in(nodes["id"], ids))


@lru_cache(256)
def needed_by(cypher: str) -> tuple[Kind, ...]:
    """The edge types that a query names, and the labels that none of them brings along."""
    names = dict.fromkeys(_NAME.findall(_TEXT_OR_COMMENT.sub("", cypher)))
    edges = [EDGES[name] for name in names if name in EDGES]
    brought = {label for edge in edges for label in (*edge.starts, *edge.ends)}
    nodes = [NODES[name] for name in names if name in NODES and name not in brought]
    return (*edges, *(node for node in nodes if not node.word))


def layer_options(layers: Collection[str]) -> str:
    """The options of `load` and `export` that choose these layers."""
    return " ".join(f"--layer {layer}" for layer in LAYERS if layer in layers)
