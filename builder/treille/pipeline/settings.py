"""Reading treille.toml. Each method defines its own section."""

import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from treille.core.files import read_text
from treille.errors import InputError
from treille.pipeline.stages import SECTIONS

SETTINGS_FORMAT = 1


def read_settings(path: Path) -> dict[str, dict[str, Any]]:
    """The file's sections, checked. With no file, every setting has its default."""
    if not path.exists():
        return {}
    text = read_text(path)
    try:
        sections = _lower_keys(tomllib.loads(text), path)
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            path, f'{error}. Mend that line: texts need straight quotes, as in ["lit", "table"].'
        ) from error
    if str(sections.pop("format", SETTINGS_FORMAT)) != str(SETTINGS_FORMAT):
        raise InputError(path, f"this Treille reads format {SETTINGS_FORMAT}. Upgrade Treille.")
    kinds = {kind.section: kind for kind in SECTIONS}
    for name, section in sections.items():
        if name not in kinds:
            problem = f"there is no section [{name}]. The sections are {', '.join(kinds)}."
            raise InputError(path, problem, _line_of(name, text))
        try:
            kinds[name].parse(section)
        except msgspec.ValidationError as error:
            problem = f"in [{name}]: {error}. docs/settings.md lists the settings."
            raise InputError(
                path, problem, _line_of(_culprit(error), text, _line_of(name, text))
            ) from error
    return sections


def _lower_keys(table: dict[str, Any], path: Path) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        if key.lower() in lowered:
            raise InputError(path, f"'{key}' is given twice, in two letter cases. Keep one.")
        lowered[key.lower()] = _lower_keys(value, path) if isinstance(value, dict) else value
    return lowered


def _culprit(error: msgspec.ValidationError) -> str:
    """The key that an error is about: "unknown field `seed`", "... at `$.threshold`"."""
    named = re.search(r"unknown field `(\w+)`|\.(\w+)[^.]*`$", str(error))
    return named[1] or named[2] if named else ""


def _line_of(key: str, text: str, start: int = 1) -> int:
    """The first line from `start` that sets this key or opens this section; else `start`."""
    lines = enumerate(text.lower().split("\n")[start - 1 :], start)
    return next((n for n, line in lines if re.match(rf"[\s\[]*{re.escape(key)}\b", line)), start)
