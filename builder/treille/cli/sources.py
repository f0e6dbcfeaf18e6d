"""`treille sources`."""

from pathlib import Path
from typing import Annotated

import typer

from treille.cli.options import MirrorOption


def command(
    download: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Download every source into this mirror folder."),
    ] = None,
    mirror: MirrorOption = None,
) -> None:
    """List the sources with their version, licence and state."""
    from rich.table import Table
    from rich.text import Text

    from treille.cli.console import TerminalProgress, out
    from treille.sources.download import fill_mirror, states

    if download:
        fill_mirror(download, TerminalProgress())
    table = Table("source", "role", "version", "licence", "state", box=None, pad_edge=False)
    for column in table.columns:
        column.no_wrap = column.header != "licence"
    for source, state in states(download or mirror):
        table.add_row(*map(Text, (source.name, source.role, source.version, source.licence, state)))
    out.print(table)
