"""`treille load`."""

from typing import Annotated

import typer

import treille
from treille.cli.options import CorpusSentencesOption, HomeOption
from treille.graph.schema import LAYERS

LayerOption = Annotated[
    list[str] | None,
    typer.Option(
        "--layer",
        metavar="NAME",
        help=f"Only this layer: {', '.join(LAYERS)}. Repeatable.",
        show_default="all",
    ),
]


def command(
    neo4j: Annotated[
        str,
        typer.Option(
            metavar="URI",
            help="Such as bolt://localhost:7687. Set NEO4J_USERNAME and NEO4J_PASSWORD.",
        ),
    ],
    layer: LayerOption = None,
    force: Annotated[
        bool, typer.Option("--force", help="Write every table again, changed or not.")
    ] = False,
    corpus_sentences: CorpusSentencesOption = False,
    home: HomeOption = None,
) -> None:
    """Load the build into Neo4j, leaving its other data alone."""
    from treille.cli.console import TerminalProgress

    loaded = treille.load(
        neo4j,
        home,
        layers=layer,
        force=force,
        corpus_sentences=corpus_sentences,
        progress=TerminalProgress(),
    )
    verb = "now holds" if loaded.written else "already held"
    print(f"{neo4j} {verb} the build: {loaded.nodes:,} nodes and {loaded.edges:,} edges.")
