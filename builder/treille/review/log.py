"""decisions.tsv on disk, shared with other threads and processes."""

from __future__ import annotations

import hashlib
import re
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from treille.core.files import replacing
from treille.errors import TreilleError
from treille.review.decisions import (
    HEADING,
    Decision,
    decoded,
    encoded,
    in_order,
    read_rows,
    stamp,
    standing,
)
from treille.review.keys import spelling_pattern, word_key, words_of

LOCK_SECONDS = 30
_FEW_WORDS = 30  # searching the text for more costs as much as reading it


class History:
    """The log at one moment. It is kept as text, so that a word's rows cost only a search."""

    def __init__(self, text: bytes = HEADING, digest: str = "") -> None:
        self.text = text  # as Treille writes it
        self.digest = digest  # of the file, which may have another form

    @cached_property
    def rows(self) -> list[Decision]:
        """Undos and redos included, oldest first."""
        return in_order(decoded(self.text[len(HEADING) :]))

    @cached_property
    def standing(self) -> tuple[Decision, ...]:
        return tuple(standing(self.rows))

    def about(self, words: Iterable[str]) -> list[Decision]:
        """The rows that name one of these words, whatever its case and accents."""
        keys = set(map(word_key, words))
        few = len(keys) <= _FEW_WORDS
        rows = self._matching(map(spelling_pattern, keys)) if few else self.rows
        return [row for row in rows if not keys.isdisjoint(map(word_key, words_of(row.key)))]

    def named(self, identifier: str) -> list[Decision]:
        """The decision with this id, with its undos and redos."""
        rows = self._matching([re.escape(f"\t{identifier}")]) if identifier else []
        return [row for row in rows if (row.refers or row.id) == identifier]

    @cached_property
    def mark(self) -> str:
        """Names this moment, for as long as the log only grows."""
        return f"{len(self.text)}-{hashlib.sha256(self.text).hexdigest()[:24]}"

    def at(self, mark: str) -> History | None:
        """The log at an earlier moment; None if it has been rewritten since."""
        size = mark.partition("-")[0]
        earlier = History(self.text[: int(size)]) if size.isdecimal() else History()
        return earlier if earlier.mark == mark else None

    def after(self, earlier: History) -> list[Decision] | None:
        """The rows added since an earlier moment; None if the log has been rewritten since."""
        grown = self.text.startswith(earlier.text)
        return decoded(self.text[len(earlier.text) :]) if grown else None

    def next_time(self, after: Iterable[Decision]) -> str:
        """The time, moved past these rows and the last if the clock is behind: it orders them."""
        last = self.text[max(len(HEADING), self.text.rfind(b"\n", 0, -1) + 1) :]
        times = [row.time for row in (*after, *decoded(last))]
        later = [datetime.fromisoformat(max(times)) + timedelta(milliseconds=1)] if times else []
        return stamp(max([datetime.now(UTC), *later]))

    def _matching(self, patterns: Iterable[str]) -> list[Decision]:
        text = self.text
        lines = (
            text[text.rfind(b"\n", 0, found.start()) + 1 : text.find(b"\n", found.start()) + 1]
            for pattern in patterns
            for found in re.compile(pattern.encode(errors="replace")).finditer(text, len(HEADING))
        )
        return in_order(decoded(b"".join(lines)))


class _Receipt(msgspec.Struct):
    """What Treille last wrote or checked. While the file is that, it needs no checking."""

    digest: str = ""
    merged: list[str] = []  # the decisions that this write took from another log


class DecisionLog:
    """Rows are only ever added. The file is still swapped whole, so no kill leaves half a step."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()  # it may be a link into a repository
        self._receipt_path = path.absolute().parent / "cache" / "decisions.json"
        self._writing = threading.Lock()
        self._seen: tuple[object, History] = (None, History())

    def history(self) -> History:
        """The log on disk: the very same object for as long as the file does not change."""
        status, seen = self._status(), self._seen
        if status != seen[0]:
            self._seen = seen = status, self._read(self._content())
        return seen[1]

    def read(self) -> tuple[Decision, ...]:
        """The decisions that stand, oldest first."""
        return self.history().standing

    def append(self, step: Callable[[History], Iterable[Decision]]) -> list[Decision]:
        """Record together the rows that `step` gives, while nobody else can add to the log."""
        with self._locked() as history:
            rows = list(step(history))
            time = history.next_time(history.about({row.key.from_id for row in rows}))
            rows = [row._replace(time=time).identified() for row in rows]
            self._write(history, rows)
            return rows

    def merge(self, rows: Iterable[Decision]) -> list[Decision]:
        """Add those rows of another log that this one lacks, with their own times and ids."""
        with self._locked() as history:
            known, timed = set(history.rows), {row.id for row in history.rows if not row.typed}
            lacking = (row for row in in_order(rows) if row not in known)
            # A spreadsheet may have wiped the time of a row that we have.
            new = [row for row in lacking if not (row.typed and row.id in timed)]
            self._write(history, new, [row.id for row in standing(new)])
            return new

    def just_merged(self, history: History) -> Collection[str]:
        """The ids of the decisions that the last write brought from another log."""
        receipt = self._receipt()
        return set(receipt.merged) if receipt.digest == history.digest else ()

    def _read(self, content: bytes) -> History:
        digest = hashlib.sha256(content).hexdigest()
        if digest == self._receipt().digest:
            return History(content, digest)
        text = HEADING + encoded(read_rows(self.path))
        if (now := self._content()) != content:  # it was replaced while we read it
            return self._read(now)
        if text == content:  # it comes from another home, or from a merge in git
            self._keep(_Receipt(digest))
        return History(text, digest if self.path.exists() else "")

    def _receipt(self) -> _Receipt:
        try:
            return msgspec.json.decode(self._receipt_path.read_bytes(), type=_Receipt)
        except (OSError, msgspec.DecodeError):
            return _Receipt()

    def _status(self) -> object:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _content(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    @contextmanager
    def _locked(self) -> Iterator[History]:
        lock = FileLock(self.path.with_name(".decisions.lock"), timeout=LOCK_SECONDS)
        try:
            with self._writing, lock:
                content, history = self._content(), self._seen[1]
                yield history if content == history.text else self._read(content)
        except Timeout as error:
            raise TreilleError(f"Another process is writing {self.path}. Try again.") from error
        except OSError as error:
            raise TreilleError(
                f"Cannot write {self.path} ({error.strerror}), so it is unchanged. Free some "
                "space, or close the program that has it open, and try again."
            ) from error

    def _write(self, history: History, rows: list[Decision], merged: Iterable[str] = ()) -> None:
        if not rows:
            return
        before = self._content()
        if before != history.text and before.strip():  # an earlier format, or edited by hand
            saved = self.path.with_name(f"{self.path.name}.{datetime.now():%Y%m%d-%H%M%S-%f}.bak")
            with replacing(saved) as draft:
                draft.write_bytes(before)
        text = history.text + encoded(rows)
        digest = hashlib.sha256(text).hexdigest()
        with replacing(self.path) as draft:
            draft.write_bytes(text)
        self._seen = self._status(), History(text, digest)
        self._keep(_Receipt(digest, list(merged)))

    def _keep(self, receipt: _Receipt) -> None:
        with suppress(OSError):  # without it, the next reader checks every row
            self._receipt_path.parent.mkdir(exist_ok=True)
            self._receipt_path.write_bytes(msgspec.json.encode(receipt))
