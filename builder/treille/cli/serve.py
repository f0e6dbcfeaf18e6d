"""`treille serve`."""

import sys
from typing import Annotated

import typer

from treille.cli.options import HomeOption, Neo4jOption

LOOPBACK = "127.0.0.1"


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    neo4j: Neo4jOption = None,
    browse: Annotated[bool, typer.Option("--open", help="Open it in your browser.")] = False,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Beyond loopback, a token is asked.")
    ] = LOOPBACK,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also answer to this host name.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Open the explorer, the review desk and their JSON API."""
    from treille.web.server import serve

    def ready(url: str) -> None:
        print(url, flush=True)
        if "token=" in url:
            print("Whoever has this token can record decisions.", file=sys.stderr)
        print("The explorer is ready. Stop it with Ctrl+C.", file=sys.stderr)
        if browse:
            typer.launch(url)

    serve(home, port=port, host=host, neo4j=neo4j, allowed_hosts=allow_host or (), ready=ready)
