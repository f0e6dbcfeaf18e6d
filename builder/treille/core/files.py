"""Reading text and XML with errors that name the file, and writing files whole or not at all."""

from __future__ import annotations

import bz2
import glob
import gzip
import io
import lzma
import os
import shutil
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from treille.errors import InputError

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

COMPRESSIONS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}


def find(path: Path, *patterns: str) -> list[Path]:
    """The file itself, or the files under a folder that match the first pattern to match any.

    Hidden files and folders are passed over: editors keep older copies there.
    """
    if not path.is_dir():
        return [path]
    for pattern in patterns:
        if found := sorted(f for f in path.rglob(pattern) if not _hidden(f.relative_to(path))):
            return found
    raise InputError(path, f"no file here matches {' or '.join(patterns)}. Name the file itself.")


def _hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def find_one(path: Path, *patterns: str) -> Path:
    """As `find`, where only one file is read."""
    first, *others = find(path, *patterns)
    if others:
        names = " and ".join(str(file.relative_to(path)) for file in (first, others[0]))
        raise InputError(path, f"this folder holds both {names}. Name the one to read.")
    return first


def read_bytes(path: Path) -> bytes:
    """A file's content, unpacked if its name ends in .gz, .xz or .bz2."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(path, f"{error.strerror}. Check the path.") from error
    if (suffix := path.suffix.lower()) not in COMPRESSIONS:
        return content
    try:
        return COMPRESSIONS[suffix](io.BytesIO(content)).read()
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        problem = f"this is not a whole {suffix} file ({error}). Get it again."
        raise InputError(path, problem) from error


def format_suffix(path: Path) -> str:
    """The suffix that names the format: `.ttl` for `graph.ttl` and `graph.TTL.gz`."""
    plain = path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path
    return plain.suffix.lower()


def read_text(path: Path, nfc: bool = True) -> str:
    """A UTF-8 file, in NFC, without its byte-order mark and with every line end as a newline."""
    try:
        text = io.TextIOWrapper(io.BytesIO(read_bytes(path)), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        problem = "this is not UTF-8 text. Save the file as UTF-8, and a spreadsheet as CSV UTF-8."
        raise InputError(path, problem, line) from error
    return unicodedata.normalize("NFC", text) if nfc else text


def read_xml(path: Path, indentation: bool = True) -> Element:
    """The root of an XML file, read with entities and network access off.

    Without its `indentation`, the blanks between elements, a large file is read much faster.
    """
    from lxml import etree

    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_blank_text=not indentation,
    )
    try:
        return etree.parse(io.BytesIO(read_bytes(path)), parser).getroot()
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
    """Yield a path to write to. It takes the place of `path` only if the block succeeds.

    A symbolic link stays a link, and the file keeps its permissions.
    """
    if path.exists() and not path.is_file():
        kind = "a folder" if path.is_dir() else "a device or a pipe"
        raise InputError(path, f"this is {kind}, not a file. Name a file.")
    path = path.resolve()
    with draft_beside(path) as draft:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        with suppress(OSError):  # a new file has none to keep
            shutil.copymode(path, draft)
        draft.replace(path)
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot flush one
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
