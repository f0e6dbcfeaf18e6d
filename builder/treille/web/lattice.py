"""Parts of the lattice, small enough to draw."""

from treille.core.ids import split_id
from treille.web.models import Concept, Diagram, Direction
from treille.web.views import Views

SAMPLE_VERBS = 6


def around(views: Views, identifier: str, width: int) -> Diagram:
    """A concept between its upper and lower neighbours, `width` of each at most."""
    upper, more_above = _covers(views, identifier, "out", width)
    lower, more_below = _covers(views, identifier, "in", width)
    levels = dict.fromkeys(upper, 0) | {identifier: 1} | dict.fromkeys(lower, 2)
    edges = [(identifier, other) for other in upper] + [(other, identifier) for other in lower]
    return _diagram(views, levels, edges, more_above + more_below)


def aligned(views: Views, most: int) -> Diagram:
    """The concepts best aligned with a grid, and their order (Falk and Gardent, figure 3)."""
    edges = views.index.table("ALIGNED_WITH").sort_by([("f", "descending")]).to_pylist()
    best = list(dict.fromkeys(e["from_id"] for e in edges if split_id(e["to_id"])[0] == "Grid"))
    intents = {
        concept: {edge["to_id"] for edge in views.index.edges("HAS_INTENT", "from_id", concept)}
        for concept in best[:most]
    }
    levels: dict[str, int] = {}
    covers = []
    for concept in sorted(intents, key=lambda concept: len(intents[concept])):
        above = [other for other in levels if intents[other] < intents[concept]]
        nearest = [a for a in above if not any(intents[a] < intents[other] for other in above)]
        covers += [(concept, other) for other in nearest]
        levels[concept] = 1 + max((levels[other] for other in nearest), default=-1)
    return _diagram(views, levels, covers, len(best) - len(levels))


def _covers(views: Views, identifier: str, way: Direction, width: int) -> tuple[list[str], int]:
    places = views.places(identifier, "SUBCONCEPT_OF", way)
    shown = views.neighbours("SUBCONCEPT_OF", way, places[:width])
    return [neighbour.node.id for neighbour in shown], len(places) - len(shown)


def _diagram(
    views: Views, levels: dict[str, int], edges: list[tuple[str, str]], hidden: int
) -> Diagram:
    every = views.index.table("Concept")
    top = every["id"][int(every["support"].to_numpy().argmax())].as_py() if len(every) else ""
    concepts = [_concept(views, identifier, level) for identifier, level in levels.items()]
    return Diagram(concepts, edges, hidden, top)


def _concept(views: Views, identifier: str, level: int) -> Concept:
    intent = views.neighbours("HAS_INTENT", "out", views.places(identifier, "HAS_INTENT", "out"))
    extent = views.places(identifier, "IN_EXTENT", "in")
    spread = extent[:: max(1, len(extent) // SAMPLE_VERBS)][:SAMPLE_VERBS]
    alignments = views.places(identifier, "ALIGNED_WITH", "out")
    return Concept(
        **views.index.nodes([identifier])[identifier],
        level=level,
        intent=[neighbour.node for neighbour in intent],
        verbs=[verb.node.title for verb in views.neighbours("IN_EXTENT", "in", spread)],
        aligned=views.neighbours("ALIGNED_WITH", "out", alignments),
    )
