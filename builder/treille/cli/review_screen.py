"""Links under review, in a terminal."""

import sys
from collections.abc import Sequence

import typer
from rich.table import Table
from rich.text import Text

from treille.cli.console import err, out
from treille.cli.tables import Format, print_rows
from treille.core.ids import split_id
from treille.errors import TreilleError
from treille.graph.rows import Rows
from treille.review import Desk, Key, Link, link_key
from treille.review.captions import captions
from treille.review.decisions import Verdict
from treille.review.keys import TYPES
from treille.review.sheets import HEADER, sheet_rows

KEYS = "[a]ccept  [r]eject  [s]kip  [u]ndo  [n]ote  [+] add a link  [q]uit"


def print_queues(desk: Desk) -> None:
    table = Table("type", "edge", "candidates", "doubtful", box=None, pad_edge=False)
    for column in table.columns[2:]:
        column.justify = "right"
    for short, type in TYPES.items():
        queues = desk.queue(type, "candidates", limit=0), desk.queue(type, "doubtful", limit=0)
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

    def __init__(self, desk: Desk, links: Sequence[Link]) -> None:
        self.desk, self.links = desk, links
        self.place = 0
        self.note = ""
        self.steps: list[tuple[int, Key | None]] = []  # where we were, and what was decided there

    def run(self) -> None:
        actions = {
            "a": lambda: self._decide("accept"),
            "r": lambda: self._decide("reject"),
            "s": lambda: self._advance(None),
            "u": self._undo,
            "n": self._annotate,
            "+": self._add,
        }
        while (pressed := self._ask()) != "q":
            try:
                actions.get(pressed, lambda: None)()
            except TreilleError as error:
                err.print(str(error), style="red")
        decided = sum(key is not None for _, key in self.steps)
        err.print(f"Decisions recorded in {self.desk.home.decisions}: {decided:,}")

    def _ask(self) -> str:
        if self.place == len(self.links):
            out.print("No link is left.  [u]ndo, or any other key to quit", style="dim")
            return "u" if self.steps and _keystroke() == "u" else "q"
        out.rule(f"{self.place + 1} of {len(self.links)}", style="dim")
        _print_link(self.desk, self.links[self.place])
        out.print(KEYS, style="dim")
        return _keystroke()

    def _decide(self, verdict: Verdict) -> None:
        key = self.links[self.place].key
        note, self.note = self.note, ""
        self.desk.decide(key, verdict, note)
        out.print(f"{verdict}ed", style="green" if verdict == "accept" else "red")
        self._advance(key)

    def _advance(self, decided: Key | None) -> None:
        self.steps.append((self.place, decided))
        self.place, self.note = self.place + 1, ""

    def _undo(self) -> None:
        if self.steps:
            self.place, key = self.steps.pop()
            if key:
                self.desk.undo(key)

    def _annotate(self) -> None:
        self.note = typer.prompt("Note for the next decision", default="", show_default=False)

    def _add(self) -> None:
        current = self.links[self.place].key
        word = typer.prompt("Word", default=current.word)
        key = link_key(current.type, word, typer.prompt("Target"))
        before = self.desk.log.read()
        key = self.desk.decide(key, "accept", new=True)
        if self.desk.log.read() != before:
            self.steps.append((self.place, key))
        out.print(f"added: {key}", style="green")


def _keystroke() -> str:
    """One key from a terminal, or one line from a pipe. The end of the input quits."""
    try:
        return (typer.getchar() if sys.stdin.isatty() else input().strip()).lower()
    except (EOFError, KeyboardInterrupt):
        return "q"
