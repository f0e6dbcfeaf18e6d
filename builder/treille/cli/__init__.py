"""The command line: one module a command, each a thin wrapper over a public function."""

import atexit
import errno
import gc
import io
import logging
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from treille import __version__
from treille.core.addresses import fit_threads
from treille.errors import TreilleError

COMMANDS = (
    *("build", "sources", "show", "query", "serve", "review", "annotate"),
    *("export", "load", "diff", "evaluate", "lattice", "parse"),
)
_OBJECTS_A_COLLECTION = 20_000  # with many more, a server would keep its garbage too long


def _version(asked: bool) -> None:
    if asked:
        print(f"treille {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, help="Print the version.")
    ] = False,
) -> None:
    """An open lexical knowledge graph of French."""


def application(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    """Each module gives a `command`: a function, or a Typer of subcommands."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for name in names:
        command = import_module(f"treille.cli.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    fit_threads()
    # Libraries make most of a command's objects, and free none: looking for cycles among them,
    # as they load and again at the exit, would take much of a short command's time.
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    messages = logging.getLogger("treille")
    messages.addHandler(logging.StreamHandler())
    messages.setLevel(logging.INFO)
    asked = tuple(name for name in sys.argv[1:2] if name in COMMANDS)
    try:
        try:
            application(asked or COMMANDS)(prog_name="treille")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as head, has gone; Python flushes again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except TreilleError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
        advice = "Make room on the disk" if full else "Check the path and its permissions"
        fault = f"{error.filename}: {error.strerror}" if error.filename else error
        sys.exit(f"Error: {fault}. {advice}, then run this again.")
