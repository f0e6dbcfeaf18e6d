"""Tables as people save them, and as spreadsheets can safely open them."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from treille.core.files import read_text
from treille.core.spelling import fold
from treille.errors import InputError

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

SEPARATORS = "\t,;|"
HEADER_WITHIN = 50  # lines; above the header, a title or a note is allowed
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def read_table(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
    comments: bool = True,
) -> Iterator[Row]:
    """The rows of a TSV or CSV file, with a trimmed cell for each of the columns named.

    The header is the first line that names the required columns, in any order, case or accents,
    or by an alias. It sets the separator. Empty rows, repeated headers and comments are skipped.
    """
    lines = io.StringIO(read_text(path)).readlines()
    names = {_label(name): name for name in (*required, *optional)}
    names |= {_label(alias): name for alias, name in (aliases or {}).items()}
    start, separator, header = _header(path, lines, required, names)
    places = {names[_label(c)]: i for i, c in enumerate(header) if _label(c) in names}
    reader = csv.reader(lines[start:], delimiter=separator, strict=separator != "\t")
    line = start + 1
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            if any(cells) and cells != header and not (comments and cells[0].startswith("#")):
                if any(cells[len(header) :]):
                    problem = f"more cells than columns. Quote the cell that holds {separator!r}."
                    raise InputError(path, problem, line)
                if separator == "\t" and any("\t" in cell and "\n" in cell for cell in record):
                    raise csv.Error("a quote is not closed")
                cells += [""] * (len(header) - len(cells))
                found = {name: unguarded(cells[place]) for name, place in places.items()}
                yield Row(line, dict.fromkeys(optional, "") | found)
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(path, f"{error}. Check the quotes of this row.", line) from error


def _label(cell: str) -> str:
    return fold(cell).lstrip("# ")


def _header(
    path: Path, lines: list[str], required: Collection[str], names: Mapping[str, str]
) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:HEADER_WITHIN], 1):
        for separator in SEPARATORS:
            cells = [cell.strip().strip('"').strip() for cell in line.split(separator)]
            found = [names[_label(cell)] for cell in cells if _label(cell) in names]
            if set(required) <= set(found):
                if len(set(found)) < len(found):
                    raise InputError(path, "a column is named twice. Keep one.", number)
                record = next(csv.reader([line], delimiter=separator))
                return number, separator, [cell.strip() for cell in record]
    raise InputError(
        path,
        f"no header names the columns {', '.join(required)}. Add one, and save the table as "
        "UTF-8 TSV or CSV.",
        1,
    )


def guarded(cell: object) -> object:
    """Keep a spreadsheet from running a text as a formula, by an apostrophe before it."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_table(
    stream: "SupportsWrite[str]",
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    separator: str = ",",
) -> None:
    """Write CSV or TSV that is safe to open in a spreadsheet. Open the stream with newline=""."""
    writer = csv.writer(stream, delimiter=separator, lineterminator="\n")
    writer.writerow(map(guarded, header))
    writer.writerows(map(guarded, row) for row in rows)
