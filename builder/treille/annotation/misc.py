"""Writing marks into the MISC column, and leaving every other character as it is."""

import re
from collections.abc import Mapping
from functools import lru_cache

Marks = dict[str, str]

KEYS = (
    *("VerbnetClass", "VerbnetFrame", "VerbnetRoles", "VerbnetRole"),
    *("ArtifactClass", "ArtifactCompound"),
)
_OURS = re.compile(f"(?:{'|'.join(KEYS)})=")
_ESCAPES = str.maketrans({"|": r"\p", "\t": r"\t", "\n": r"\n"})  # those of SpacesAfter


def rewrite(text: str, marks: Mapping[int, Marks]) -> str:
    """Mark the lines with these indices. The marks of an earlier run give way, on every line."""
    lines = text.split("\n")
    if any(f"{key}=" in text for key in KEYS):
        lines = [_unmarked(line) if _OURS.search(line) else line for line in lines]
    for index, own in marks.items():
        lines[index] = _marked(lines[index], _items(*own.items()))
    return "\n".join(lines)


@lru_cache(maxsize=1 << 16)
def _items(*marks: tuple[str, str]) -> str:
    values = dict(marks)
    return "|".join(f"{key}={values[key].translate(_ESCAPES)}" for key in KEYS if values.get(key))


def _marked(line: str, items: str) -> str:
    columns, misc, end = _parts(line)
    return f"{columns}\t{items if misc in ('', '_') else f'{misc}|{items}'}{end}"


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
