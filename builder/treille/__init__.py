"""Treille: an open lexical knowledge graph of French.

Each public name is imported at its first use, so that `import treille` costs nothing.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from treille.errors import TreilleError
from treille.progress import QUIET, Progress

if TYPE_CHECKING:
    from pathlib import Path

    from treille.evaluation.run import evaluate
    from treille.export.exporter import Exporter
    from treille.graph.api import Graph
    from treille.pipeline.build import build
    from treille.pipeline.diff import diff

__version__ = "0.1.0"
__all__ = ["Exporter", "Graph", "TreilleError", "build", "diff", "evaluate", "open"]

_MODULES = {
    "Exporter": "export.exporter",
    "Graph": "graph.api",
    "build": "pipeline.build",
    "diff": "pipeline.diff",
    "evaluate": "evaluation.run",
}


def open(
    home: Path | str | None = None, neo4j: str | None = None, progress: Progress = QUIET
) -> Graph:
    """The graph of a home folder, with the latest decisions; or the one in a Neo4j server."""
    from treille.graph.api import Graph
    from treille.pipeline.refresh import refresh

    if not neo4j:
        refresh(home, progress)
    return Graph(home, neo4j)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'treille' has no attribute '{name}'")
    return getattr(import_module(f"treille.{_MODULES[name]}"), name)
