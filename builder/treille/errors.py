"""The errors that a user can act on. The command line prints them without a traceback."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType


class TreilleError(Exception):
    """Says what is wrong, then what to do next."""


class InputError(TreilleError):
    """A fault in a file, with its line where one is to blame."""

    def __init__(self, path: Path | str, problem: str, line: int | None = None) -> None:
        super().__init__(path, problem, line)
        self.path, self.problem, self.line = path, problem, line

    def __str__(self) -> str:
        place = f"{self.path}, line {self.line}" if self.line else self.path
        return f"{place}: {self.problem}"


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """An error, then each one that led to it. Libraries often hide the telling one."""
    while error is not None:
        yield error
        if isinstance(error, BaseExceptionGroup):
            for member in error.exceptions:
                yield from causes(member)
        error = error.__cause__ or error.__context__


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise TreilleError(
            f"This needs the '{extra}' extra ({error}). "
            f'From a checkout of Treille, run: pip install ".[{extra}]"'
        ) from error
