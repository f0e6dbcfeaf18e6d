"""Tables as people save them, and as spreadsheets can safely open them."""

import csv
import io
import logging
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from treille.core.files import read_text
from treille.core.spelling import fold
from treille.errors import InputError

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

SEPARATORS = "\t,;|"
HEADER_WITHIN = 50  # lines; above the header, a title or a note is allowed
_LOG = logging.getLogger("treille")
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")


class NoHeader(InputError):
    """The file is not a table of the kind expected."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def read_table(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
    *,
    switch: str | None = None,
    unread: Collection[str] | None = None,
    warn: Callable[[str], None] = _LOG.warning,
    text: str | None = None,
) -> Iterator[Row]:
    """The rows of a user's TSV or CSV file, with a trimmed cell for each of the columns named.

    The header is the first line that names the required columns, in any order, case, number or
    accents, or by an alias. It sets the separator. Empty rows and repeated headers are skipped, and
    so is a comment: a line that starts with # and has none of a row's other required cells.

    `switch` is a column whose values never start with #, so that one there turns its row off.
    With `unread`, the columns that are expected but of no use, a row also has the cells of any
    unexpected column. `warn` is told of those columns, and of the rows turned off. `text` is the
    content, if the caller has read it.
    """
    lines = io.StringIO(read_text(path) if text is None else text).readlines()
    names = {_label(name): name for name in (*required, *optional)}
    names |= {_label(alias): name for alias, name in (aliases or {}).items()}
    start, separator, header = _header(path, lines, required, names)
    places = _places(header, names)
    needed = [places[name] for name in required if places[name]]
    others = {} if unread is None else _unexpected(header, places, unread)
    columns = sorted((places | others).items(), key=lambda column: column[1])
    turned_off, lost = [], set()
    for line, cells in _records(path, lines, start, separator):
        if not any(cells) or cells == header:
            continue
        cells += [""] * (len(header) - len(cells))
        if cells[0].startswith("#") and not any(cells[place] for place in needed):
            continue
        if switch and places[switch] == 0 and cells[0].startswith("#"):
            turned_off.append(line)
            continue
        if any(cells[len(header) :]):
            problem = f"more cells than columns. Quote the cell that holds {separator!r}."
            raise InputError(path, problem, line)
        lost |= {name for name, place in others.items() if cells[place]}
        found = {name: unguarded(cells[place]) for name, place in columns}
        yield Row(line, found | {name: "" for name in optional if name not in found})
    if turned_off:
        warn(f"{path}, line {turned_off[0]}: rows that a # turns off: {len(turned_off):,}.")
    if lost:
        warn(
            f"{path}: nothing is read from {', '.join(sorted(lost))}. To keep such text, put it in "
            f"one of the columns {', '.join(optional or required)}."
        )


def _records(
    path: Path, lines: list[str], start: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    """The first line and the trimmed cells of each record under the header."""
    reader = csv.reader(lines[start:], delimiter=separator, strict=separator != "\t")
    line = start + 1
    try:
        for record in reader:
            if separator == "\t" and any("\t" in cell and "\n" in cell for cell in record):
                raise csv.Error("a quote is not closed")
            yield line, [cell.strip() for cell in record]
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(path, f"{error}. Check the quotes of this row.", line) from error


def _places(header: Sequence[str], names: Mapping[str, str]) -> dict[str, int]:
    """Where each known column is. `notes` stands for `note`, unless that is there too."""
    labels = list(enumerate(map(_label, header)))
    plurals = {f"{label}s": name for label, name in names.items() if f"{label}s" not in names}
    return {known[label]: i for known in (plurals, names) for i, label in labels if label in known}


def _unexpected(
    header: Sequence[str], places: Mapping[str, int], unread: Collection[str]
) -> dict[str, int]:
    """The other columns, each under a name that a message can show."""
    return {
        f"column {place + 1}" + (f" ({cell!r})" if cell else ""): place
        for place, cell in enumerate(header)
        if place not in places.values() and _label(cell) not in unread
    }


def _label(cell: str) -> str:
    return fold(cell).lstrip("# ")


def _header(
    path: Path, lines: list[str], required: Collection[str], names: Mapping[str, str]
) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:HEADER_WITHIN], 1):
        for separator in SEPARATORS:
            cells = [cell.strip().strip('"').strip() for cell in line.split(separator)]
            found = [names[_label(cell)] for cell in cells if _label(cell) in names]
            if set(required) <= _places(cells, names).keys():
                if len(set(found)) < len(found):
                    raise InputError(path, "a column is named twice. Keep one.", number)
                record = next(csv.reader([line], delimiter=separator))
                return number, separator, [cell.strip() for cell in record]
    raise NoHeader(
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
