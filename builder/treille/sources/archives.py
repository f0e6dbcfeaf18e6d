"""Reading files out of a downloaded zip or tar archive, in memory and within limits of size."""

import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import IO

LARGEST_FILE = 100 << 20
LARGEST_UNPACKED = 1 << 30  # counts the files passed over too, since a tar must be read through
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError)


class BadArchive(Exception):
    """An archive that is damaged or too large."""


def members(archive: bytes, names: Collection[str]) -> Iterator[bytes]:
    """The content of each regular file that has one of these names, in whatever folder."""
    unpacked = 0
    try:
        for path, size, open_member in _entries(archive):
            unpacked += size
            if unpacked > LARGEST_UNPACKED:
                raise BadArchive(f"the archive unpacks to over {LARGEST_UNPACKED >> 20} MB")
            if PurePosixPath(path).name in names:
                if size > LARGEST_FILE:
                    raise BadArchive(f"the archive holds a file of over {LARGEST_FILE >> 20} MB")
                if stream := open_member():
                    yield stream.read(size)
    except _DAMAGE as error:
        raise BadArchive("the answer is not a whole archive") from error


def _entries(archive: bytes) -> Iterator[tuple[str, int, Callable[[], IO[bytes] | None]]]:
    """The path and the size of each regular file, with a function that opens it."""
    if archive.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(archive)) as zip_:
            for info in zip_.infolist():
                yield info.filename, info.file_size, partial(zip_.open, info)
    else:
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            for member in filter(tarfile.TarInfo.isfile, tar):
                yield member.name, member.size, partial(tar.extractfile, member)
