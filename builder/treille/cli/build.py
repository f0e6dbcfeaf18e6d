"""`treille build`."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from treille.cli.options import HomeOption, MirrorOption, WorkersOption, pairs
from treille.home import Build, Home


def command(
    sample: Annotated[
        bool, typer.Option("--sample", help="Build the bundled sample, with no network.")
    ] = False,
    mirror: MirrorOption = None,
    corpus: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH",
            help="Your corpus: a file or folder of CoNLL-U or French text. Repeatable.",
        ),
    ] = None,
    source: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=PATH",
            help="Replace a source by your own copy. lexicon=PATH adds a verb/frame table.",
        ),
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Leave out a default source, or your corpus or lexicon."),
    ] = None,
    with_: Annotated[
        list[str] | None,
        typer.Option(
            "--with", metavar="NAME", help="Add an opt-in source, or restore a default one."
        ),
    ] = None,
    reset: Annotated[
        bool, typer.Option("--reset", help="Forget the corpus and sources that the home remembers.")
    ] = False,
    workers: WorkersOption = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Mine the corpus on this Dask cluster.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Build the graph, redoing only what has changed.

    The home remembers --corpus, --source, --with and --without, in treille.toml.
    """
    from treille.cli.console import TerminalProgress
    from treille.pipeline.build import build

    built = build(
        home,
        sample=sample,
        mirror=mirror,
        corpus=corpus or (),
        sources=pairs(source or (), "--source"),
        without=without or (),
        with_=with_ or (),
        reset=reset,
        workers=workers,
        scheduler=scheduler,
        progress=TerminalProgress(),
    )
    _print_report(built, Home(home))


def _print_report(build: Build, home: Home) -> None:
    from rich.table import Table
    from rich.text import Text

    from treille.cli.console import err, out
    from treille.pipeline.choice import Choice

    table = Table("", "read and kept", "set aside", box=None, pad_edge=False)
    table.columns[0].style = "bold"
    report = [count for count in build.manifest["report"] if count["number"]]
    subjects = list(dict.fromkeys(count["subject"] for count in report))
    ordered = sorted(report, key=lambda count: subjects.index(count["subject"]))
    for subject, counts in groupby(ordered, lambda count: count["subject"]):
        columns: tuple[list[str], list[str]] = ([], [])
        for count in counts:
            columns[count["set_aside"]].append(f"{count['number']:,} {count['what']}")
        table.add_row(subject, *(Text("\n".join(lines)) for lines in columns))
    out.print(table)
    sizes = build.manifest["sizes"]
    nodes = sum(size for name, size in sizes.items() if not name.isupper())
    out.print(f"\n{nodes:,} nodes and {sum(sizes.values()) - nodes:,} edges in {build.path}")
    base = "the sample" if build.manifest["sample"] else "the default sources"
    options = Choice.of(build).as_options()
    out.print(f"Built from {base}{', with:' if options else '.'}")
    for option in options:
        out.print(f"  {option}", soft_wrap=True)
    if options:
        out.print(f"{home.settings} remembers these. --reset forgets them.", soft_wrap=True)
    for warning in build.manifest["warnings"]:
        err.print(f"Warning: {warning['text']}", style="yellow")
