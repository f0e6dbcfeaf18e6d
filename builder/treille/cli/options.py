"""Options that several commands share."""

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
