"""Exports as lines of text and as folders. `core.output` has the rule that they follow."""

import io
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from treille.core.digests import file_digest
from treille.core.files import draft_beside
from treille.core.output import check_output, foreign_file, output_file
from treille.errors import InputError
from treille.export.view import credit_lines
from treille.graph.notices import NOTICE

CONTENTS = ".treille-export"  # the checksums of a folder's files, as sha256sum writes them


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with output_file(path) as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
        text.writelines(lines)
        text.detach()


@contextmanager
def output_folder(path: Path, credits: list[dict[str, str]]) -> Iterator[Path]:
    """A folder to fill, which then takes the place of `path`, with the credits added."""
    check_output(path)
    path = path.resolve()
    _check_replaceable(path)
    with draft_beside(path) as draft:
        new, old = draft / "new", draft / "old"
        new.mkdir(parents=True)
        yield new
        lines = ["Built with Treille, from these sources.", "", *credit_lines(credits), "", NOTICE]
        (new / "CREDITS.txt").write_bytes("\n".join(lines).encode())
        (new / CONTENTS).write_bytes("\n".join(map(_listed, sorted(new.iterdir()))).encode())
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
        if file.name != CONTENTS and not (file.is_file() and _listed(file) in ours):
            raise foreign_file(file)


def _listed(file: Path) -> str:
    return f"{file_digest(file)}  {file.name}"
