"""How Treille's graph is told from the rest of a Neo4j database, and known to be whole."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from treille.graph.schema import EDGES, NODES
from treille.home import BUILD_FORMAT, Build

NODE_MARK = "Treille"  # a label on each node, beside its own
EDGE_MARK = "treille"  # a property, true, on each edge
STATE_LABEL = "TreilleLoad"  # of the one node whose properties are `load_state`

_NODE = re.compile(r"(\(\s*\w*\s*:\s*)([A-Z][\w|]*)")
_EDGE = re.compile(r"(-\[[^\]{]*)(?:\{([^}]*)\})?\]")


def table_digests(build: Build, corpus_sentences: bool) -> dict[str, str]:
    """The digest of what a load sends for each label and edge type."""
    return {
        name: build.manifest["tables"][kind.table] + "+corpus" * (corpus_sentences and kind.scored)
        for name, kind in (NODES | EDGES).items()
    }


def load_state(build: Build, tables: Mapping[str, str], whole: bool = True) -> dict[str, Any]:
    """What a database says of itself, once it holds the tables that have these digests."""
    return {"whole": whole, "build": build.id, "format": BUILD_FORMAT, "tables": json.dumps(tables)}


@cache
def confined(cypher: str) -> str:
    """The query, blind to what is not marked.

    Marked edges join only marked nodes, so a pattern may leave its further nodes unlabelled.
    """
    cypher = _NODE.sub(rf"\1{NODE_MARK}&(\2)", cypher)
    return _EDGE.sub(
        lambda m: f"{m[1]} {{{m[2] + ', ' if m[2] else ''}{EDGE_MARK}: true}}]", cypher
    )
