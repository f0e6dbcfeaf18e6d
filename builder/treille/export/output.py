"""Where exports are written: files and folders that appear whole or not at all."""

import gzip
import io
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from treille.core.files import draft_beside, replacing
from treille.errors import InputError
from treille.export.view import credit_lines

CONTENTS = ".treille-export"  # lists a folder's files, so that only an export is ever replaced


def format_suffix(path: Path) -> str:
    """The suffix that names the format: `.ttl` for `graph.ttl` and `graph.TTL.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def output_file(path: Path) -> Iterator[IO[bytes]]:
    """A stream to `path`, compressed if its name ends in .gz."""
    with replacing(path) as draft, draft.open("wb") as stream:
        if path.suffix.lower() == ".gz":
            # With no name and no time in the header, the same content gives the same bytes.
            with gzip.GzipFile("", "wb", compresslevel=3, fileobj=stream, mtime=0) as packed:
                yield cast("IO[bytes]", packed)
        else:
            yield stream


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with output_file(path) as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
        text.writelines(lines)
        text.detach()


@contextmanager
def output_folder(path: Path, credits: list[dict[str, str]]) -> Iterator[Path]:
    """A folder to fill, which then takes the place of `path`, with the credits added."""
    path = path.resolve()
    _check_replaceable(path)
    with draft_beside(path) as draft:
        new, old = draft / "new", draft / "old"
        new.mkdir(parents=True)
        yield new
        lines = ["Built with Treille, from these sources.", "", *credit_lines(credits), ""]
        (new / "CREDITS.txt").write_bytes("\n".join(lines).encode())
        (new / CONTENTS).write_bytes("\n".join(sorted(f.name for f in new.iterdir())).encode())
        _check_replaceable(path)
        if path.exists():
            path.rename(old)
        try:
            new.rename(path)
        except OSError:
            shutil.move(old, path)
            raise


def _check_replaceable(path: Path) -> None:
    if path.is_file():
        raise InputError(path, "this is a file, and this format is a folder. Name a folder.")
    if path == Path.cwd():  # the user's shell would be left in the folder replaced
        raise InputError(path, "an export replaces its folder. Name one other than the current.")
    listing = path / CONTENTS
    ours = listing.read_text(encoding="utf-8").split("\n") if listing.exists() else []
    for file in sorted(path.glob("*")):
        if file.name not in (*ours, CONTENTS):
            raise InputError(
                path, f"this folder holds {file.name}, which no export wrote. Name a new folder."
            )
