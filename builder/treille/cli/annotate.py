"""`treille annotate`."""

import sys
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from treille.cli.options import HomeOption
from treille.core.progress import Progress


class _RareProgress(Progress):
    """Most runs have no job to show, and the terminal's library is slow to import."""

    def task(self, activity: str) -> Any:
        from treille.cli.console import TerminalProgress

        return TerminalProgress().task(activity)


def command(
    file: Annotated[Path, typer.Argument(help="CoNLL-U (*.conllu) or French text (*.txt).")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Write to this file, which may be compressed."),
    ] = None,
    format: Annotated[
        Literal["conllu", "json"],
        typer.Option(help="CoNLL-U with marks in MISC, or a record for each predicate."),
    ] = "conllu",
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The spaCy model, or its folder, that parses text."),
    ] = None,
    home: HomeOption = None,
) -> None:
    """Mark a text's predicates with sense, class and roles, and its artifact nouns."""
    from treille.annotation import annotated
    from treille.core.output import output_file
    from treille.core.tally import Tally
    from treille.home import Home

    tally = Tally()
    pieces = annotated(file, home, format, model, tally, _RareProgress())
    if out:
        from treille.pipeline.inputs import home_inputs

        inputs = [file.expanduser(), *([Path(model)] if model else [])]
        with output_file(out, chain(inputs, home_inputs(Home(home)))) as stream:
            stream.writelines(pieces)
    else:
        sys.stdout.buffer.writelines(pieces)
    for warning in tally.warnings:
        from treille.cli.console import err

        err.print(f"Warning: {warning}", style="yellow")
