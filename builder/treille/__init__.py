"""Treille: an open lexical knowledge graph of French.

Each public name is imported at its first use, so that `import treille` costs nothing.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from treille.core.progress import QUIET, Progress
from treille.errors import TreilleError

if TYPE_CHECKING:
    from collections.abc import Iterable
    from pathlib import Path

    from treille.annotation import analyse, annotate
    from treille.corpus.parsing import parse
    from treille.evaluation.run import evaluate
    from treille.export.exporter import Exporter
    from treille.graph.api import Graph
    from treille.graph.load import Loaded
    from treille.pipeline.build import build
    from treille.pipeline.diff import diff
    from treille.review.desk import Desk

__version__ = "0.2.0"
__all__ = [
    "Desk",
    "Exporter",
    "Graph",
    "TreilleError",
    "analyse",
    "annotate",
    "build",
    "diff",
    "evaluate",
    "load",
    "open",
    "parse",
]

_MODULES = {
    "Desk": "review.desk",
    "Exporter": "export.exporter",
    "Graph": "graph.api",
    "analyse": "annotation",
    "annotate": "annotation",
    "build": "pipeline.build",
    "diff": "pipeline.diff",
    "evaluate": "evaluation.run",
    "parse": "corpus.parsing",
}


def open(
    home: Path | str | None = None, neo4j: str | None = None, progress: Progress = QUIET
) -> Graph:
    """The graph of a home folder, with the latest decisions; or the one in a Neo4j server."""
    from treille.graph.api import Graph
    from treille.pipeline.refresh import queryable

    return Graph(home, neo4j, build=None if neo4j else queryable(home, progress))


def load(
    uri: str,
    home: Path | str | None = None,
    *,
    layers: Iterable[str] | None = None,
    force: bool = False,
    corpus_sentences: bool = False,
    progress: Progress = QUIET,
) -> Loaded:
    """Make a Neo4j database hold a home's graph, or some `layers`, with the latest decisions."""
    from treille.graph.load import load
    from treille.pipeline.refresh import refresh

    refresh(home, progress)
    return load(
        uri, home, layers=layers, force=force, corpus_sentences=corpus_sentences, progress=progress
    )


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'treille' has no attribute '{name}'")
    return getattr(import_module(f"treille.{_MODULES[name]}"), name)
