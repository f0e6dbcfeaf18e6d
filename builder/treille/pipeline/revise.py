"""Revisions: a build's store with later decisions, which are applied to it as a difference.

Each is a folder in its build's, named by the digest of decisions.tsv, that appears whole or not at
all. It shares the build's store by a hard link, so it weighs only as much as its edits.
"""

from __future__ import annotations

import os
import shutil
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from treille.home import Build, Home

if TYPE_CHECKING:
    from treille.review.log import History

MOST_WORDS = 300  # in one revision: with more, assembling the graph again is faster
LONGEST_LOG = 8 << 20  # bytes of edits, which are replayed at each opening
_KEPT = 2  # the one before stays, for those who are about to open it
_DIGITS = 16
_MARK = "mark"  # the file that says which state of the log a revision holds


def revised(home: Home) -> Build | None:
    """The current build, whose store has the latest decisions; None if they are too many."""
    build, digest = home.current(), home.decisions_digest()
    if digest == build.manifest["decisions"]:
        return build
    if digest and (revision := replace(build, revision=digest[:_DIGITS])).store.exists():
        return revision
    from filelock import FileLock

    from treille.review.log import DecisionLog

    try:
        build.revisions.mkdir(exist_ok=True)
        with FileLock(build.revisions / ".lock"):
            return _revise(build, DecisionLog(home.decisions).history())
    except FileNotFoundError:
        if home.current() == build:
            raise
        return revised(home)  # rebuilds have removed it meanwhile


def _revise(build: Build, history: History) -> Build | None:
    from treille.graph.edits import log_of, write_edited
    from treille.review.difference import edits, word_properties
    from treille.review.lookups import BuildFiles, FileLookups

    revision = replace(build, revision=history.digest[:_DIGITS] or "none")
    if revision.store.exists():  # another process has just made it
        return revision
    for earlier in (*_revisions(build), build):
        if before := history.at(_mark(earlier)):
            break
    else:
        return None
    words = {row.key.from_id for row in history.after(before) or ()}
    log = log_of(earlier.store)
    if len(words) > MOST_WORDS or (log.exists() and log.stat().st_size > LONGEST_LOG):
        return None
    draft = replace(build, revision=".draft").store
    shutil.rmtree(draft.parent, ignore_errors=True)  # a killed run's
    draft.parent.mkdir()
    try:
        changes = edits(words, before, history, FileLookups(BuildFiles(build)))
        write_edited(earlier.store, draft, changes, partial(word_properties, build=build))
        draft.with_name(_MARK).write_text(history.mark, encoding="utf-8")
        for file in draft.parent.iterdir():
            _flush(file)
        shutil.rmtree(revision.store.parent, ignore_errors=True)
        draft.parent.rename(revision.store.parent)
    finally:
        shutil.rmtree(draft.parent, ignore_errors=True)
    for old in _revisions(build)[_KEPT:]:
        _remove(old.store.parent)
    return revision


def _revisions(build: Build) -> list[Build]:
    """The latest first."""
    marks = sorted(build.revisions.glob(f"[!.]*/{_MARK}"), key=lambda f: -f.stat().st_mtime_ns)
    return [replace(build, revision=mark.parent.name) for mark in marks]


def _mark(build: Build) -> str:
    if build.revision:
        return build.store.with_name(_MARK).read_text(encoding="utf-8")
    return build.manifest.get("decisions_mark", "")


def _flush(file: Path) -> None:
    if file.stat().st_nlink == 1:  # the shared store is on disk already
        with file.open("rb+") as written:
            os.fsync(written.fileno())


def _remove(folder: Path) -> None:
    """All at once, since a store without its edits would pass for a revision."""
    with suppress(OSError):  # on Windows, it is still open
        shutil.rmtree(folder.rename(folder.with_name(".draft")))
