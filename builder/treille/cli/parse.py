"""`treille parse`."""

from pathlib import Path
from typing import Annotated

import typer

from treille.cli.options import WorkersOption
from treille.corpus import DEFAULT_MODEL


def command(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files or folders of text (*.txt).")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write CoNLL-U into.")],
    model: Annotated[
        str, typer.Option(metavar="NAME", help="The spaCy model, or its folder.")
    ] = DEFAULT_MODEL,
    workers: WorkersOption = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Parse on this Dask cluster.")
    ] = None,
) -> None:
    """Parse plain French text into CoNLL-U."""
    from treille.cli import console
    from treille.core.tally import Tally
    from treille.corpus.parsing import parse

    tally, progress = Tally(), console.TerminalProgress()
    written = parse(
        paths,
        out,
        model=model,
        workers=workers,
        scheduler=scheduler,
        tally=tally,
        progress=progress,
    )
    for path in written:
        console.out.print(str(path), soft_wrap=True)
    for count in tally.counts:
        console.err.print(f"Passed over {count.number:,} {count.what}, as {count.examples[0]}")
