"""Writing marks into the MISC column, and leaving every other character as it is."""

import re
from collections.abc import Iterable
from functools import lru_cache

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


def rewrite(text: str, marks: Iterable[tuple[int, str]], column: int) -> str:
    """Add items to this column of the lines with these indices. An earlier run's give way."""
    lines = text.split("\n")
    if "Verbnet" in text or "ArtifactC" in text:
        lines = [_unmarked(line, column) if _OURS.search(line) else line for line in lines]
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
