"""`treille query`."""

from __future__ import annotations

import sys
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from treille.cli.options import HomeOption, Neo4jOption, pairs
from treille.cli.text import RareProgress, aligned, width, wrapped

if TYPE_CHECKING:
    from treille.graph.rows import Rows

Format = Literal["table", "csv", "json"]


def command(
    name: Annotated[
        str | None, typer.Argument(help="A query of the library. With none, list them.")
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(
            "--param",
            "-p",
            metavar="NAME=VALUE",
            help="A parameter. With --cypher, a value that is valid JSON is read as JSON.",
        ),
    ] = None,
    cypher: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Run this Cypher, which may only read.")
    ] = None,
    format_: Annotated[Format, typer.Option("--format", help="How to print the rows.")] = "table",
    source: Annotated[
        bool, typer.Option("--source", help="Print the query's description and Cypher.")
    ] = False,
    neo4j: Neo4jOption = None,
    home: HomeOption = None,
) -> None:
    """Run a query of the library, or your own Cypher."""
    import treille
    from treille.graph.library import find_query

    values = pairs(param or (), "--param")
    if name is not None and cypher is not None:
        raise typer.BadParameter("give a query's name or --cypher, not both")
    if name is not None:
        query = find_query(name)
        if source:
            return print(query.file.read_text(encoding="utf-8"), end="")
        with treille.open(home, neo4j, RareProgress()) as graph:
            _print_rows(graph.rows(name, **values), format_)
    elif cypher is not None:
        with treille.open(home, neo4j, RareProgress()) as graph:
            typed = {key: _value(text) for key, text in values.items()}
            _print_rows(graph.cypher_rows(cypher, **typed), format_)
    else:
        _print_library(format_)


def _value(text: str) -> object:
    import msgspec

    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        return text


def _print_library(format_: Format) -> None:
    from treille.graph.library import library
    from treille.graph.rows import Rows

    queries = library().values()
    if format_ != "table":
        rows = [[query.name, query.group, list(query.parameters), query.doc] for query in queries]
        return _print_rows(Rows(["name", "group", "parameters", "description"], rows), format_)
    for group, members in groupby(queries, lambda query: query.group):
        typer.secho(group.capitalize(), bold=True)
        for query in members:
            typer.echo(f"  {typer.style(query.name, fg='cyan')}  {query.usage}".rstrip())
            typer.echo(wrapped(query.summary, 6, dim=True))
    typer.echo("\nFor example: treille query verb_frame_grids --param verb=donner", err=True)


def _print_rows(answer: Rows, format_: Format) -> None:
    import msgspec

    if format_ == "json":
        print(msgspec.json.format(msgspec.json.encode(answer.records(), enc_hook=str)).decode())
    elif format_ == "csv":
        answer.write_csv(sys.stdout)
    else:
        _print_table(answer)


def _print_table(answer: Rows) -> None:
    rows = [
        [_reasons(value) if name == "evidence" else value for name, value in zip(answer.columns, row, strict=True)]
        for row in answer.rows
    ]
    room = width()
    lines = aligned([answer.columns, *rows])
    fitted = [line if not room or len(line) <= room else f"{line[: room - 1]}…" for line in lines]
    typer.echo("\n".join([typer.style(fitted[0], bold=True), *fitted[1:]]))
    cut = " Cut to the screen: --format csv or json gives them whole." if fitted != lines else ""
    typer.secho(f"{len(rows):,} row{'s' * (len(rows) != 1)}.{cut}", dim=True, err=True)


def _reasons(evidence: object) -> object:
    """A link's evidence, in words. A column of the user's may have that name and hold anything."""
    import msgspec

    from treille.links import read_evidence

    try:
        return " · ".join(f"{reason.kind}: {reason.text}" for reason in read_evidence(str(evidence)))
    except msgspec.DecodeError:
        return evidence
