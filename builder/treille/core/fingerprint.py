"""A digest of the code behind a stage, found without importing it."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from treille.core.digests import digest, file_digest

PACKAGE = Path(__file__).parents[1]
LIBRARIES = ("numpy", "pandas", "pyarrow", "scikit-learn", "scipy", "ladybug")
# Parsing every module would take most of the time of a build that has nothing to do.
_IMPORT = re.compile(r"\n *(?:from (\S+) )?import (\([^)]*|.*)")
_SHIPPED = re.compile(r"""files\("(treille\.(?:queries|schema))"\)""")


def code_digest(module: str) -> str:
    """Covers the module, the Treille modules that it imports in turn, and their data files."""
    return digest([modules_behind(module), _libraries()])


def modules_behind(module: str) -> dict[str, str]:
    """The digest of each module that this one reaches through its imports."""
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
    # Importing a module runs its package too. The root is left out: its names lead everywhere.
    reached = (name.rpartition(".")[0], *imports(text))
    imported = [found for found in reached if found.startswith("treille.")]
    folders = [file.parent / "data", *(Path(str(files(p))) for p in _SHIPPED.findall(text))]
    return digest([text, [_folder(folder) for folder in folders]]), imported


def imports(text: str) -> Iterator[str]:
    """The dotted names that a module imports, inside its functions too."""
    for module, listed in _IMPORT.findall(f"\n{text}"):
        names = re.findall(r"[\w.]+", re.sub(r"#.*|\bas \w+", "", listed))
        yield from (module, *(f"{module}.{name}" for name in names)) if module else names


@cache
def _folder(folder: Path) -> list[tuple[str, str]]:
    found = sorted(f for f in folder.rglob("*") if f.is_file() and f.suffix != ".pyc")
    return [(file.name, file_digest(file)) for file in found]
