"""A digest of the code behind a stage, found without importing it."""

import re
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from treille.digests import digest, file_digest

PACKAGE = Path(__file__).parent
LIBRARIES = ("numpy", "pandas", "pyarrow", "scikit-learn", "scipy", "ladybug")
_IMPORT = re.compile(r"^\s*from (treille[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_SHIPPED = re.compile(r"""files\("(treille\.(?:queries|schema))"\)""")


def code_digest(module: str) -> str:
    """Covers the module, the Treille modules that it imports in turn, and their data files."""
    return digest([modules_behind(module), _libraries()])


def modules_behind(module: str) -> dict[str, str]:
    """The digest of each module that this one reaches through `from treille... import`."""
    seen: dict[str, str] = {}
    pending = [module]
    while pending:
        name = pending.pop()
        if name not in seen:
            seen[name], imported = _module(name)
            pending += imported
    return {name: found for name, found in seen.items() if found}


@cache
def _libraries() -> list[str]:
    return [version(library) for library in LIBRARIES]


@cache
def _module(name: str) -> tuple[str, list[str]]:
    """A module's digest and its imports. A name that is no module (a function) has neither."""
    place = PACKAGE.joinpath(*name.split(".")[1:])
    for file in (place.with_suffix(".py"), place / "__init__.py"):
        # Compared by name too: where file names ignore case, `Tally` is still not tally.py.
        if name.islower() and file.is_file():
            break
    else:
        return "", []
    text = file.read_text(encoding="utf-8")
    imported = [
        found
        for origin, names in _IMPORT.findall(text)
        for found in (origin, *(f"{origin}.{word}" for word in re.findall(r"\w+", names)))
        if found != "treille"  # the public names lead everywhere
    ]
    folders = [file.parent / "data", *(Path(str(files(p))) for p in _SHIPPED.findall(text))]
    return digest([text, [_folder(folder) for folder in folders]]), imported


@cache
def _folder(folder: Path) -> list[tuple[str, str]]:
    found = sorted(f for f in folder.rglob("*") if f.is_file() and f.suffix != ".pyc")
    return [(file.name, file_digest(file)) for file in found]
