"""Writing marks into the MISC column, and leaving every other character as it is."""

import re
from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO

import numpy as np

from treille.annotation.nouns import Artifacts
from treille.annotation.predicates import Predicates
from treille.annotation.readings import Reading
from treille.corpus.reading import Block
from treille.corpus.tokens import Tokens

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
_SCORES = np.array([b"|Score=%.2f" % (hundredths / 100) for hundredths in range(101)], object)


def marks(
    tokens: Tokens, predicates: Predicates, artifacts: Artifacts
) -> tuple[np.ndarray, list[bytes]]:
    """The lines that get marks, and the items that each one gets."""
    found = np.full(len(tokens.index), b"", object)
    numerals = np.array([b":%d" % n for n in range(tokens.number.max() + 1)], object)
    own = np.array([*map(_items, predicates.readings)], object).reshape(-1, 2)[predicates.reading]
    heads, words = predicates.token[predicates.owner], predicates.word
    roles = np.array([name.encode() for name in predicates.role.names], object)
    roles = roles[predicates.role.codes]
    found[predicates.token] = own[:, 0]
    _add_lists(found, b"|VerbnetRoles=", heads, roles + numerals[tokens.number[words]])
    found[predicates.token] += own[:, 1] + _SCORES[(predicates.score * 100).round().astype(int)]
    order = np.argsort(words, kind="stable")
    played = (roles + numerals[tokens.number[heads]])[order]
    _add_lists(found, b"|VerbnetRole=", words[order], played)
    classes = [
        _item("ArtifactClass", ",".join(classes)) + _item("ArtifactCompound", compound)
        for classes, compound in artifacts.distinct
    ]
    found[artifacts.tokens] += np.array(classes, object)[artifacts.place]
    marked = np.zeros(len(found), bool)
    marked[predicates.token] = marked[words] = marked[artifacts.tokens] = True
    return tokens.line[marked], found[marked].tolist()


def _add_lists(found: np.ndarray, key: bytes, tokens: np.ndarray, values: np.ndarray) -> None:
    """Give each of these rising tokens one item, with all its values between commas."""
    first = np.diff(tokens, prepend=-1) > 0
    opened = np.array([b",", key], object)[first.astype(np.intp)] + values
    found[tokens[first]] += np.add.reduceat(opened, np.flatnonzero(first))


@lru_cache(maxsize=1 << 16)
def _items(reading: Reading) -> tuple[bytes, bytes]:
    """Those before the roles, and those between the roles and the score."""
    return (
        _item("VerbnetClass", reading.vn_class) + _item("VerbnetFrame", reading.pattern),
        _item("Sense", reading.sense) + _item("Synset", reading.synset),
    )


@lru_cache(maxsize=1 << 16)
def _item(key: str, value: str) -> bytes:
    """One of the items of MISC, after a bar; or nothing, if it has no value."""
    return f"|{key}={value.translate(_ESCAPES)}".encode() if value else b""


def rewrite(block: Block, lines: np.ndarray, items: list[bytes]) -> bytes:
    """Add items to the MISC of the lines with these rising numbers. An earlier run's give way."""
    content, column, lines = block.content, block.columns.index("MISC"), lines - block.line
    data = np.frombuffer(content, np.uint8)
    ends = np.append(np.flatnonzero(data == ord("\n")), len(data))[lines]
    marked = b"Verbnet" in content or b"ArtifactC" in content
    if marked or block.columns[-1] != "MISC" or (data[ends - 1] <= ord(" ")).any():
        added = zip(lines.tolist(), map(bytes.decode, items), strict=True)
        return _edit_lines(block.text(), added, column).encode()
    # MISC ends each line, as it mostly does, and the text between two marks is copied whole.
    empty = (data[ends - 1] == ord("_")) & (data[ends - 2] == ord("\t"))
    starts = [0, *ends.tolist()]
    pieces = [
        content[start : end - 1] + own[1:] if blank else content[start:end] + own
        for start, end, blank, own in zip(starts, starts[1:], empty.tolist(), items, strict=False)
    ]
    joined = BytesIO()  # which takes many pieces faster than `join`
    joined.writelines([*pieces, content[starts[-1] :]])
    return joined.getvalue()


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
