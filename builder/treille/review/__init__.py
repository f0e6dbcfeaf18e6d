"""Correcting the graph: queues of links to judge, and decisions that outrank sources and models.

A new decision reaches queries as a revision: a hard link to the store, with the edits in ladybug's
write-ahead log. Exports, loads and decisions on over 300 words reassemble the graph from the
build's own tables.
"""

from treille.graph.links import Key, Link
from treille.review.decisions import Decision
from treille.review.desk import Desk, StaleView
from treille.review.keys import link_key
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
