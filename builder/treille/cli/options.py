"""Options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

HomeOption = Annotated[
    Path | None,
    typer.Option(
        "--home",
        envvar="TREILLE_HOME",
        metavar="DIR",
        help="The folder of builds, settings and decisions.",
        show_default="./treille-home",
    ),
]
Neo4jOption = Annotated[
    str | None,
    typer.Option(
        "--neo4j",
        metavar="URI",
        help="Ask this Neo4j server, with NEO4J_USERNAME and NEO4J_PASSWORD.",
    ),
]
MirrorOption = Annotated[
    Path | None,
    typer.Option(
        "--mirror",
        envvar="TREILLE_MIRROR",
        metavar="DIR",
        help="Read the sources from this folder, not from the network.",
    ),
]
CorpusSentencesOption = Annotated[
    bool, typer.Option("--corpus-sentences", help="Keep the evidence quoted from your own corpus.")
]
WorkersOption = Annotated[
    int | None,
    typer.Option("--workers", min=1, help="Processes to use.", show_default="every core"),
]


def pairs(arguments: Iterable[str], option: str) -> dict[str, str]:
    """The values of a repeated NAME=VALUE option, by name."""
    found: dict[str, str] = {}
    for argument in arguments:
        name, equals, value = argument.partition("=")
        if not (name and equals):
            raise typer.BadParameter(f"write NAME=VALUE, not '{argument}'", param_hint=option)
        if name in found:
            raise typer.BadParameter(f"'{name}' is given twice", param_hint=option)
        found[name] = value
    return found
