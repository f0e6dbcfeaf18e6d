"""Digests of values and files, which tell when something has changed."""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path

from treille.core.files import replacing

# A file changed twice within one tick of a coarse clock keeps its time, so a young one is re-read.
SETTLED_NS = 2_000_000_000


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


class Digests:
    """File digests, remembered between runs for as long as a file keeps its size and times."""

    def __init__(self, memory: Path) -> None:
        self._memory = memory
        self._known: dict[str, str] = {}
        self._used: dict[str, str] = {}
        with suppress(OSError, ValueError):
            self._known = json.loads(memory.read_bytes())

    def file(self, path: Path) -> str:
        status = path.stat()
        key = f"{path.absolute()} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        found = self._used.get(key) or self._known.get(key) or file_digest(path)
        if time.time_ns() - status.st_mtime_ns > SETTLED_NS:
            self._used[key] = found
        return found

    def tree(self, path: Path) -> str:
        """A digest of a file, or of all that a folder holds, wherever it lies."""
        found = sorted(path.rglob("*")) if path.is_dir() else [path]
        return digest(
            [(f.relative_to(path).as_posix(), f.name, self.file(f)) for f in found if f.is_file()]
        )

    def save(self) -> None:
        if self._used != self._known:
            with replacing(self._memory) as draft:
                draft.write_text(json.dumps(self._used), encoding="utf-8")
