"""Finding the corpus files of a folder, and saying why the others are passed over."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from treille.errors import InputError

_NAME = re.compile(
    r"(?P<stem>.+)\.(?P<format>conllup?|conll|cupt|txt)(?:\.(?:gz|xz|bz2))?", re.IGNORECASE
)
# In lower case only the bare word marks a notice: licence-de-pêche.txt is text to mine.
_NOTICE = re.compile(r"README|LICEN[CS]E|COPYING|^(?i:readme|lisez-?moi|licen[cs]e|credits)$")
_EXPECTED = "*.conllu, *.cupt or *.txt, plain or compressed as .gz, .xz or .bz2"


class Survey(NamedTuple):
    files: list[Path]
    passed_over: dict[str, list[Path]]  # by reason


def survey(path: Path, parsed: bool = True) -> Survey:
    """Sort the files under a path into corpus and the rest. Without `parsed`, take text only."""
    if not path.is_dir():
        return Survey([corpus_file(path)], {})
    files = _visible_files(path)
    twins = {stem(file) for file in files if parsed and is_conllu(file)}
    found = Survey([], {})
    for file in files:
        reason = _reason_to_pass_over(file, twins, parsed)
        (found.passed_over.setdefault(reason, []) if reason else found.files).append(file)
    if not found.files:
        expected = _EXPECTED if parsed else _EXPECTED.partition(" or ")[2]
        raise InputError(path, f"there is no file to read here. They are named {expected}.")
    return found


def corpus_file(path: Path) -> Path:
    """The path, if it is that of one corpus file."""
    if not path.exists():
        raise InputError(path, "there is no such file or folder. Check the path.")
    if not path.is_file():
        raise InputError(path, "this is not a file. Name one.")
    if not _NAME.fullmatch(path.name):
        raise InputError(path, f"the name does not give the format. Name it {_EXPECTED}.")
    return path


def is_conllu(path: Path) -> bool:
    name = _NAME.fullmatch(path.name)
    return name is not None and name["format"].lower() != "txt"


def stem(path: Path) -> str:
    """A corpus file's name without its format and compression."""
    return _NAME.sub(r"\g<stem>", path.name)


def _reason_to_pass_over(file: Path, twins: set[str], parsed: bool) -> str:
    if not _NAME.fullmatch(file.name):
        return "files that are neither CoNLL-U nor .txt"
    if is_conllu(file):
        return "" if parsed else "files that are already parsed"
    if _NOTICE.search(stem(file)):
        return "licences and readme files"
    return "texts that have a CoNLL-U file of the same name" if stem(file) in twins else ""


def _visible_files(folder: Path) -> list[Path]:
    found: list[Path] = []
    visited: set[Path] = set()
    for place, folders, names in os.walk(folder, onerror=_refuse, followlinks=True):
        if (real := Path(place).resolve()) in visited:  # a link back to a folder already seen
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [Path(place, name) for name in names if not name.startswith(".")]
    return sorted(found, key=Path.as_posix)


def _refuse(error: OSError) -> None:
    raise InputError(error.filename, f"{error.strerror}. Check the folder's permissions.")
