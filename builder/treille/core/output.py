"""The rule for every file that Treille writes for a user.

1. An output never replaces an input, nor a file that belongs to a home, whichever home it is.
2. Any other file that the user names may be replaced. Only a filled review sheet is spared.
3. Where Treille chooses the name, it replaces only its own output, unedited: see `sealed_file`.
4. A name that ends in .gz, .xz or .bz2 gets compressed content.
"""

import gzip
import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

from treille.core.files import COMPRESSIONS, replacing
from treille.errors import InputError
from treille.home import Home, home_that_owns

_OTHER_COMPRESSIONS = (".zip", ".zst", ".7z", ".lz4", ".lzma", ".tgz", ".tar", ".rar", ".br")
_GZIP_LEVEL = 3
_MOST_LINKS = 40  # symbolic links followed, as in Linux

# The text that a sealed file holds in a comment, and whose zeros become the file's checksum.
SEAL = b"treille_checksum = " + b"0" * 20
_SEAL = re.compile(rb"treille_checksum = ([0-9a-f]{20})")
_SEAL_WITHIN = 4096  # bytes from the start


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a path that belongs to a home, or is one of the inputs or a file in one of them."""
    for name in _names(path):
        if home := home_that_owns(name):
            problem = f"the home {home} keeps its own data under this name. Choose another."
            raise InputError(path, problem)
    if (real := path.resolve()).exists():
        places = [real, *real.parents]
        for source in inputs:
            if source.exists() and any(map(source.samefile, places)):
                problem = f"writing here would replace the input {source}. Choose another name."
                raise InputError(path, problem)


def source_inputs(home: Home) -> Iterator[Path]:
    """A home's own files, wherever links lead, and the sources that its graph was made from."""
    yield from (home.settings, home.decisions, home.builds)
    manifest = home.current().manifest
    yield from map(Path, manifest.get("choice", {}).get("sources", {}).values())
    if mirror := manifest["mirror"]:
        yield from (Path(mirror, source["name"]) for source in manifest["sources"])


def _names(path: Path) -> Iterator[Path]:
    """The path, then each one that it leads to through symbolic links."""
    for _ in range(_MOST_LINKS):
        yield from (Path(os.path.normpath(path.absolute())), path.parent.resolve() / path.name)
        if not path.is_symlink():
            return
        path = path.parent / path.readlink()
    raise InputError(path, "this symbolic link leads back to itself. Choose another name.")


@contextmanager
def output_file(path: Path, inputs: Iterable[Path] = ()) -> Iterator[IO[bytes]]:
    """A stream to a file that the user named. The file appears whole or not at all."""
    check_output(path, inputs)
    suffix = path.suffix.lower()
    if suffix in _OTHER_COMPRESSIONS:
        problem = f"Treille does not write {suffix}. To compress, use {', '.join(COMPRESSIONS)}."
        raise InputError(path, problem)
    with replacing(path) as draft, draft.open("wb") as stream:
        if suffix == ".gz":
            # With no name and no time in the header, the same content gives the same bytes.
            with gzip.GzipFile("", "wb", _GZIP_LEVEL, stream, mtime=0) as packed:
                yield cast("IO[bytes]", packed)
        elif suffix in COMPRESSIONS:
            with COMPRESSIONS[suffix](stream, "wb") as packed:
                yield packed
        else:
            yield stream


def check_sealed(path: Path) -> None:
    """Refuse a name of Treille's choosing, if a file there is not one that it sealed, unedited."""
    check_output(path)
    with suppress(FileNotFoundError, IsADirectoryError), path.resolve().open("rb") as stream:
        found = _SEAL.search(start := stream.read(_SEAL_WITHIN))
        if start and not (found and found[1] == _checksum(stream, found)):
            raise foreign_file(path)


def foreign_file(path: Path) -> InputError:
    return InputError(
        path,
        "this file would be replaced, and it is not known to be Treille's own, unedited output. "
        "Move it away, or name another folder to write to.",
    )


@contextmanager
def sealed_file(path: Path) -> Iterator[IO[bytes]]:
    """A stream to a file whose name Treille chose. Write `SEAL` in a comment near its start."""
    check_sealed(path)
    with replacing(path) as draft, draft.open("wb+") as stream:
        yield stream
        stream.seek(0)
        if found := _SEAL.search(stream.read(_SEAL_WITHIN)):  # an empty file needs none
            checksum = _checksum(stream, found)
            stream.seek(found.start(1))
            stream.write(checksum)
        check_sealed(path)  # it may have been edited meanwhile


def _checksum(stream: IO[bytes], seal: re.Match[bytes]) -> bytes:
    """Of all the file's bytes but the seal's digits."""
    stream.seek(seal.end())
    checksum = hashlib.sha256(seal.string[: seal.start(1)])
    while chunk := stream.read(1 << 20):
        checksum.update(chunk)
    return checksum.hexdigest()[: len(seal[1])].encode()
