"""Writing marks into the MISC column, and leaving every other character as it is."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np

from treille.corpus.reading import Block

KEYS = (
    *("VerbnetClass", "VerbnetFrame", "VerbnetRoles", "VerbnetRole"),
    *("ArtifactClass", "ArtifactCompound"),
)
_OURS = re.compile(f"(?:{'|'.join(KEYS)})=")
# Other tools use these three names too. They are ours only where we write them.
_ADDED = re.compile(
    r"(Verbnet(?:Frame|Roles)=[^|]*)(?:\|Sense=[^|]*)?(?:\|Synset=[^|]*)?\|Score=[^|]*"
)
_ESCAPES = str.maketrans({"|": r"\p", "\t": r"\t", "\n": r"\n"})  # those of SpacesAfter


@lru_cache(maxsize=1 << 16)
def item(key: str, value: str) -> str:
    """One of the items of MISC, after a bar; or nothing, if it has no value."""
    return f"|{key}={value.translate(_ESCAPES)}" if value else ""


def rewrite(block: Block, lines: np.ndarray, items: Collection[str]) -> str:
    """Add items to the MISC of the lines with these rising indices. An earlier run's give way."""
    content, column = block.content, block.columns.index("MISC")
    data = np.frombuffer(content, np.uint8)
    ends = np.append(np.flatnonzero(data == ord("\n")), len(data))[lines]
    marked = b"Verbnet" in content or b"ArtifactC" in content
    if marked or block.columns[-1] != "MISC" or (data[ends - 1] <= ord(" ")).any():
        return _edit_lines(block.text(), zip(lines.tolist(), items, strict=True), column)
    # MISC ends each line, as it mostly does, and the text between two marks is copied whole.
    empty = (data[ends - 1] == ord("_")) & (data[ends - 2] == ord("\t"))
    starts = [0, *ends.tolist()]
    pieces = [
        content[start : end - 1] + own[1:].encode() if blank else content[start:end] + own.encode()
        for start, end, blank, own in zip(starts, starts[1:], empty.tolist(), items, strict=False)
    ]
    return b"".join([*pieces, content[starts[-1] :]]).decode()


def _edit_lines(text: str, marks: Iterable[tuple[int, str]], column: int) -> str:
    lines = [_unmarked(line, column) if _OURS.search(line) else line for line in text.split("\n")]
    for index, items in marks:
        before, misc, after = _parts(lines[index], column)
        lines[index] = before + (items[1:] if misc in ("", "_") else misc + items) + after
    return "\n".join(lines)


def _unmarked(line: str, column: int) -> str:
    if line.startswith("# ") or line.count("\t") < column:
        return line
    before, misc, after = _parts(line, column)
    misc = _ADDED.sub(r"\1", misc)
    items = [item for item in misc.split("|") if not _OURS.match(item)]
    return before + ("|".join(items) or "_") + after


def _parts(line: str, column: int) -> tuple[str, str, str]:
    """What comes before a word's MISC, the MISC, and the blanks or columns that follow it."""
    rest = line.split("\t", column)[column]
    misc = rest.partition("\t")[0].rstrip()
    return line[: len(line) - len(rest)], misc, rest[len(misc) :]
