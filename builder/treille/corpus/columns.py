"""CoNLL-U Plus: a comment `# global.columns` names the columns of the lines that follow it."""

import re
from codecs import BOM_UTF8
from pathlib import Path

from treille.errors import InputError

STANDARD = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
REQUIRED = ("ID", "FORM", "UPOS", "HEAD", "DEPREL")
KEYWORD = b"global.columns"
DECLARATION = re.compile(
    rb"^(?:\xef\xbb\xbf)?#[^\w\n]*global\.columns[^\w\n=]*=([^\r\n]*?)(?=[ \t]*\r?$)", re.MULTILINE
)
_OLDER_NAMES = {"UPOSTAG": "UPOS", "XPOSTAG": "XPOS"}


def declared(declaration: re.Match[bytes], path: Path, line: int) -> tuple[str, ...]:
    names = declaration[1].decode(errors="replace").upper().split()
    columns = tuple(_OLDER_NAMES.get(name, name) for name in names)
    if missing := [name for name in REQUIRED if name not in columns]:
        problem = f"global.columns lacks {', '.join(missing)}. Give parsed text, with its trees."
        raise InputError(path, problem, line)
    return columns


def standardized(content: bytes, columns: tuple[str, ...]) -> bytes:
    """The same lines, in the ten standard columns. A line of the wrong width stays malformed."""
    if columns == STANDARD:
        return content
    places, width = [columns.index(n) if n in columns else -1 for n in STANDARD], len(columns)

    def converted(line: bytes) -> bytes:
        if not _is_word(line, width):
            return line
        cells = line.removeprefix(BOM_UTF8).rstrip(b"\r").split(b"\t")
        if len(cells) < width or b"".join(cells[width:]).strip():
            return b"?"
        cells.append(b"_")
        return b"\t".join([cells[place] for place in places])

    return b"\n".join(map(converted, content.split(b"\n")))


def with_misc(content: bytes, columns: tuple[str, ...]) -> bytes:
    """Lines that lack the column MISC, with an empty one after the others."""

    def widened(line: bytes) -> bytes:
        cells = line.rstrip(b"\r").split(b"\t")
        if len(cells) < len(columns) or not _is_word(line, len(columns)):
            return line
        cells.insert(len(columns), b"_")
        return b"\t".join(cells) + b"\r" * line.endswith(b"\r")

    return DECLARATION.sub(rb"\g<0> MISC", b"\n".join(map(widened, content.split(b"\n"))))


def _is_word(line: bytes, width: int) -> bool:
    """Where FORM is the first column, a word may start as a comment does."""
    line = line.removeprefix(BOM_UTF8)
    comment = line.startswith(b"#") and (line[1:2] == b" " or line.count(b"\t") < width - 1)
    return bool(line.strip()) and not comment
