"""`treille query`."""

from itertools import groupby
from typing import Annotated

import typer

from treille.cli.options import HomeOption, Neo4jOption, pairs
from treille.cli.tables import Format, FormatOption, print_rows
from treille.cli.text import wrapped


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
        str | None,
        typer.Option(
            metavar="TEXT",
            help="Run this Cypher. It cannot change the graph, but it can read and write files "
            "with your rights.",
        ),
    ] = None,
    format_: FormatOption = "table",
    source: Annotated[
        bool, typer.Option("--source", help="Print the query's description and Cypher.")
    ] = False,
    neo4j: Neo4jOption = None,
    home: HomeOption = None,
) -> None:
    """Run a query of the library, or your own Cypher."""
    from treille.cli.opening import open_graph
    from treille.graph.library import find_query

    values = pairs(param or (), "--param")
    if name is not None and cypher is not None:
        raise typer.BadParameter("give a query's name or --cypher, not both")
    if name is not None:
        query = find_query(name)
        if source:
            return print(query.file.read_text(encoding="utf-8"), end="")
        with open_graph(home, neo4j) as graph:
            print_rows(graph.rows(name, **values), format_)
    elif cypher is not None:
        with open_graph(home, neo4j) as graph:
            typed = {key: _value(text) for key, text in values.items()}
            print_rows(graph.cypher_rows(cypher, **typed), format_)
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
        return print_rows(Rows(["name", "group", "parameters", "description"], rows), format_)
    for group, members in groupby(queries, lambda query: query.group):
        typer.secho(group.capitalize(), bold=True)
        for query in members:
            typer.echo(f"  {typer.style(query.name, fg='cyan')}  {query.usage}".rstrip())
            typer.echo(wrapped(query.summary, 6, dim=True))
    typer.echo("\nFor example: treille query verb_frame_grids --param verb=donner", err=True)
