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
    from treille.review import Decision, Desk, Link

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
TargetOption = Annotated[
    str | None, typer.Option(help="Only the links to this class, noun, synset or artifact class.")
]
SenseOption = Annotated[
    str, typer.Option(help="Only for this sense of the verb: its rank, label, entry or id.")
]
AuthorOption = Annotated[
    str | None, typer.Option(help="Who decides. Default: TREILLE_AUTHOR, or your login.")
]
LimitOption = Annotated[int, typer.Option(min=1, help="The most links of each type.")]


def _desk(home: Path | None, author: str | None = None) -> Desk:
    from treille.review import Desk

    return Desk(home, author)


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _waiting(
    home: Path | None,
    type: str | None,
    doubtful: bool,
    word: str | None,
    target: str | None,
    limit: int,
) -> tuple[Desk, list[Link]]:
    from treille.review.keys import TYPES

    desk = _desk(home)
    queues = (
        desk.queue(name, "doubtful" if doubtful else "candidates", word, limit, target=target)
        for name in ([type] if type else TYPES)
    )
    return desk, [link for queue in queues for link in queue.links]


@command.callback(invoke_without_command=True)
def summary(
    context: typer.Context,
    word: WordOption = None,
    target: TargetOption = None,
    home: HomeOption = None,
) -> None:
    """List links to judge, and record decisions on them. Alone, count the links that wait."""
    if context.invoked_subcommand:
        # `review --home DIR list` means what `review list --home DIR` does.
        context.default_map = {
            context.invoked_subcommand: {"home": home, "word": word, "target": target}
        }
        return
    from treille.cli.review_screen import print_queues

    print_queues(_desk(home), word, target)


@command.command("list")
def list_links(
    type: TypeFilter = None,
    doubtful: DoubtfulOption = False,
    word: WordOption = None,
    target: TargetOption = None,
    limit: LimitOption = 20,
    format: FormatOption = "table",
    home: HomeOption = None,
) -> None:
    """List the links that wait for a decision, with their evidence."""
    from treille.cli.review_screen import print_links

    print_links(*_waiting(home, type, doubtful, word, target, limit), format)


@command.command("desk")
def sit(
    type: TypeFilter = None,
    doubtful: DoubtfulOption = False,
    word: WordOption = None,
    target: TargetOption = None,
    limit: LimitOption = 500,
    author: AuthorOption = None,
    home: HomeOption = None,
) -> None:
    """Judge links one by one from the keyboard."""
    from treille.cli.review_screen import Sitting

    Sitting(*_waiting(home, type, doubtful, word, target, limit), author or "").run()


def _recorder(verb: str, summary: str) -> None:
    @command.command(verb, help=summary)
    def record(
        type: TypeArgument,
        word: WordArgument,
        target: TargetArgument,
        note: NoteOption = "",
        sense: SenseOption = "",
        author: AuthorOption = None,
        home: HomeOption = None,
    ) -> None:
        from treille.review.desk import names_an_id
        from treille.review.keys import link_key

        decision, is_new = _desk(home, author).decide(
            link_key(type, word, target),
            "reject" if verb == "reject" else "accept",
            note,
            new=verb == "add",
            sense=sense,
            literal=verb == "add" and names_an_id(word, target),
        )
        _say(f"{verb.capitalize()}ed: {decision.link}" if is_new else f"Already there: {decision}")


_recorder(
    "accept", "Put a candidate or a doubted sense in the graph, or confirm a link that is there."
)
_recorder("reject", "Keep a link out of the graph, even one that a source states.")
_recorder("add", "Add a link that nothing proposed. The word may be new.")


@command.command()
def undo(
    what: Annotated[list[str] | None, typer.Argument(metavar="[ID | TYPE WORD TARGET]")] = None,
    sense: SenseOption = "",
    author: AuthorOption = None,
    home: HomeOption = None,
) -> None:
    """Take back your latest decision or import, the decision with an id, or a link's latest."""
    from treille.review import link_key

    if what and len(what) not in (1, 3):
        raise typer.BadParameter("give an ID, or TYPE WORD TARGET, or nothing")
    named = what and (what[0] if len(what) == 1 else link_key(what[0], what[1], what[2]))
    _report("Undone", _desk(home, author).undo(named or None, sense))


@command.command()
def redo(
    identifier: Annotated[str | None, typer.Argument(metavar="[ID]")] = None,
    author: AuthorOption = None,
    home: HomeOption = None,
) -> None:
    """Restore what your latest undo took back, or the decision with an id."""
    _report("Redone", _desk(home, author).redo(identifier))


def _report(done: str, decisions: list[Decision]) -> None:
    for decision in decisions:
        _say(f"{done}: {decision.verdict} {decision.link}")
    if not decisions:
        _say("Nothing changed: it already was so.")


@command.command()
def log(
    orphans: Annotated[
        bool, typer.Option("--orphans", help="Only those whose target is not in the build.")
    ] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Also those undone, with the undos and redos.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """List the decisions that stand, oldest first."""
    desk = _desk(home)
    history = desk.log.history()
    rows = desk.outcome().orphans if orphans else history.rows if everything else history.standing
    for row in rows:
        time, by = "" if row.typed else row.time[:19], " ".join(filter(None, (row.id, row.author)))
        print(f"{time:19}  {row.verdict}  {row.link}  {row.refers or row.note}".rstrip(), f"[{by}]")


@command.command()
def export(
    sheet: Annotated[Path, typer.Argument(help="A new .csv or .tsv file.")],
    type: TypeFilter = None,
    doubtful: DoubtfulOption = False,
    word: WordOption = None,
    target: TargetOption = None,
    limit: LimitOption = 500,
    corpus_sentences: CorpusSentencesOption = False,
    home: HomeOption = None,
) -> None:
    """Write waiting links to a sheet, to be judged in a spreadsheet."""
    from treille.review import export_sheet

    desk, links = _waiting(home, type, doubtful, word, target, limit)
    export_sheet(desk, links, sheet, corpus_sentences)
    _say(
        f"Links written: {len(links):,}. Put accept or reject in the first column, then run "
        f"`treille review import {sheet}`."
    )


@command.command("import")
def import_(
    sheet: Annotated[Path, typer.Argument(help="A sheet, or another decisions.tsv.")],
    overrule: Annotated[
        bool, typer.Option("--overrule", help="Go against decisions taken since the export.")
    ] = False,
    author: AuthorOption = None,
    home: HomeOption = None,
) -> None:
    """Record a sheet, or merge another log: all of it, or nothing if a row is faulty."""
    from treille.review import import_sheet

    imported = import_sheet(_desk(home, author), sheet, overrule)
    verdicts = Counter(decision.verdict for decision in imported.recorded)
    print(
        f"{verdicts['accept']:,} accepted, {verdicts['reject']:,} rejected, "
        f"{imported.unchanged:,} already recorded, {imported.blank:,} left blank"
        + "".join(f", {verdicts[row]:,} {row}ne" for row in ("undo", "redo") if verdicts[row])
    )
    for decision in imported.orphans:
        _say(f"Warning: kept, but not in this build: {decision.link}")
