"""`treille export`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from treille.cli.load import LayerOption
from treille.cli.options import CorpusSentencesOption, HomeOption
from treille.core.links import ORIGINS


def command(
    kind: Annotated[
        Literal["rdf", "lmf", "verbnet", "wolf", "csv"],
        typer.Argument(metavar="FORMAT", help="rdf, lmf, verbnet, wolf or csv."),
    ],
    out: Annotated[
        Path,
        typer.Argument(
            help="A .ttl, .nt or .jsonld file for rdf; .xml for lmf; .tab or .xml for wolf; a "
            "folder for verbnet and csv. Add .gz to compress a file."
        ),
    ],
    layer: LayerOption = None,
    min_score: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            help="Keep the links that score this or more, even doubted senses: 0 gives WOLF whole.",
            show_default="what Treille believes",
        ),
    ] = None,
    origin: Annotated[
        list[str] | None,
        typer.Option(
            help="Keep the links of this origin: source, inferred or reviewed. Repeatable."
        ),
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="IRI", help="rdf: the start of every IRI.")
    ] = None,
    additions: Annotated[
        bool, typer.Option("--additions", help="wolf: only the senses that WOLF lacks.")
    ] = False,
    corpus_sentences: CorpusSentencesOption = False,
    home: HomeOption = None,
) -> None:
    """Write the build as RDF, WordNet-LMF, VerbNet XML, WOLF or CSV for Neo4j."""
    from treille.cli.console import TerminalProgress
    from treille.export.exporter import Exporter

    options = {name: value for name, value in (("base", base), ("additions", additions)) if value}
    for name, only_for in (("base", "rdf"), ("additions", "wolf")):
        if name in options and kind != only_for:
            raise typer.BadParameter(f"only `export {only_for}` takes it", param_hint=f"--{name}")
    origins = [name.strip().lower() for names in origin or ORIGINS for name in names.split(",")]
    progress = TerminalProgress()
    exporter = Exporter(
        home,
        min_score=min_score,
        origins=origins,
        layers=layer,
        corpus_sentences=corpus_sentences,
        progress=progress,
    )
    with progress.task(f"Writing {out}"):
        getattr(exporter, kind)(out, **options)
