"""The routes of the query library and of the console."""

import asyncio
import io
from threading import Event
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from treille.graph.arguments import suggested
from treille.graph.library import find_query, library
from treille.graph.rows import QueryError, Rows
from treille.graph.schema import EDGES, NODES, Kind
from treille.web.live import Current, Served
from treille.web.models import Arguments, Cypher, LibraryQuery, Result, Value

router = APIRouter(prefix="/api", tags=["query"])

Format = Literal["json", "csv"]
SUGGESTED = 20
LISTED = 500  # values, before anything is typed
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


@router.get("/queries/{name}/values")
def values(
    now: Current, name: str, parameter: str, q: Annotated[str, Query(max_length=300)] = ""
) -> list[Value]:
    """Values for a parameter of a query, from the start of one."""
    known = find_query(name).parameters
    if parameter not in known:
        raise QueryError(f"{name} takes: {', '.join(known) or 'no parameter'}.")
    kind, graph = known[parameter].kind, now.graph
    return list(
        map(
            Value,
            suggested(kind, q, SUGGESTED if q else LISTED, graph.speller, graph.names)
            if kind
            else (),
        )
    )


@router.post("/queries/{name}", response_model=Result, responses=_OR_CSV)
def run(live: Served, name: str, body: Arguments, format: Format = "json") -> Result | Response:
    """Run a query of the library."""
    return _answer(*live.ask(lambda graph: graph.rows(name, **body.parameters)), format)


@router.post("/query", response_model=Result, responses=_OR_CSV)
async def console(
    live: Served, request: Request, body: Cypher, format: Format = "json"
) -> Result | Response:
    """Run Cypher that only reads the graph, within limits. Hanging up stops it."""
    stop = Event()
    hang_up = asyncio.ensure_future(request.receive())  # all that can follow the body
    hang_up.add_done_callback(lambda _: stop.set())
    try:
        return await run_in_threadpool(
            lambda: _answer(*live.ask(lambda graph: graph.console(body.cypher, stop=stop)), format)
        )
    finally:
        hang_up.cancel()


def _answer(rows: Rows, stale: bool, format: Format) -> Result | Response:
    if format == "json":
        return Result(rows.columns, rows.rows, rows.truncated, stale, rows.notes)
    text = io.StringIO(newline="")
    rows.write_csv(text)
    headers = {
        "content-disposition": 'attachment; filename="treille.csv"',
        "treille-truncated": str(rows.truncated).lower(),
    }
    # Without a byte-order mark, Excel does not read the file as UTF-8.
    return Response(text.getvalue().encode("utf-8-sig"), headers=headers, media_type="text/csv")
