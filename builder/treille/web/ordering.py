"""Which of a node's neighbours a page shows first, and how many."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from treille.graph.schema import EDGES, LINKS
from treille.review.index import GraphIndex
from treille.web.models import Direction

# The column of a node's own id, then that of its neighbour's.
ENDS: dict[Direction, tuple[str, str]] = {"out": ("from_id", "to_id"), "in": ("to_id", "from_id")}

_STRENGTH = {
    "IMPLIES": "confidence",
    "ALTERNATES_WITH": "support",
    "ALIGNED_WITH": "f",
    "APPROPRIATE_TO": "weight",
}


def first(type: str, direction: Direction) -> int:
    """How many neighbours a page begins with. Words take little room, and concepts much."""
    if _far_labels(type, direction) == ("Concept",):
        return 5
    return (
        40 if direction == "in" and (type in LINKS or type in ("IN_EXTENT", "HAS_FEATURE")) else 10
    )


def ranks(index: GraphIndex, type: str, direction: Direction) -> NDArray[np.float64] | None:
    """A sort key for each unscored edge of a type, where the order of ids is not the best."""
    edges = index.table(type)
    far, labels = edges[ENDS[direction][1]], _far_labels(type, direction)
    if type in _STRENGTH:
        return -edges[_STRENGTH[type]].to_numpy().astype(float)
    if type == "HAS_FRAME":  # the best attested, then the commonest frames
        ties = _alphabetical(index, far) if labels == ("Verb",) else -_shares(far, far)
        return ties - pc.list_value_length(edges["sources"]).to_numpy()
    if labels == ("Verb",) and type not in LINKS:
        return _alphabetical(index, far)
    if (type, direction) == ("HAS_VERB_SENSE", "out"):
        senses = index.table("VerbSense")
        return senses["rank"].take(pc.index_in(far, senses["id"])).to_numpy().astype(float)
    if labels == ("Construction",) and type not in LINKS:
        licences = index.table("LICENSES")
        return -_shares(far, licences["to_id"].filter(licences["accepted"]))
    if labels != ("Concept",):
        return None
    concepts = index.table("Concept")
    rows = pc.index_in(far, concepts["id"]).to_numpy().astype(int)
    support = concepts["support"].to_numpy()[rows]
    # Selected concepts first: a verb's most specific, and otherwise the most general.
    size = support if type == "IN_EXTENT" else -support
    return size - 1e9 * concepts["selected"].to_numpy()[rows]


def _far_labels(type: str, direction: Direction) -> tuple[str, ...]:
    return EDGES[type].ends if direction == "out" else EDGES[type].starts


def _alphabetical(index: GraphIndex, verbs: pa.ChunkedArray) -> NDArray[np.float64]:
    """Each verb's place in a French dictionary, from 0 to under 1."""
    ordered = index.table("Verb").sort_by([("key", "ascending"), ("id", "ascending")])["id"]
    return pc.index_in(verbs, ordered).fill_null(0).to_numpy() / (1 + len(ordered))


def _shares(ids: pa.ChunkedArray, among: pa.ChunkedArray) -> NDArray[np.float64]:
    """The share of a column's rows that hold each id."""
    values, counts = among.value_counts().flatten()
    return counts.take(pc.index_in(ids, values)).fill_null(0).to_numpy() / (1 + len(among))
