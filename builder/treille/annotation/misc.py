"""Writing marks into the MISC column, and leaving every other character as it is."""

import re
from collections.abc import Mapping

Marks = dict[str, list[str]]

KEYS = (
    *("VerbnetClass", "VerbnetFrame", "VerbnetRoles", "VerbnetRole"),
    *("ArtifactClass", "ArtifactCompound"),
)
_OURS = re.compile(f"(?:{'|'.join(KEYS)})=")
_LINE = re.compile(r"((?!#)(?:[^\t]*\t){9})(.*?)(\s*)", re.DOTALL)
_ESCAPES = str.maketrans({"|": r"\p", "\t": r"\t", "\n": r"\n"})  # those of SpacesAfter


def rewrite(text: str, marks: Mapping[int, Marks]) -> str:
    """Mark the lines with these indices. The marks of an earlier run give way, on every line."""
    lines = text.split("\n")
    earlier = (
        [n for n, line in enumerate(lines) if _OURS.search(line)] if _OURS.search(text) else []
    )
    for index in {*marks, *earlier}:
        lines[index] = _marked(lines[index], marks.get(index, {}))
    return "\n".join(lines)


def _marked(line: str, marks: Marks) -> str:
    if not (found := _LINE.fullmatch(line)):
        return line
    columns, misc, end = found.groups()
    items = [item for item in misc.split("|") if item not in ("", "_") and not _OURS.match(item)]
    items += [f"{key}={','.join(marks[key]).translate(_ESCAPES)}" for key in KEYS if marks.get(key)]
    return columns + ("|".join(items) or "_") + end
