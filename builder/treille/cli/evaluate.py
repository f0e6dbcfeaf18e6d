"""`treille evaluate`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from treille.cli.options import HomeOption, MirrorOption

if TYPE_CHECKING:
    from treille.evaluation.harness import Section


def command(
    task: Annotated[
        Literal["verbs", "nominalizations", "wordnet", "artifacts", "text"],
        typer.Argument(help="The method to score."),
    ],
    gold: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A gold file, or a folder of them.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the tables as JSON.")] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Draw the experiments in this folder.")
    ] = None,
    mirror: MirrorOption = None,
    home: HomeOption = None,
) -> None:
    """Score a method against gold, beside its paper's method and the baselines."""
    from treille.cli.console import TerminalProgress
    from treille.evaluation.run import evaluate

    progress = TerminalProgress()
    sections = evaluate(task, home, gold=gold, mirror=mirror, plots=plot, progress=progress)
    if as_json:
        document = {
            name: {
                "title": section.title,
                "note": section.note,
                "rows": json.loads(section.rows.to_json(orient="records", double_precision=4)),
            }
            for name, section in sections.items()
        }
        print(json.dumps(document, ensure_ascii=False, indent=1))
    else:
        for section in sections.values():
            _print_section(section)


def _print_section(section: "Section") -> None:
    from treille.cli.console import out

    out.print(f"\n{section.title}", style="bold")
    if len(section.rows):
        print(section.rows.to_string(index=False, na_rep="", float_format=_figure))
    if section.note:
        out.print(section.note, style="dim")


def _figure(value: float) -> str:
    return f"{value:.1f}" if value > 1 else f"{value:.3g}"
