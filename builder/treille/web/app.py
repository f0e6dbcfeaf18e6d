"""The web application: the API, the static pages, and the guard in front of both."""

import mimetypes
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from treille import __version__
from treille.core.ids import PREFIXES
from treille.errors import InputError, TreilleError
from treille.home import Home
from treille.review import StaleView
from treille.web import analysing, artifact_classes, explore, querying, reviewing
from treille.web.guard import Guard, problem
from treille.web.live import Live
from treille.web.models import Problem

STATIC = Path(__file__).parent / "static"
_SECTIONS = {
    *(
        "",
        "search",
        "analyse",
        "browse",
        "lattice",
        "review",
        "decisions",
        "seeds",
        "queries",
        "console",
        "build",
    ),
    *(prefix.removesuffix(":") or "synset" for prefix in PREFIXES.values()),
}
# What a request got wrong, by pydantic's name for it.
_FAULTS = {
    "missing": "is missing",
    "json_invalid": "is not valid JSON",
    "int_parsing": "must be a whole number",
    "bool_parsing": "must be true or false",
    "string_type": "must be a text",
    "string_too_long": "may have {max_length} characters at most",
    "greater_than_equal": "must be {ge} or more",
    "less_than_equal": "must be {le} or less",
    "literal_error": "must be {expected}",
}


def create_app(
    home: Home | Path | str | None = None,
    neo4j: str | None = None,
    hosts: Iterable[str] = (),
    token: str = "",
) -> FastAPI:
    """The explorer of a home, for any ASGI server. It answers to loopback names and to `hosts`.

    With a `token`, it answers only to those who give it.
    """
    live = Live(Home(home), neo4j)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        live.close()

    app = FastAPI(
        title="Treille",
        version=__version__,
        summary="An open lexical knowledge graph of French",
        docs_url=None,  # FastAPI's own pages load their scripts from the network
        redoc_url=None,
        lifespan=lifespan,
        responses={"4XX": {"model": Problem}},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={TreilleError: _refused, RequestValidationError: _malformed},
    )
    app.exception_handler(StaleView)(reviewing.stale_view)
    app.state.live = live
    app.add_middleware(Guard, hosts=hosts, token=token)
    for routes in (explore, reviewing, artifact_classes, querying, analysing):
        app.include_router(routes.router)
    mimetypes.add_type("text/javascript", ".js")  # the registry of Windows may say otherwise
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_api_route("/{path:path}", _page, methods=["GET", "HEAD"], include_in_schema=False)
    return app


async def _page(path: str) -> Response:
    """Every page is one document, which draws what its address names."""
    section = path.partition("/")[0]
    if section == "api":
        return problem(404, "There is no such route for GET. /openapi.json describes the API.")
    return FileResponse(STATIC / "index.html", 200 if section in _SECTIONS else 404)


async def _refused(request: Request, error: TreilleError) -> Response:
    """A faulty decisions.tsv is not the request's fault."""
    return problem(409 if isinstance(error, InputError) else 400, str(error))


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    def said(fault: dict[str, Any]) -> str:
        name = next(part for part in reversed(fault["loc"]) if isinstance(part, str))
        wanted = _FAULTS.get(fault["type"], "is not as /openapi.json describes it")
        return f"The request's {name} {wanted.format_map(fault.get('ctx', {}))}."

    return problem(422, " ".join(map(said, error.errors())))
