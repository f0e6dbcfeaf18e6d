"""Writing marks into the MISC column, and leaving every other character as it is."""

import re
from collections.abc import Iterable
from functools import lru_cache

KEYS = (
    *("VerbnetClass", "VerbnetFrame", "VerbnetRoles", "VerbnetRole"),
    *("ArtifactClass", "ArtifactCompound"),
)
_OURS = re.compile(f"(?:{'|'.join(KEYS)})=")
_ESCAPES = str.maketrans({"|": r"\p", "\t": r"\t", "\n": r"\n"})  # those of SpacesAfter


@lru_cache(maxsize=1 << 16)
def item(key: str, value: str) -> str:
    """One of the items of MISC, after a bar; or nothing, if it has no value."""
    return f"|{key}={value.translate(_ESCAPES)}" if value else ""


def rewrite(text: str, marks: Iterable[tuple[int, str]]) -> str:
    """Add items to the lines with these indices. An earlier run's give way, on every line."""
    lines = text.split("\n")
    if "Verbnet" in text or "ArtifactC" in text:
        lines = [_unmarked(line) if _OURS.search(line) else line for line in lines]
    for index, items in marks:
        line = lines[index]
        lines[index] = line[:-1] + items[1:] if line.endswith("\t_") else _marked(line, items)
    return "\n".join(lines)


def _marked(line: str, items: str) -> str:
    columns, misc, end = _parts(line)
    return f"{columns}\t{items[1:] if misc in ('', '_') else misc + items}{end}"


def _unmarked(line: str) -> str:
    if line.startswith("#") or line.count("\t") < 9:
        return line
    columns, misc, end = _parts(line)
    items = [item for item in misc.split("|") if not _OURS.match(item)]
    return f"{columns}\t{'|'.join(items) or '_'}{end}"


def _parts(line: str) -> tuple[str, str, str]:
    """A word's first nine columns, its MISC, and the blanks that end its line."""
    last = line.split("\t", 9)[9]
    misc = last.rstrip()
    return line[: -len(last) - 1], misc, last[len(misc) :]
