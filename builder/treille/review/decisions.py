"""The rows of decisions.tsv: what they hold, how they are read and written, and which stand.

A row is never changed or removed. Its id comes from its content, and rows are ordered by time and
then by id, so that logs merge in any order to the same result.
"""

import csv
import hashlib
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from treille.core.files import read_text
from treille.core.spelling import fold
from treille.core.tabular import guarded, read_table, unguarded
from treille.errors import InputError, TreilleError
from treille.graph.links import Key
from treille.review.keys import link_key, sense_name

Verdict: TypeAlias = Literal["accept", "reject"]
Action: TypeAlias = Literal[Verdict, "undo", "redo"]

FORMAT = 2
# Format 1 had the first seven, so its rows can be merged into a file of format 2.
COLUMNS = (
    *("decision", "type", "from", "to", "pronominal", "note", "time"),
    *("author", "sense", "id", "refers"),
)
HEADING = f"# treille decisions format {FORMAT}\n{chr(9).join(COLUMNS)}\n".encode()
SHOWN = ("word", "target", "gloss", "score", "origin", "evidence")  # in a sheet, for its reader
LONGEST_NOTE = 2000
LONGEST_AUTHOR = 100

_EPOCH = "1970-01-01T00:00:00.000Z"
_VERSION = re.compile(r"# treille decisions format (\d{1,9})", re.IGNORECASE)
_OWN_TIME = re.compile(r"[12]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}(\d{6})?Z", re.ASCII)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_NO_DIGITS = str.maketrans("0123456789", "ghkmnpqrst")  # a spreadsheet takes 12e3 for a number
_ALIASES = {"verdict": "decision", "from_id": "from", "to_id": "to", "comment": "note"}
# A spreadsheet writes booleans in its own language.
_YES = ("yes", "y", "oui", "o", "true", "vrai", "1")
_NO = ("no", "n", "non", "false", "faux", "0")
_FLAGS = dict.fromkeys(_YES, True) | dict.fromkeys(("", *_NO), False)
_ACTIONS: dict[str, Action] = {
    **dict.fromkeys(("accept", "accepted", "accepter", "add", "a", "ok", *_YES), "accept"),
    **dict.fromkeys(("reject", "rejected", "rejeter", "r", *_NO), "reject"),
    "undo": "undo",
    "redo": "redo",
}


class Decision(NamedTuple):
    """A row: a verdict on a link, or the undo or redo of the decision that it `refers` to."""

    key: Key  # the word's link, even if the decision is on one of its senses
    verdict: Action
    note: str = ""
    time: str = ""  # UTC, to the millisecond; shared by the rows recorded together
    author: str = ""
    sense: str = ""  # an anchor of the verb's sense, which outlives a regrouping of its entries
    id: str = ""
    refers: str = ""

    @property
    def typed(self) -> bool:
        """Whether it came with no time. The one it was given has six more digits: its place."""
        return len(self.time) != len(_EPOCH)

    @property
    def link(self) -> str:
        """What it is about, for a message."""
        return f"{self.key} (in {self.sense})" if self.sense else str(self.key)

    def __str__(self) -> str:
        by = f" by {self.author}" if self.author else ""
        at = "" if self.typed else f" on {self.time[:10]} at {self.time[11:16]} UTC"
        return f"{self.link} was {self.verdict}ed{by}{at}" + (f": {self.note}" * bool(self.note))

    def reversal(self, action: Literal["undo", "redo"], author: str) -> "Decision":
        return Decision(self.key, action, author=author, sense=self.sense, refers=self.id)

    def identified(self, repeat: int = 0) -> "Decision":
        """With the id of its content. `repeat` tells apart like rows that have no time."""
        content = "\t".join((*_cells(self._replace(id="")), str(repeat)))
        digest = hashlib.sha256(content.encode()).hexdigest()
        return self._replace(id=digest[:12].translate(_NO_DIGITS))


def in_order(rows: Iterable[Decision]) -> list[Decision]:
    """Each row once, the oldest first. In one step, a sense's link comes after its verb's."""
    return sorted(
        dict.fromkeys(rows), key=lambda row: (row.time[:-1], bool(row.sense), row.id, row)
    )


def standing(rows: Iterable[Decision]) -> list[Decision]:
    """Of rows in order, the decisions that are not undone. One that is redone keeps its time."""
    last: dict[tuple[str, Key], Action] = {}
    found = []
    for row in reversed(list(rows)):
        if row.refers:
            last.setdefault((row.refers, row.key), row.verdict)
        elif last.get((row.id, row.key)) != "undo":
            found.append(row)
    return found[::-1]


def clean_note(note: str) -> str:
    return _one_line(note, "A note", LONGEST_NOTE)


def clean_author(author: str) -> str:
    return _one_line(author, "An author's name", LONGEST_AUTHOR)


def _one_line(text: str, what: str, longest: int) -> str:
    """So that a decision is one line of a diff."""
    if len(text) > longest:
        raise TreilleError(f"{what} has {longest:,} characters at most. Shorten it.")
    return text and unicodedata.normalize("NFC", " ".join(_CONTROL.sub(" ", text).split()))


def stamp(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def key_cells(key: Key) -> tuple[str, ...]:
    return key.type, key.from_id, key.to_id, "yes" if key.pronominal else "no"


def _cells(row: Decision) -> tuple[str, ...]:
    return row.verdict, *key_cells(row.key), *row[2:]


def encoded(rows: Iterable[Decision]) -> bytes:
    """The lines of these rows, which are safe to open in a spreadsheet."""
    stream = io.StringIO(newline="")
    lines = ((*_cells(row)[:5], *map(guarded, row[2:])) for row in rows)
    csv.writer(stream, delimiter="\t", lineterminator="\n").writerows(lines)
    return stream.getvalue().encode()


def decoded(lines: bytes) -> list[Decision]:
    """The reverse of `encoded`. It checks nothing, and is many times faster than `read_rows`."""
    records: Iterable[list[Any]] = csv.reader(lines.decode().split("\n")[:-1], delimiter="\t")
    return [
        Decision(Key(type, start, end, se == "yes"), verdict, *map(unguarded, rest))
        for verdict, type, start, end, se, *rest in records
    ]


class TableRow(NamedTuple):
    line: int
    decision: Decision | None  # None where its cell is left blank
    seen: str  # in a sheet, the decision that held on the link when it was exported


def table_rows(path: Path) -> Iterator[TableRow]:
    """The rows of a log or of a review sheet, as a person may have typed or saved them."""
    optional = (*COLUMNS[5:], "seen")
    old, new = ("\t".join(columns) + "\n" for columns in (COLUMNS[:7], COLUMNS))
    text = read_text(path)
    if new in text:  # a merge in git may have kept the header of format 1 too
        text = text.replace(old, new)
    for row in read_table(
        path, COLUMNS[:5], optional, _ALIASES, switch="decision", unread=SHOWN, text=text
    ):
        try:
            decision = _decision(row.cells) if row.cells["decision"] else None
        except TreilleError as error:
            raise InputError(path, str(error), row.line) from error
        yield TableRow(row.line, decision, row.cells["seen"])


def _decision(cells: dict[str, str]) -> Decision:
    action = _ACTIONS.get(cells["decision"]) or _ACTIONS.get(fold(cells["decision"]))
    pronominal = cells["pronominal"].lower()
    if action is None:
        raise TreilleError(f"{cells['decision'][:40]!r} is no decision. Write accept or reject.")
    if pronominal not in _FLAGS:
        raise TreilleError(f"pronominal is {pronominal[:40]!r}. Write yes or no.")
    if (action in ("undo", "redo")) != bool(cells["refers"]):
        raise TreilleError("`refers` holds a decision's id in an undo or a redo, and only there.")
    key = link_key(cells["type"], cells["from"], cells["to"], _FLAGS[pronominal])
    return Decision(
        *(key, action, clean_note(cells["note"]), _time(cells["time"])),
        *(clean_author(cells["author"]), sense_name(cells["sense"], key)),
        *(_one_line(cells[name], "An id", LONGEST_AUTHOR).lower() for name in ("id", "refers")),
    )


def _time(cell: str) -> str:
    """A time as we write it. One that a spreadsheet has rewritten beyond reading is no time."""
    try:
        time = datetime.fromisoformat(cell)
    except ValueError:
        return ""
    if _OWN_TIME.fullmatch(cell):
        return cell
    return stamp(time) if time.tzinfo and 1 < time.year < 9999 else ""


def log_format(path: Path) -> int | None:
    """The format that a file's first line gives."""
    found = _VERSION.search(read_text(path).partition("\n")[0])
    if found and not 1 <= int(found[1]) <= FORMAT:
        problem = f"this is format {found[1]}, and this Treille reads 1 to {FORMAT}. Upgrade it."
        raise InputError(path, problem, 1)
    return int(found[1]) if found else None


def read_rows(path: Path) -> list[Decision]:
    """A log of any format, in the order of its lines, each row with its time and its id."""
    if not path.exists() or not read_text(path).strip():
        return []
    version, rows = log_format(path) or 1, []
    for line, decision, _ in table_rows(path):
        if decision is None:
            raise InputError(path, "no decision. Write accept or reject, or delete the row.", line)
        rows.append(decision)
    return list(_completed(rows, version))


def _completed(rows: list[Decision], version: int) -> Iterator[Decision]:
    """A row with no time comes just after those above it in format 1, and after all in format 2,
    where its place in a merged file must not matter. Format 1 also broke ties by place.
    """
    latest = max([_EPOCH, *(row.time for row in rows if version > 1)], key=lambda time: time[:-1])
    repeats: Counter[Decision] = Counter()
    seen: set[tuple[str, Key]] = set()
    places = {latest[:23]: int(latest[23:-1] or 0)}  # the last given, in each millisecond
    for row in rows:
        latest = max(latest, row.time, key=lambda time: time[:-1])
        instant = (row.time or latest)[:23]
        tied = version == 1 and not row.id and (places.get(instant) or (instant, row.key) in seen)
        seen.add((instant, row.key))
        if not row.id:
            repeats[row] += not row.time or bool(tied)
            row = row.identified(repeats[row])
        if tied or not row.time:
            places[instant] = places.get(instant, 0) + 1
            row = row._replace(time=f"{instant}{places[instant]:06}Z")
        yield row


def read_decisions(path: Path) -> list[Decision]:
    """The decisions that stand in a log, oldest first."""
    return standing(in_order(read_rows(path)))
