"""Reading treille.toml. Each method defines its own section, and `choice` defines [build]."""

import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from treille.core.files import read_text
from treille.errors import InputError, TreilleError
from treille.home import Home
from treille.pipeline.choice import BuildSettings, Choice
from treille.pipeline.stages import SECTIONS

SETTINGS_FORMAT = 1

# What people type that is not TOML: a pattern of the faulty line, and the advice for it.
_SYNTAX_ADVICE = {
    r"[“”«»]|‘.*’": 'texts need straight quotes, as in ["lit", "table"]',
    r"""^[^="'#]*[^\x00-\x7f\s]|^\s*\[[^"'\]]*\w +\w""": (
        'a name with an accent or a space needs quotes, as in [artifacts."vêtements"]'
    ),
    r"=\s*[-+]?\d+,\d": "write a decimal point, not a comma, as in 0.8",
    r'"[^"]*\\': "a path with backslashes needs single quotes, as in 'C:\\texts'",
    r"=[\s\[]*[^\s\d\[\"']": 'texts need straight quotes, as in ["lit", "table"]',
}
_GENERAL_ADVICE = "write [section] once, then each name = value once, with quotes and [ ] closed"


def read_settings(path: Path) -> dict[str, dict[str, Any]]:
    """The sections that stages read, checked. With no file, every setting has its default."""
    sections = _sections(path, read_text(path)) if path.exists() else {}
    sections.pop(BuildSettings.section, None)
    return sections


def read_choice(home: Home) -> Choice:
    """The corpus and sources that a home remembers."""
    if not home.settings.exists():
        return Choice()
    text = read_text(home.settings, nfc=False)  # a path must keep its exact characters
    section = _sections(home.settings, text).get(BuildSettings.section, {})
    try:
        return Choice.from_settings(section, home.path)
    except TreilleError as error:
        line = _line_of(BuildSettings.section, text)
        raise InputError(home.settings, f"in [build]: {error}", line) from error


def _sections(path: Path, text: str) -> dict[str, dict[str, Any]]:
    try:
        sections = _lower_keys(tomllib.loads(text), path)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(path, text, error) from error
    if str(sections.pop("format", SETTINGS_FORMAT)) != str(SETTINGS_FORMAT):
        raise InputError(path, f"this Treille reads format {SETTINGS_FORMAT}. Upgrade Treille.")
    kinds = {kind.section: kind for kind in SECTIONS} | {BuildSettings.section: BuildSettings}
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


def _syntax_error(path: Path, text: str, error: tomllib.TOMLDecodeError) -> InputError:
    lines = text.rstrip().split("\n")
    place = re.search(r"at line (\d+)", str(error))
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1].partition(" #")[0]
    found = (advice for pattern, advice in _SYNTAX_ADVICE.items() if re.search(pattern, line))
    problem = str(error).partition(" (at ")[0]
    return InputError(path, f"{problem}. Mend the line: {next(found, _GENERAL_ADVICE)}.", number)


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
