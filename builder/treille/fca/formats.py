"""Reading a context from a Burmeister file, a cross table or a list of transactions."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np

from treille.core.files import format_suffix, read_text
from treille.core.tabular import HEADER_WITHIN, SEPARATORS, unguarded
from treille.errors import InputError
from treille.fca.context import Context

CROSSES = ("x", "×", "✓", "✔", "+", "*", "1", "1.0", "1,0", "true", "yes", "vrai", "oui")
BLANKS = ("", ".", "-", "0", "0.0", "0,0", "false", "no", "faux", "non")
MARKS = dict.fromkeys(CROSSES, True) | dict.fromkeys(BLANKS, False)
FORMATS = {".cxt": "cxt", ".csv": "csv", ".tsv": "csv", ".dat": "fimi", ".fimi": "fimi"}
# R's write.table, by default: quoted names between spaces, then a row that starts with its name.
_SPACED = re.compile(
    r'\s*"[^"\n]*"(?: "[^"\n]*")* *\n\s*(?:"[^"\n]*"|\w+)(?: \w+)+ *$', re.MULTILINE
)

Line = tuple[int, str]
Record = tuple[int, list[str]]


def read_context(path: Path | str, format: str | None = None) -> Context:
    """Read a file of format "cxt", "csv" or "fimi"; by default, the one that its suffix implies."""
    path = Path(path)
    text = read_text(path)
    reader = READERS.get(format or FORMATS.get(format_suffix(path), ""))
    if reader is None:
        raise InputError(
            path,
            f"unknown format. End the name in one of {', '.join(FORMATS)}, "
            f"or give --format {'|'.join(READERS)}.",
        )
    if not text.strip():
        raise InputError(path, "the file is empty. Check the path.")
    context = reader(path, text)
    context.files = (path.absolute(),)
    return context


def _read_burmeister(path: Path, text: str) -> Context:
    """B, a name, two counts, a blank line, the objects, the attributes, then a row an object."""
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    objects, attributes, body = _burmeister_header(path, lines)
    labels, row_count = objects + attributes, objects if attributes else 0
    filled = [line for line in body if line[1]]
    if len(filled) == labels + row_count:  # no label is empty, so blank lines are only spacing
        body = filled
    names, rows = [name for _, name in body[:labels]], [line for line in body[labels:] if line[1]]
    if len(names) < labels or len(rows) != row_count:
        raise InputError(
            path,
            f"the header announces {labels} names and {row_count} rows, but {len(filled)} lines "
            "follow. Mend the counts, or the lines.",
            filled[-1][0] if filled else None,
        )
    for number, row in rows:
        if len(row) != attributes or row.encode().translate(None, b"Xx."):
            problem = f"expected {attributes} marks, each X or a dot, not {row[:40]!r}."
            raise InputError(path, f"{problem} Mend this row, or the header's counts.", number)
    marks = np.frombuffer("".join(row for _, row in rows).encode(), np.uint8)
    return Context(marks.reshape(objects, attributes) != ord("."), names[:objects], names[objects:])


def _burmeister_header(path: Path, lines: list[Line]) -> tuple[int, int, list[Line]]:
    start = next(i for i, (_, line) in enumerate(lines) if line)
    if lines[start][1].upper() == "B":
        for place in (start + 2, start + 1):  # some writers leave out the line for a name
            counts = [line for _, line in lines[place : place + 2]]
            if re.fullmatch(r"\d{1,12}\n\d{1,12}", "\n".join(counts)):
                body = lines[place + 2 :]
                return int(counts[0]), int(counts[1]), body[1:] if body and not body[0][1] else body
    raise InputError(
        path,
        "a .cxt file starts with four lines: B, a name or nothing, the number of objects, and the "
        "number of attributes. Mend them, or give another --format.",
        start + 1,
    )


def _read_cross_table(path: Path, text: str) -> Context:
    """A header of attributes, then a row an object, with its name in the first column."""
    (line, header), *rows = _table_records(path, text)
    if all(name.lower() in MARKS for name in header[1:]) and (
        "" in header[1:] or len(set(header[1:])) < len(header[1:])
    ):
        raise InputError(path, "no header. Add a first row that names the attributes.", line)
    if header[0] and not header[-1]:
        problem = "the last column has no name. Give it one, or add the corner cell that R omits."
        raise InputError(path, problem, line)
    rows = [(number, cells) for number, cells in rows if cells != header]
    names = [unguarded(cells[0]) for _, cells in rows]
    is_attribute = header[0] and set(map(str.lower, names)) <= MARKS.keys()
    first = 0 if is_attribute and len(set(names)) < len(names) else 1  # 0: objects have no names
    matrix = np.zeros((len(rows), len(header) - first), bool)
    for row, (number, cells) in zip(matrix, rows, strict=True):
        try:
            row[:] = [MARKS[cell.lower()] for cell in cells[first:]]
        except KeyError:
            place = next(i for i in range(first, len(cells)) if cells[i].lower() not in MARKS)
            raise InputError(
                path,
                f"{cells[place]!r}, in column {header[place]!r}, is neither a cross (X, 1, true) "
                "nor a blank (nothing, 0, false). Put objects' names in the first column, and "
                "give each value of an attribute a column of its own.",
                number,
            ) from None
    objects = names if first else range(1, len(rows) + 1)
    return Context(matrix, objects, map(unguarded, header[first:]))


def _table_records(path: Path, text: str) -> list[Record]:
    """The header and the rows, all of one width, without titles, empty rows or empty columns."""
    head = text.lower().split("\n", HEADER_WITHIN)[:HEADER_WITHIN]
    separator = max(SEPARATORS, key=lambda separator: _likelihood(head, separator))
    separator = " " if _SPACED.match(text) else separator
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        records = [(reader.line_num, [cell.strip() for cell in record]) for record in reader]
    except csv.Error as error:
        raise InputError(path, f"{error}. Check the quotes.", reader.line_num) from error
    records = _from_header(path, [(number, cells) for number, cells in records if any(cells)])
    if not records:
        raise InputError(
            path,
            "no row names the attributes. Write a cross table, with a comma, a semicolon or a tab "
            "between cells; for transactions, give --format fimi.",
        )
    width = len(records[0][1])
    for number, cells in records:
        if any(cells[width:]) or len(cells) == 1 or ("\n" in cells[-1] and number > records[0][0]):
            problem = f"this row does not have the header's {width} cells. Check its quotes and "
            raise InputError(path, f"{problem}its {separator!r}, or delete it if a note.", number)
        cells += [""] * (width - len(cells))
    used = [i for i in range(width) if any(cells[i] for _, cells in records)]
    return [(number, [cells[i] for i in used]) for number, cells in records]


def _from_header(path: Path, records: list[Record]) -> list[Record]:
    """Drop the titles. R writes a header one cell shorter than the rows, with no corner cell."""
    usual = max(Counter(len(cells) for _, cells in records[::-1]).most_common(1), default=(0,))[0]
    wide = (i for i, (_, cells) in enumerate(records) if len(cells) >= usual and any(cells[1:]))
    start = next(wide, len(records))
    rows = records[start:]
    if not (start and rows):
        return rows
    (line, above), first = records[start - 1], [cell.lower() for cell in rows[0][1][1:]]
    named, width = _filled(above), max(_filled(cells) for _, cells in rows)
    marks = [cell for cell in first if cell in MARKS]
    corner = rows[0][1][0]  # if empty, this is a header, unless it holds nothing but marks
    if named == width - 1 and (marks == first or (corner and set(marks) - {"", "x"})):
        return [(line, ["", *above]), *rows]
    if marks != first or not corner:
        return rows
    if named < width:
        problem = f"the rows have {width} cells, and this line {named}. Name each column."
        raise InputError(path, problem, line)
    return [(line, above), *rows]  # the rows are longer only by their final separators


def _filled(cells: list[str]) -> int:
    """How many cells there are, up to the last that is not empty."""
    return next((len(cells) - i for i, cell in enumerate(reversed(cells)) if cell), 0)


def _likelihood(lines: list[str], separator: str) -> tuple[int, int]:
    """How many lines this separator cuts, then how many marks it sets apart."""
    rows = [line.split(separator)[1:] for line in lines]
    return sum(map(bool, rows)), sum(cell.strip(' "') in MARKS for row in rows for cell in row)


def _read_transactions(path: Path, text: str) -> Context:
    """A line an object, listing its attributes. Objects are named by their line."""
    lines = enumerate(text.rstrip().split("\n"), 1)
    rows = {
        number: line.replace(",", " ").replace(";", " ").split()
        for number, line in lines
        if not line.startswith(("#", "%", "@"))
    }
    # Items are mostly numbers, which this puts in numerical order.
    return Context.from_sets(rows.values(), rows, key=lambda item: (len(item), item))


READERS: dict[str, Callable[[Path, str], Context]] = {
    "cxt": _read_burmeister,
    "csv": _read_cross_table,
    "fimi": _read_transactions,
}
