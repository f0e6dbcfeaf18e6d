"""`treille review`."""

from __future__ import annotations

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from treille.cli.options import CorpusSentencesOption, HomeOption
from treille.cli.tables import FormatOption

if TYPE_CHECKING:
    from treille.review import Desk, Link

command = typer.Typer(help="List links to judge, and record decisions on them.")

_TYPES = "class, construction, nominalization, sense or artifact; or the edge type."
TypeArgument = Annotated[str, typer.Argument(metavar="TYPE", help=_TYPES)]
TypeFilter = Annotated[str | None, typer.Argument(metavar="[TYPE]", help=f"{_TYPES} Default: all.")]
WordArgument = Annotated[str, typer.Argument(help="A word, with its se if pronominal, or its id.")]
TargetArgument = Annotated[
    str, typer.Argument(help="A class, construction, noun, synset or artifact class.")
]
NoteOption = Annotated[str, typer.Option(help="Why; it becomes part of the link's evidence.")]
DoubtfulOption = Annotated[
    bool, typer.Option("--doubtful", help="Doubted senses and weak links, not the best candidates.")
]
WordOption = Annotated[str | None, typer.Option(help="Only this word's links.")]
LimitOption = Annotated[int, typer.Option(min=1, help="The most links of each type.")]


def _desk(home: Path | None) -> Desk:
    from treille.review import Desk

    return Desk(home)


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _waiting(
    home: Path | None, type: str | None, doubtful: bool, word: str | None, limit: int
) -> tuple[Desk, list[Link]]:
    from treille.review.keys import TYPES

    desk = _desk(home)
    queues = (
        desk.queue(name, "doubtful" if doubtful else "candidates", word, limit)
        for name in ([type] if type else TYPES)
    )
    return desk, [link for queue in queues for link in queue.links]


@command.callback(invoke_without_command=True)
def summary(context: typer.Context, home: HomeOption = None) -> None:
    """List links to judge, and record decisions on them. Alone, count the links that wait."""
    if context.invoked_subcommand:
        # `review --home DIR list` means what `review list --home DIR` does.
        context.default_map = {context.invoked_subcommand: {"home": home}}
        return
    from treille.cli.review_screen import print_queues

    print_queues(_desk(home))


@command.command("list")
def list_links(
    type: TypeFilter = None,
    doubtful: DoubtfulOption = False,
    word: WordOption = None,
    limit: LimitOption = 20,
    format: FormatOption = "table",
    home: HomeOption = None,
) -> None:
    """List the links that wait for a decision, with their evidence."""
    from treille.cli.review_screen import print_links

    print_links(*_waiting(home, type, doubtful, word, limit), format)


@command.command("desk")
def sit(
    type: TypeFilter = None,
    doubtful: DoubtfulOption = False,
    word: WordOption = None,
    limit: LimitOption = 500,
    home: HomeOption = None,
) -> None:
    """Judge links one by one from the keyboard."""
    from treille.cli.review_screen import Sitting

    Sitting(*_waiting(home, type, doubtful, word, limit)).run()


def _recorder(verb: str, summary: str) -> None:
    @command.command(verb, help=summary)
    def record(
        type: TypeArgument,
        word: WordArgument,
        target: TargetArgument,
        note: NoteOption = "",
        home: HomeOption = None,
    ) -> None:
        key = getattr(_desk(home), verb)(type, word, target, note)
        _say(f"{verb.capitalize()}ed: {key}")


_recorder(
    "accept", "Put a candidate or a doubted sense in the graph, or confirm a link that is there."
)
_recorder("reject", "Keep a link out of the graph, even one that a source states.")
_recorder("add", "Add a link that nothing proposed. The word may be new.")


@command.command()
def undo(
    link: Annotated[list[str] | None, typer.Argument(metavar="[TYPE WORD TARGET]")] = None,
    home: HomeOption = None,
) -> None:
    """Take back the latest decision or import, or the latest decision on one link."""
    from treille.review import link_key

    if link and len(link) != 3:
        raise typer.BadParameter("give TYPE WORD TARGET, or nothing")
    for decision in _desk(home).undo(link_key(link[0], link[1], link[2]) if link else None):
        _say(f"Undone: {decision.verdict} {decision.key}")


@command.command()
def log(
    orphans: Annotated[
        bool, typer.Option("--orphans", help="Only those whose target is not in the build.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """List the decisions, oldest first."""
    desk = _desk(home)
    for decision in desk.outcome().orphans if orphans else desk.log.read():
        print(
            f"{decision.time[:19]:19}  {decision.verdict}  {decision.key}  {decision.note}".rstrip()
        )


@command.command()
def export(
    sheet: Annotated[Path, typer.Argument(help="A new .csv or .tsv file.")],
    type: TypeFilter = None,
    doubtful: DoubtfulOption = False,
    word: WordOption = None,
    limit: LimitOption = 500,
    corpus_sentences: CorpusSentencesOption = False,
    home: HomeOption = None,
) -> None:
    """Write waiting links to a sheet, to be judged in a spreadsheet."""
    from treille.review import export_sheet

    desk, links = _waiting(home, type, doubtful, word, limit)
    export_sheet(desk, links, sheet, corpus_sentences)
    _say(
        f"Links written: {len(links):,}. Put accept or reject in the first column, then run "
        f"`treille review import {sheet}`."
    )


@command.command("import")
def import_(
    sheet: Annotated[Path, typer.Argument(help="A sheet, or another decisions.tsv.")],
    home: HomeOption = None,
) -> None:
    """Record the decisions of a sheet: all of them, or none if a row is faulty."""
    from treille.review import import_sheet

    imported = import_sheet(_desk(home), sheet)
    verdicts = Counter(decision.verdict for decision in imported.recorded)
    print(
        f"{verdicts['accept']:,} accepted, {verdicts['reject']:,} rejected, "
        f"{imported.unchanged:,} already recorded, {imported.blank:,} left blank"
    )
    for decision in imported.orphans:
        _say(f"Warning: kept, but not in this build: {decision.key}")
