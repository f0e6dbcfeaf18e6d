"""`treille diff`."""

from pathlib import Path
from typing import Annotated

import typer

from treille.cli.tables import FormatOption


def command(
    old: Annotated[Path, typer.Argument(help="The home of the earlier build.")],
    new: Annotated[Path, typer.Argument(help="The home of the later build.")],
    types: Annotated[
        list[str] | None, typer.Option("--type", help="Compare only this edge type. Repeatable.")
    ] = None,
    min_change: Annotated[
        float, typer.Option(min=0, help="How far a score must move to count as changed.")
    ] = 0.1,
    limit: Annotated[
        int, typer.Option(min=0, help="In a table, the most links to show of each type and change.")
    ] = 20,
    format_: FormatOption = "table",
) -> None:
    """Show the links that two builds differ in."""
    from treille.cli.tables import print_rows
    from treille.graph.rows import Rows
    from treille.pipeline.diff import diff

    changes = diff(old, new, types=types or (), min_change=min_change)
    if format_ == "table":
        if changes.empty:
            print("The two builds have the same links.")
            return
        groups = changes.groupby(["type", "change"], sort=False)
        counts = groups.size().unstack(fill_value=0)
        print(counts.rename_axis(index=None, columns=None).to_string(), end="\n\n")
        if not limit:
            return
        changes = groups.head(limit).dropna(axis="columns", how="all")
    values = changes.astype(object).where(changes.notna(), None)
    print_rows(Rows(list(changes), values.to_numpy().tolist()), format_)
