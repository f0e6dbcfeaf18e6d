"""The routes that read the graph. They work in memory, so they need no thread of their own."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from treille import __version__
from treille.core.ids import split_id
from treille.core.tally import Count
from treille.graph.schema import EDGES, NODES
from treille.review.keys import LONGEST_NAME
from treille.web import lattice
from treille.web.live import Current, Served
from treille.web.models import (
    Diagram,
    Direction,
    Listed,
    Node,
    Overview,
    Page,
    Relation,
    Size,
    Source,
)
from treille.web.views import RELATIONS

router = APIRouter(prefix="/api", tags=["explore"])

Text = Annotated[str, Query(max_length=2 * LONGEST_NAME)]
Limit = Annotated[int, Query(ge=1, le=500)]
Offset = Annotated[int, Query(ge=0, le=10**9)]

# The labels that can be listed whole, each with the edges that give a node's size.
_LISTED = {
    "VerbnetClass": "MEMBER_OF",
    "Grid": "HAS_GRID",
    "Frame": "HAS_FRAME",
    "Feature": "HAS_FEATURE",
    "ArtifactClass": "IN_ARTIFACT_CLASS",
}


@router.get("/search")
async def search(now: Current, q: Text, label: Text = "", limit: Limit = 10) -> list[Node]:
    """Nodes by the start of their name, whatever its case, accents, ligatures or se."""
    if label and label not in NODES:
        raise HTTPException(404, f"There is no label {label}.")
    return now.finder.search(q, label or None, limit)


@router.get("/respell")
def respell(now: Current, q: Text) -> list[Node]:
    """Words that look like a text which names none."""
    lemmas = now.graph.respell(q)
    return now.views.nodes(word.id for lemma in lemmas for word in now.graph.lookup(lemma))


@router.get("/node", response_model=Page)
async def node(now: Current, id: Text, limit: Limit | None = None) -> Response:
    """A node, such as `verb:donner`, with the first (or `limit`) neighbours of each relation."""
    if page := now.views.encoded_page(id, limit):
        return Response(page, media_type="application/json")
    raise HTTPException(404, f"There is no {' '.join(split_id(id))} in this build.")


@router.get("/relation")
async def relation(
    now: Current, id: Text, type: Text, direction: Direction, offset: Offset = 0, limit: Limit = 100
) -> list[Relation]:
    """More of a node's neighbours in one relation."""
    if (type, direction) not in RELATIONS[split_id(id)[0]]:
        raise HTTPException(404, f"A {split_id(id)[0]} has no such relation.")
    return now.views.relations(id, type, direction, slice(offset, offset + limit))


@router.get("/nodes")
def nodes(now: Current, label: Text) -> list[Listed]:
    """Every class, grid, frame, feature or artifact class, the largest first."""
    if label not in _LISTED:
        raise HTTPException(404, f"These labels can be listed: {', '.join(_LISTED)}.")
    sizes = now.views.desk.degrees(_LISTED[label])
    found = now.views.nodes(now.views.index.table(label)["id"].to_pylist())
    return sorted((Listed(n, sizes[n.id]) for n in found), key=lambda listed: -listed.size)


@router.get("/lattice")
async def diagram(
    now: Current, id: Text = "", limit: Annotated[int, Query(ge=1, le=60)] = 10
) -> Diagram:
    """A concept among its neighbours; with no id, the concepts best aligned with a grid."""
    if not id:
        return lattice.aligned(now.views, limit)
    if not now.views.index.places("Concept", "id", id):
        raise HTTPException(404, f"There is no concept {id} in this build.")
    return lattice.around(now.views, id, limit)


@router.get("/build")
def overview(now: Current, live: Served) -> Overview:
    """The build's sources, licences and counts, and what it set aside."""
    manifest = now.build.manifest
    scored = [name for name, kind in EDGES.items() if kind.scored]
    sizes = manifest["sizes"] | {name: now.views.desk.degrees(name).total() for name in scored}
    return Overview(
        now.build.id,
        __version__,
        manifest["sample"],
        "neo4j" if live.server else "embedded",
        [Source(**source) for source in manifest["sources"]],
        [Size(name, kind.doc, sizes[name]) for name, kind in NODES.items()],
        [Size(name, kind.doc, sizes[name]) for name, kind in EDGES.items()],
        [Count(**{k: v for k, v in count.items() if k != "stage"}) for count in manifest["report"]],
        [warning["text"] for warning in manifest["warnings"]],
    )
