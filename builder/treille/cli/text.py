"""Plain text for the commands that must start at once. Rich is slow to import."""

import re
import shutil
import sys
import textwrap
from collections.abc import Sequence

import typer

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
_AMPLE = 48  # past this width, the longest tenth of a column's cells push only their own rows along


def cell(value: object) -> str:
    """A value on one line, with nothing that a terminal would obey."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 100 else f"{value:.1f}"
    if isinstance(value, list):
        items = [cell(item) for item in value]
        return ("; " if any("," in item for item in items) else ", ").join(items)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{cell(key)}: {cell(item)}" for key, item in value.items()) + "}"
    return _CONTROLS.sub(" ", str(value))


def aligned(rows: Sequence[Sequence[object]]) -> list[str]:
    """A line for each row, in columns. A column of blanks takes no room."""
    columns = [[cell(value) for value in column] for column in zip(*rows, strict=True)]
    padded = []
    for column in filter(any, columns):
        widths = sorted(map(len, column))
        room = min(widths[-1], max(_AMPLE, widths[len(widths) * 9 // 10]))
        padded.append([text.ljust(room) for text in column])
    return ["  ".join(texts).rstrip() for texts in zip(*padded, strict=True)] or [""] * len(rows)


def width() -> int | None:
    """The terminal's width. A file or a pipe has none."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def clipped(text: str, spare: int = 0) -> str:
    """One line, cut to leave `spare` columns of a terminal free. A file or a pipe gets it whole."""
    line, columns = cell(text).rstrip(), width()
    room = max(columns - spare, columns // 2) if columns else len(line)
    return f"{line[: room - 1]}…" if len(line) > room else line


def wrapped(text: str, indent: int, **style: bool) -> str:
    """An indented paragraph, whose further lines hang."""
    lines = textwrap.fill(
        cell(text),
        max(width() or 120, 40),
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + 4),
        break_on_hyphens=False,
        break_long_words=False,
    )
    return typer.style(lines, **style) if style else lines
