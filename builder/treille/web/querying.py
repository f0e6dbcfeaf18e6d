"""The routes of the query library and of the console."""

import io
from typing import Any, Literal

from fastapi import APIRouter, Response

from treille.graph.library import library
from treille.graph.rows import Rows
from treille.graph.schema import EDGES, NODES, Kind
from treille.web.live import Served
from treille.web.models import Arguments, Cypher, LibraryQuery, Result

router = APIRouter(prefix="/api", tags=["query"])

Format = Literal["json", "csv"]
_OR_CSV: dict[int | str, Any] = {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}


@router.get("/schema")
def schema() -> list[Kind]:
    """The labels and edge types, with their properties."""
    return [*NODES.values(), *EDGES.values()]


@router.get("/queries")
def queries(live: Served) -> list[LibraryQuery]:
    """The library of documented queries."""
    if not live.server:
        live.prepare()
    return [
        LibraryQuery(q.name, q.group, q.doc, q.cypher, list(q.parameters.values()), q.staged)
        for q in library().values()
    ]


@router.post("/queries/{name}", response_model=Result, responses=_OR_CSV)
def run(live: Served, name: str, body: Arguments, format: Format = "json") -> Result | Response:
    """Run a query of the library."""
    return _answer(*live.ask(lambda graph: graph.rows(name, **body.parameters)), format)


@router.post("/query", response_model=Result, responses=_OR_CSV)
def console(live: Served, body: Cypher, format: Format = "json") -> Result | Response:
    """Run Cypher that only reads the graph, within limits of time, memory and rows."""
    return _answer(*live.ask(lambda graph: graph.console(body.cypher)), format)


def _answer(rows: Rows, stale: bool, format: Format) -> Result | Response:
    if format == "json":
        return Result(rows.columns, rows.rows, rows.truncated, stale)
    text = io.StringIO(newline="")
    rows.write_csv(text)
    headers = {
        "content-disposition": 'attachment; filename="treille.csv"',
        "treille-truncated": str(rows.truncated).lower(),
    }
    # Without a byte-order mark, Excel does not read the file as UTF-8.
    return Response(text.getvalue().encode("utf-8-sig"), headers=headers, media_type="text/csv")
