"""decisions.tsv: a log of verdicts, in which the latest on a link is the one that holds."""

import io
import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from filelock import FileLock, Timeout

from treille.core.files import read_text, replacing
from treille.core.spelling import fold
from treille.core.tabular import Row, read_table, write_table
from treille.errors import InputError, TreilleError
from treille.graph.links import Key
from treille.review.keys import link_key

Verdict: TypeAlias = Literal["accept", "reject"]

FORMAT = 1
COLUMNS = ("decision", "type", "from", "to", "pronominal", "note", "time")
SHOWN = ("word", "target", "gloss", "score", "origin", "evidence")  # in a sheet, for its reader
LONGEST_NOTE = 2000
LOCK_SECONDS = 30

_VERSION = re.compile(r"# treille decisions format (\d{1,9})", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# A spreadsheet writes booleans in its own language.
_YES = ("yes", "y", "oui", "o", "true", "vrai", "1")
_NO = ("no", "n", "non", "false", "faux", "0")
_FLAGS = dict.fromkeys(_YES, True) | dict.fromkeys(("", *_NO), False)
_VERDICTS: dict[str, Verdict] = {
    **dict.fromkeys(("accept", "accepted", "accepter", "add", "a", "ok", *_YES), "accept"),
    **dict.fromkeys(("reject", "rejected", "rejeter", "r", *_NO), "reject"),
}


class Decision(NamedTuple):
    key: Key
    verdict: Verdict
    note: str = ""
    time: str = ""  # UTC, to the millisecond; shared by the decisions recorded together


def clean_note(note: str) -> str:
    """A note on one line, so that a decision is one line of a diff."""
    if len(note) > LONGEST_NOTE:
        raise TreilleError(f"A note has {LONGEST_NOTE:,} characters at most. Shorten it.")
    return " ".join(_CONTROL.sub(" ", note).split())


def decision_rows(path: Path) -> Iterator[tuple[int, Decision | None]]:
    """Each line's decision in a log or a review sheet; None where its cell is left blank."""
    aliases = {"verdict": "decision", "from_id": "from", "to_id": "to", "comment": "note"}
    for row in read_table(path, COLUMNS[:5], COLUMNS[5:], aliases, switch="decision", unread=SHOWN):
        try:
            yield row.line, _decision(row) if row.cells["decision"] else None
        except TreilleError as error:
            raise InputError(path, str(error), row.line) from error


def _decision(row: Row) -> Decision:
    cells = row.cells
    verdict, pronominal = _VERDICTS.get(fold(cells["decision"])), fold(cells["pronominal"])
    if verdict is None:
        raise TreilleError(f"{cells['decision'][:40]!r} is no decision. Write accept or reject.")
    if pronominal not in _FLAGS:
        raise TreilleError(f"pronominal is {pronominal[:40]!r}. Write yes or no.")
    key = link_key(cells["type"], cells["from"], cells["to"], _FLAGS[pronominal])
    return Decision(key, verdict, clean_note(cells["note"]), _time(cells["time"]))


def _time(cell: str) -> str:
    """A time as we write it. One that a spreadsheet has rewritten beyond reading is no time."""
    try:
        time = datetime.fromisoformat(cell)
    except ValueError:
        return ""
    return _stamped(time.astimezone(UTC)) if time.tzinfo and 1 < time.year < 9999 else ""


def _stamped(time: datetime) -> str:
    return time.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def key_cells(key: Key) -> tuple[str, ...]:
    return key.type, key.from_id, key.to_id, "yes" if key.pronominal else "no"


def read_decisions(path: Path) -> list[Decision]:
    """The log, oldest first, even if a spreadsheet or a merge has put its rows in another order."""
    text = read_text(path) if path.exists() else ""
    if not text.strip():
        return []
    if (version := _VERSION.search(text.partition("\n")[0])) and int(version[1]) != FORMAT:
        problem = f"this is format {version[1]}, and this Treille reads {FORMAT}. Upgrade Treille."
        raise InputError(path, problem, 1)
    dated, latest = [], ""
    for line, decision in decision_rows(path):
        if decision is None:
            raise InputError(path, "no decision. Write accept or reject, or delete the row.", line)
        latest = max(latest, decision.time)
        dated.append((decision.time or latest, decision))  # a typed row follows those above it
    return [decision for _, decision in sorted(dated, key=lambda pair: pair[0])]


def _written(decisions: Iterable[Decision]) -> bytes:
    stream = io.StringIO(newline="")
    stream.write(f"# treille decisions format {FORMAT}\n")
    rows = ((d.verdict, *key_cells(d.key), d.note, d.time) for d in decisions)
    write_table(stream, COLUMNS, rows, "\t")
    return stream.getvalue().encode()


def _now_after(log: Sequence[Decision]) -> str:
    """The time, moved past the log's if the clock is behind, since it orders the decisions."""
    now = datetime.now(UTC)
    if latest := max((decision.time for decision in log), default=""):
        now = max(now, datetime.fromisoformat(latest) + timedelta(milliseconds=1))
    return _stamped(now)


class DecisionLog:
    """The file, shared with other threads and processes. A change replaces it whole, or fails."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()  # it may be a link into a repository
        self._writing = threading.Lock()
        self._seen: tuple[object, tuple[Decision, ...]] = (None, ())
        self._log: tuple[Decision, ...] = ()  # as last seen under the lock
        self._own = _written(self._log)  # and as we would write it

    def read(self) -> tuple[Decision, ...]:
        """The decisions on disk: the very same tuple for as long as the file does not change."""
        stamp, seen = self._stamp(), self._seen
        if stamp != seen[0]:
            self._seen = seen = stamp, tuple(read_decisions(self.path))
        return seen[1]

    def append(self, decisions: Iterable[Decision]) -> list[Decision]:
        """Record, as one step, those decisions that change something, and return them."""
        with self._locked() as log:
            held, time = {decision.key: decision for decision in log}, _now_after(log)
            new = [
                decision._replace(note=clean_note(decision.note), time=time)
                for decision in decisions
                if not _repeats(decision, held.get(decision.key))
            ]
            if new:
                self._write((*log, *new), self._own + _written(new).split(b"\n", 2)[2])
            return new

    def undo(self, key: Key | None = None) -> list[Decision]:
        """Take back the latest decision on a link, or else the latest step, and return it."""
        with self._locked() as log:
            places = [place for place, d in enumerate(log) if key in (None, d.key)][-1:]
            if not places:
                raise TreilleError(f"There is no decision to undo{f' on {key}' if key else ''}.")
            if key is None and log[-1].time:
                places = [place for place, d in enumerate(log) if d.time == log[-1].time]
            undone = set(places)
            kept = tuple(decision for place, decision in enumerate(log) if place not in undone)
            self._write(kept, _written(kept))
            return [log[place] for place in places]

    def _stamp(self) -> object:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _content(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    @contextmanager
    def _locked(self) -> Iterator[tuple[Decision, ...]]:
        lock = FileLock(self.path.with_name(".decisions.lock"), timeout=LOCK_SECONDS)
        try:
            with self._writing, lock:
                if self._content() != self._own:
                    self._log = tuple(read_decisions(self.path))
                    self._own = _written(self._log)
                yield self._log
        except Timeout as error:
            raise TreilleError(f"Another process is writing {self.path}. Try again.") from error
        except OSError as error:
            raise TreilleError(
                f"Cannot write {self.path} ({error.strerror}), so it is unchanged. Free some "
                "space, or close the program that has it open, and try again."
            ) from error

    def _write(self, log: tuple[Decision, ...], content: bytes) -> None:
        before = self._content()
        if before.strip() and before != self._own:  # it may hold comments or columns of its own
            saved = self.path.with_name(f"{self.path.name}.{datetime.now():%Y%m%d-%H%M%S}.bak")
            with replacing(saved) as draft:
                draft.write_bytes(before)
        with replacing(self.path) as draft:
            draft.write_bytes(content)
        self._own, self._log, self._seen = content, log, (self._stamp(), log)


def _repeats(decision: Decision, held: Decision | None) -> bool:
    return (
        held is not None and held.verdict == decision.verdict and decision.note in ("", held.note)
    )
