"""Links under review, in a terminal."""

import sys
from collections.abc import Sequence
from typing import get_args

import typer
from rich.table import Table
from rich.text import Text

from treille.cli.console import err, out
from treille.cli.tables import Format, print_rows
from treille.core.ids import split_id
from treille.errors import TreilleError
from treille.graph.rows import Rows
from treille.review import Decision, Desk, Key, Link, StaleView, link_key
from treille.review.captions import captions
from treille.review.decisions import Verdict
from treille.review.keys import TYPES
from treille.review.queues import QueueName
from treille.review.sheets import HEADER, sheet_rows

KEYS = "[a]ccept  [r]eject  [s]kip  [u]ndo  [y] redo  [n]ote  [+] add a link  [q]uit"


def print_queues(desk: Desk, word: str | None, target: str | None) -> None:
    table = Table("type", "edge", "candidates", "doubtful", box=None, pad_edge=False)
    for column in table.columns[2:]:
        column.justify = "right"
    for short, type in TYPES.items():
        queues = (desk.queue(type, name, word, 0, target=target) for name in get_args(QueueName))
        table.add_row(short, type, *(f"{queue.total:,}" for queue in queues))
    out.print(table)
    err.print(
        f"\nDecisions: {len(desk.log.read()):,}. Run `treille review desk TYPE` to judge links, "
        "or `treille review --help`."
    )


def print_links(desk: Desk, links: Sequence[Link], format: Format) -> None:
    if format != "table":
        print_rows(Rows(list(HEADER), sheet_rows(desk, links)), format)
    elif not links:
        err.print("No link is waiting.")
    else:
        for link in links:
            _print_link(desk, link)


def _print_link(desk: Desk, link: Link) -> None:
    key = link.key
    title, gloss = captions([key.to_id], desk.index)[key.to_id]
    target = split_id(key.to_id)[1]
    out.print(
        Text.assemble(
            *((key.word, "bold"), f" {key.type} ", (target, "bold")),
            (
                f"  {link.score:.2f}, {link.origin}" + ", doubted" * (link.status == "doubted"),
                "cyan",
            ),
        )
    )
    lines = Table.grid(padding=(0, 1))
    if gloss:
        lines.add_row(" ", "", Text(gloss if title == target else f"{title}: {gloss}", "italic"))
    for reason in link.evidence:
        style = "yellow" if reason.kind == "doubt" else ""
        lines.add_row(" ", Text(reason.kind, "dim"), Text(reason.text, style))
    out.print(lines)
    out.print()


class Sitting:
    """One pass through some links. Each decision is on disk before the next link is shown."""

    def __init__(self, desk: Desk, links: Sequence[Link], author: str = "") -> None:
        self.desk, self.links, self.author = desk, links, author
        self.place = 0
        self.note = ""
        self.steps: list[tuple[int, Decision | None]] = []  # where we were, and what was decided
        self.undone: list[tuple[int, Decision]] = []

    def run(self) -> None:
        actions = {
            "a": lambda: self._decide("accept"),
            "r": lambda: self._decide("reject"),
            "s": self._skip,
            "u": self._undo,
            "y": self._redo,
            "n": self._annotate,
            "+": self._add,
        }
        while (pressed := self._ask()) != "q":
            try:
                actions.get(pressed, lambda: None)()
            except TreilleError as error:
                err.print(str(error), style="red")
        decided = sum(decision is not None for _, decision in self.steps)
        err.print(f"Decisions recorded in {self.desk.home.decisions}: {decided:,}")

    def _ask(self) -> str:
        decided = self.desk.outcome().links
        while self.place < len(self.links) and self.links[self.place].key in decided:
            self.place += 1
        if self.place == len(self.links):
            out.print("No link is left.  [u]ndo, or any other key to quit", style="dim")
            return "u" if self.steps and _keystroke() == "u" else "q"
        out.rule(f"{self.place + 1} of {len(self.links)}", style="dim")
        _print_link(self.desk, self.links[self.place])
        out.print(KEYS, style="dim")
        return _keystroke()

    def _decide(self, verdict: Verdict, key: Key | None = None, seen: str = "") -> None:
        link, added = key or self.links[self.place].key, key is not None
        try:
            decision, is_new = self.desk.decide(
                link, verdict, self.note, added, seen=seen, author=self.author
            )
        except StaleView as stale:
            out.print(f"{stale}\n{verdict.capitalize()} it all the same? [y]es, or any other key")
            if _keystroke() == "y":
                self._decide(verdict, key, stale.newer.id)
            return
        if is_new:
            self.steps.append((self.place, decision))
            done = "added" if added else f"{verdict}ed"
            out.print(f"{done}: {decision.link}", style="green" if verdict == "accept" else "red")
        else:
            out.print(f"Already there: {decision}")
        self.note = ""

    def _skip(self) -> None:
        self.steps.append((self.place, None))
        self.place, self.note = self.place + 1, ""

    def _undo(self) -> None:
        if not self.steps:
            return
        place, decision = self.steps[-1]
        if decision:
            self.desk.undo(decision.id, author=self.author)
            self.undone.append((place, decision))
            out.print(f"undone: {decision.verdict} {decision.link}")
        self.place = self.steps.pop()[0]

    def _redo(self) -> None:
        if self.undone:
            decision = self.undone[-1][1]
            self.desk.redo(decision.id, self.author)
            self.steps.append(self.undone.pop())
            out.print(f"redone: {decision.verdict} {decision.link}")

    def _annotate(self) -> None:
        self.note = typer.prompt("Note for the next decision", default="", show_default=False)

    def _add(self) -> None:
        current = self.links[self.place].key
        word = typer.prompt("Word", default=current.word)
        self._decide("accept", link_key(current.type, word, typer.prompt("Target")))


def _keystroke() -> str:
    """One key from a terminal, or one line from a pipe. The end of the input quits."""
    try:
        return (typer.getchar() if sys.stdin.isatty() else input().strip()).lower()
    except (EOFError, KeyboardInterrupt):
        return "q"
