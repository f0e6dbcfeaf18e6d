"""How Treille's graph is told from the rest of a Neo4j database, and known to be whole."""

import json
import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from treille.core.digests import digest
from treille.graph.layers import is_whole
from treille.graph.notices import NOTICE
from treille.graph.schema import EDGES, LAYERS, NODES, Kind
from treille.home import BUILD_FORMAT, Build

NODE_MARK = "Treille"  # a label on each node, beside its own
EDGE_MARK = "treille"  # a property, true, on each edge
STATE_LABEL = "TreilleLoad"  # of the one node whose properties are `load_state`

_NODE = re.compile(r"(\(\s*\w*\s*:\s*)([A-Z][\w|]*)")
_EDGE = re.compile(r"(-\[[^\]{]*)(?:\{([^}]*)\})?\]")


def table_digests(build: Build, layers: Collection[str], corpus_sentences: bool) -> dict[str, str]:
    """The digest of what a load sends for each label and edge type."""
    tables = build.manifest["tables"]

    def sent(kind: Kind) -> str:
        if is_whole(kind, layers) or len(layers) == len(LAYERS):
            return tables[kind.table] + "+corpus" * (corpus_sentences and kind.scored)
        reaching = [
            tables[edge.table]
            for edge in EDGES.values()
            if edge.layer in layers and kind.name in (*edge.starts, *edge.ends)
        ]
        return digest([tables[kind.table], *reaching]) if reaching else ""

    return {name: sent(kind) for name, kind in (NODES | EDGES).items()}


def load_state(
    build: Build, layers: Collection[str], tables: Mapping[str, str], whole: bool = True
) -> dict[str, Any]:
    """What a database says of itself, once it holds the tables that have these digests."""
    return {
        "whole": whole,
        "build": build.id,
        "format": BUILD_FORMAT,
        "layers": list(layers),
        "tables": json.dumps(tables),
        "notice": NOTICE,
    }


def is_confined(cypher: str) -> bool:
    return f"{NODE_MARK}&(" in cypher


@cache
def confined(cypher: str) -> str:
    """The query, blind to what is not marked.

    Marked edges join only marked nodes, so a pattern may leave its further nodes unlabelled.
    """
    cypher = _NODE.sub(rf"\1{NODE_MARK}&(\2)", cypher)
    return _EDGE.sub(
        lambda m: f"{m[1]} {{{m[2] + ', ' if m[2] else ''}{EDGE_MARK}: true}}]", cypher
    )
