"""The routes that read the graph. Those that take no time need no thread of their own."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from treille import __version__
from treille.core.ids import split_id
from treille.core.tally import SET_ASIDE, Count
from treille.graph.schema import EDGES, LINKS, NODES
from treille.review import Desk
from treille.review.keys import LONGEST_NAME
from treille.web import lattice
from treille.web.listing import Listing, Order
from treille.web.live import Current, Served
from treille.web.models import (
    Diagram,
    Direction,
    Listed,
    Match,
    Node,
    Overview,
    Page,
    Relation,
    SetAside,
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
async def search(now: Current, q: Text, label: Text = "", limit: Limit = 10) -> list[Match]:
    """The nodes that a text names, in any form or spelling, then those whose name it begins."""
    return now.finder.search(q, _label(label), limit)


@router.get("/respell")
def respell(now: Current, q: Text, label: Text = "") -> list[Node]:
    """Nodes whose name is like a text which names none."""
    return now.finder.respell(q, _label(label))


def _label(name: str) -> str | None:
    if name and name not in NODES:
        raise HTTPException(404, f"There is no label {name}. They are: {', '.join(NODES)}.")
    return name or None


@router.get("/node", response_model=Page)
async def node(now: Current, id: Text, limit: Limit | None = None) -> Response:
    """A node, such as `verb:donner`, with the first (or `limit`) neighbours of each relation."""
    if page := now.views.encoded_page(id, limit):
        return Response(page, media_type="application/json")
    raise HTTPException(404, f"There is no {' '.join(split_id(id))} in this build.")


@router.get("/relation")
def relation(
    now: Current,
    id: Text,
    type: Text,
    direction: Direction,
    offset: Offset = 0,
    limit: Annotated[int, Query(ge=1, le=10_000)] = 100,
    filter: Text = "",
    order: Order = "best",
) -> list[Relation]:
    """More of a node's neighbours in one relation: those whose name or gloss holds `filter`."""
    if (type, direction) not in RELATIONS[split_id(id)[0]]:
        raise HTTPException(404, f"A {split_id(id)[0]} has no such relation.")
    part = slice(offset, offset + limit)
    return now.views.relations(id, type, direction, part, Listing(filter, order))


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
    starts = {name: _starts(now.views.desk, name) for name in LINKS}
    return Overview(
        now.build.id,
        __version__,
        manifest["sample"],
        "neo4j" if live.server else "embedded",
        [Source(**source) for source in manifest["sources"]],
        [Size(name, kind.doc, sizes[name]) for name, kind in NODES.items()],
        [Size(name, kind.doc, sizes[name], starts.get(name, 0)) for name, kind in EDGES.items()],
        [Count(**{k: v for k, v in count.items() if k != "stage"}) for count in manifest["report"]],
        [warning["text"] for warning in manifest["warnings"]],
    )


@router.get("/set-aside")
def set_aside(now: Current, subject: Text, what: Text) -> SetAside:
    """All that the build noted under one line of its report, of which /build has examples."""
    items = [
        row["item"]
        for name in now.build.tables
        if name.startswith(SET_ASIDE)
        for row in now.build.table(name).to_pylist()
        if (row["subject"], row["what"]) == (subject, what)
    ]
    counts = [
        c for c in now.build.manifest["report"] if (c["subject"], c["what"]) == (subject, what)
    ]
    if not counts:
        raise HTTPException(404, "The build's report has no such line. /api/build lists them.")
    return SetAside(sum(count["number"] for count in counts), items or counts[0]["examples"])


def _starts(desk: Desk, type: str) -> int:
    """How many nodes have a link of this type in the graph."""
    table = desk.index.table(type)
    believed = table["from_id"].filter(table["accepted"]).unique().to_pylist()
    decided = {key.from_id for key in desk.outcome().links if key.type == type}
    kept = [i for i in decided if any(link.accepted for link in desk.links(type, "from_id", i))]
    return len(set(believed) - decided) + len(kept)
