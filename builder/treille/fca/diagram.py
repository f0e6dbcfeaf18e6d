"""The Hasse diagram of some concepts, with reduced labels, and where to place its parts."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression

from treille.errors import TreilleError
from treille.fca.bits import Array
from treille.fca.lattice import Lattice, Selection

MAX_NODES = 300
SWEEPS = 12
PULL = 0.97  # towards the middle, or parts that no edge joins would drift apart
GAP = 14  # pixels between neighbours in a layer

Edge = tuple[int, int]


class Node(NamedTuple):
    concept: int
    support: int
    attributes: list[str]  # those that no concept drawn above it has
    objects: list[str]  # those that no concept drawn below it has


class Diagram(NamedTuple):
    nodes: list[Node]  # each after all those above it
    edges: list[Edge]  # places in `nodes`: upper, lower


def hasse_diagram(lattice: Lattice, concepts: Selection = None) -> Diagram:
    """The order among these concepts alone: an edge may pass over concepts that are left out."""
    chosen = np.unique(lattice.select(concepts))
    if len(chosen) > MAX_NODES:
        raise TreilleError(
            f"A diagram holds {MAX_NODES} concepts at most, and this has {len(chosen):,}. "
            "Draw a part of it, with --around, --top or --min-support."
        )
    chosen = chosen[np.argsort(-lattice.support[chosen], kind="stable")]
    intents, extents = lattice.intents(chosen).toarray(), lattice.extents(chosen).toarray()
    above = ~(intents @ ~intents.T) & ~np.eye(len(chosen), dtype=bool)
    covers = above & ~(above @ above)
    context, nodes = lattice.context, []
    for i, concept in enumerate(chosen.tolist()):
        attributes = np.flatnonzero(intents[i] & ~intents[covers[:, i]].any(axis=0))
        objects = np.flatnonzero(extents[i] & ~extents[covers[i]].any(axis=0))
        names = [context.attributes[a] for a in attributes], [context.objects[o] for o in objects]
        nodes.append(Node(concept, int(lattice.support[concept]), *names))
    return Diagram(nodes, [(upper, lower) for upper, lower in np.argwhere(covers).tolist()])


class Layout(NamedTuple):
    """Places of the nodes, then of the waypoints by which long edges cross a layer."""

    layer: list[int]
    x: Array
    routes: list[list[int]]  # for each edge, its points from the top down


def lay_out(edges: list[Edge], widths: list[float]) -> Layout:
    """Sugiyama's method: layers by depth, then each point drawn towards its neighbours."""
    layer = [0] * len(widths)
    for upper, lower in edges:
        layer[lower] = max(layer[lower], layer[upper] + 1)
    routes = []
    for upper, lower in edges:
        crossed = range(layer[upper] + 1, layer[lower])
        routes.append([upper, *range(len(layer), len(layer) + len(crossed)), lower])
        layer += crossed
    ups: list[list[int]] = [[] for _ in layer]
    downs: list[list[int]] = [[] for _ in layer]
    for route in routes:
        for upper, lower in pairwise(route):
            ups[lower].append(upper)
            downs[upper].append(lower)

    room = np.pad(np.array(widths, float), (0, len(layer) - len(widths))) + GAP
    rows = [np.flatnonzero(np.equal(layer, depth)) for depth in range(max(layer, default=-1) + 1)]
    both = [above + below for above, below in zip(ups, downs, strict=True)]
    x = np.zeros(len(layer))
    for neighbours, order in [(ups, rows), (downs, rows[::-1])] * SWEEPS + [(both, rows)] * SWEEPS:
        for row in order:
            wanted = np.array([x[neighbours[point] or [point]].mean() for point in row.tolist()])
            x[row] = _spread(PULL * wanted, room[row])
    return Layout(layer, x - (x - room / 2).min(initial=0), routes)


def _spread(wanted: Array, room: Array) -> Array:
    """The places nearest to those wanted at which no two points overlap."""
    order = np.argsort(wanted, kind="stable")
    packed = np.cumsum(room[order]) - room[order] / 2
    places = np.empty(len(wanted))
    places[order] = isotonic_regression(wanted[order] - packed).x + packed
    return places
