"""`treille lattice`."""

import logging
import math
import re
import sys
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from treille import fca
from treille.cli.options import pairs
from treille.core.files import format_suffix
from treille.core.output import check_output

if TYPE_CHECKING:
    from treille.fca.lattice import Lattice, Selection

SHOWN = 20
INDICES = ("stability", "separation", "probability")


def _option(metavar: str, description: str, **more: Any) -> Any:
    return typer.Option(metavar=metavar, help=description, **more)


def command(
    file: Annotated[
        Path, typer.Argument(help="A Burmeister .cxt, a .csv or .tsv cross table, or a FIMI .dat.")
    ],
    out: Annotated[
        list[Path] | None,
        _option("PATH", "Write the concepts: .csv, .tsv, .parquet, or a diagram: .svg, .dot."),
    ] = None,
    extents: Annotated[bool, typer.Option("--extents", help="List each one's objects.")] = False,
    min_support: Annotated[
        str, _option("N|N%", "Keep concepts and rules of at least this many objects.")
    ] = "0",
    top: Annotated[int | None, _option("N", "Keep the best concepts.", min=1)] = None,
    weight: Annotated[
        list[str] | None,
        _option("INDEX=W", "Rank by this weight.", show_default="stability=1, separation=1"),
    ] = None,
    around: Annotated[
        list[str] | None,
        _option("ATTRIBUTE", "Keep the concept of these attributes, and its neighbours."),
    ] = None,
    covers: Annotated[Path | None, _option("PATH", "Write the cover relation.")] = None,
    implications: Annotated[Path | None, _option("PATH", "Write the canonical basis.")] = None,
    rules: Annotated[Path | None, _option("PATH", "Write association rules.")] = None,
    min_confidence: Annotated[float, _option("C", "For --rules.", min=0, max=1)] = 0.8,
    max_premise: Annotated[int, _option("N", "Attributes in a rule's premise.", min=1)] = 1,
    max_concepts: Annotated[
        int, _option("N", "Refuse a larger lattice.", min=1, max=2**30)
    ] = fca.MAX_CONCEPTS,
    format: Annotated[
        Literal["cxt", "csv", "fimi"] | None, typer.Option(help="If the suffix does not tell.")
    ] = None,
) -> None:
    """Compute the concept lattice of a formal context, with its indices and rules."""
    _check_outputs(file, out or [], [path for path in (covers, implications, rules) if path])
    weights = _weights(weight or [])
    if around and top:
        raise typer.BadParameter("give it or --top, not both", param_hint="--around")
    logging.getLogger("treille.fca").setLevel(logging.INFO)
    logging.basicConfig(format="%(message)s")

    context = fca.read_context(file, format)
    support = _count(min_support, len(context.objects))
    if rules:
        found = fca.association_rules(context, support, min_confidence, max_premise, max_concepts)
        fca.write_rules(found, rules)
    if implications:
        fca.write_rules(fca.implications(context, support, max_concepts), implications)
    if (rules or implications) and not (out or covers):
        return

    lattice = fca.Lattice(context, support, max_concepts)
    summary = "{:,} objects, {:,} attributes, {:,} concepts".format(*context.shape, len(lattice))
    print(summary, file=sys.stderr if out or covers else sys.stdout)
    chosen = None
    if around:
        chosen = lattice.neighbourhood(lattice.find(around))
    elif top or weights or not (out or covers):
        chosen = lattice.top(top or (len(lattice) if out else SHOWN), **weights)
    for path in out or []:
        if format_suffix(path) in fca.DIAGRAM_SUFFIXES:
            fca.write_diagram(lattice, path, chosen)
        else:
            fca.write_concepts(lattice, path, chosen, extents)
    if covers:
        fca.write_covers(lattice, covers)
    elif not out:
        _show(lattice, chosen, extents)


def _check_outputs(file: Path, concepts: list[Path], tables: list[Path]) -> None:
    """Catch a wrong name before the work, not after."""
    taken = set()
    for path in (*concepts, *tables):
        suffixes = fca.TABLE_SUFFIXES + (() if path in tables else fca.DIAGRAM_SUFFIXES)
        if format_suffix(path) not in suffixes:
            raise typer.BadParameter(f"end '{path}' in one of {', '.join(suffixes)}")
        check_output(path, [file])
        if path.resolve() in taken:
            raise typer.BadParameter(f"'{path}' would be overwritten: give each file its own name")
        taken.add(path.resolve())


def _weights(arguments: list[str]) -> dict[str, float]:
    given = pairs(arguments, "--weight")
    for index, value in given.items():
        if index not in INDICES or not re.fullmatch(r"[-+]?\d*\.?\d+(e[-+]?\d+)?", value):
            advice = f"write one of {', '.join(INDICES)}, then = and a number such as -0.25"
            raise typer.BadParameter(advice, param_hint="--weight")
    return {index: float(value) for index, value in given.items()}


def _count(support: str, objects: int) -> int:
    if support.isdecimal():
        return int(support)
    if share := re.fullmatch(r"(\d*\.?\d+) ?%", support):
        return math.ceil(Fraction(share[1]) * objects / 100)
    advice = "write a number of objects, such as 10, or a share of them, such as 2.5%"
    raise typer.BadParameter(advice, param_hint="--min-support")


def _show(lattice: "Lattice", concepts: "Selection", extents: bool) -> None:
    print("concept", "support", *(f"{index:>11}" for index in INDICES), "intent", sep="  ")
    for concept in lattice.select(concepts):
        figures = (f"{getattr(lattice, index)[concept]:11.4g}" for index in INDICES)
        names = "; ".join(lattice.intent(concept))
        if extents:
            names += f"  [{'; '.join(lattice.extent(concept))}]"
        print(f"{concept:7}", f"{lattice.support[concept]:7}", *figures, names, sep="  ")
