"""Printing rows as a table, CSV or JSON."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from treille.cli.text import aligned, width

if TYPE_CHECKING:
    from treille.graph.rows import Rows

Format = Literal["table", "csv", "json"]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the rows.")]


def print_rows(answer: Rows, format_: Format) -> None:
    import msgspec

    if format_ == "json":
        print(msgspec.json.format(msgspec.json.encode(answer.records(), enc_hook=str)).decode())
    elif format_ == "csv":
        answer.write_csv(sys.stdout)
    else:
        _print_table(answer)
    for note in answer.notes:
        typer.echo(note, err=True)


def _print_table(answer: Rows) -> None:
    rows = [
        [
            _reasons(value) if name == "evidence" else value
            for name, value in zip(answer.columns, row, strict=True)
        ]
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

    from treille.core.links import read_evidence

    try:
        return " · ".join(
            f"{reason.kind}: {reason.text}" for reason in read_evidence(str(evidence))
        )
    except msgspec.DecodeError:
        return evidence
