"""Correcting the graph: queues of links to judge, and decisions that outrank sources and models.

A new decision reaches queries as a revision: a hard link to the store, with the edits in ladybug's
write-ahead log. Exports, loads and decisions on over 300 words reassemble the graph from the
build's own tables.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from treille.graph.links import Key, Link
from treille.review.decisions import Decision
from treille.review.keys import link_key

if TYPE_CHECKING:
    from treille.review.desk import Desk, StaleView
    from treille.review.sheets import export_sheet, import_sheet

__all__ = [
    "Decision",
    "Desk",
    "Key",
    "Link",
    "StaleView",
    "export_sheet",
    "import_sheet",
    "link_key",
]

# Imported at first use: they load Arrow, and whoever only reads the log need not wait for it.
_MODULES = {"Desk": "desk", "StaleView": "desk", "export_sheet": "sheets", "import_sheet": "sheets"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'treille.review' has no attribute '{name}'")
    return getattr(import_module(f"treille.review.{_MODULES[name]}"), name)
