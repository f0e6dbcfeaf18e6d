"""Reading text and XML with errors that name the file, and writing files whole or not at all."""

from __future__ import annotations

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from treille.errors import InputError

if TYPE_CHECKING:
    from lxml.etree import _Element as Element


def find(path: Path, *patterns: str) -> list[Path]:
    """The file itself, or the files under a folder that match the first pattern to match any."""
    if not path.is_dir():
        return [path]
    for pattern in patterns:
        if found := sorted(file for file in path.rglob(pattern) if not file.name.startswith(".")):
            return found
    raise InputError(path, f"no file here matches {' or '.join(patterns)}. Name the file itself.")


def read_text(path: Path) -> str:
    """A UTF-8 file, without its byte-order mark and with every line end as a newline."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(path, "this is not UTF-8. Save the file as UTF-8.", line) from error
    except OSError as error:
        raise InputError(path, f"{error.strerror}. Check the path.") from error


def read_xml(path: Path) -> Element:
    """The root of an XML file, read with entities and network access off."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        with path.open("rb") as stream:
            return etree.parse(stream, parser).getroot()
    except etree.XMLSyntaxError as error:
        raise InputError(path, f"bad XML ({error.msg}). Mend it.", error.lineno) from error


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """A free name beside `path`, for a file or folder that is removed when the block ends.

    Its writer holds a lock, so a draft with a free lock is a killed run's, and is removed too.
    """
    from filelock import Timeout

    path.parent.mkdir(parents=True, exist_ok=True)
    for other in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
        with suppress(Timeout), _owning(other):
            pass
    with _owning(path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")) as draft:
        yield draft


@contextmanager
def _owning(draft: Path) -> Iterator[Path]:
    from filelock import FileLock

    lock = draft.with_suffix(".lock")
    with FileLock(lock, timeout=0):
        try:
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)
            draft.unlink(missing_ok=True)
            with suppress(OSError):  # Windows removes it on release
                lock.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to. It takes the place of `path` only if the block succeeds."""
    with draft_beside(path) as draft:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot flush one
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
