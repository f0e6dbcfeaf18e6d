"""Writing a build beside the current one and switching it in, so that none is seen half made."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from treille.core.digests import digest
from treille.core.files import replacing
from treille.core.fingerprint import code_digest
from treille.core.progress import Progress
from treille.errors import InputError, TreilleError
from treille.home import BUILD_FORMAT, Build, Home, schema_digest

_ID_DIGITS = 16
_DRAFT = ".draft"
_MEASURES = ("sizes", "store_bytes")  # what a manifest gains once its build is written


@contextmanager
def locked(home: Home, progress: Progress) -> Iterator[None]:
    """Be the only one to build in this home. The system frees the lock of a killed process."""
    if home.path.is_file():
        raise InputError(home.path, "this is a file, and a home is a folder. Check --home.")
    home.path.mkdir(parents=True, exist_ok=True)
    lock = FileLock(home.path / ".build.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        with progress.task(f"Waiting for another build in {home.path}"):
            lock.acquire()
    try:
        shutil.rmtree(home.builds / _DRAFT, ignore_errors=True)  # a killed build's
        yield
    finally:
        shutil.rmtree(home.builds / _DRAFT, ignore_errors=True)
        lock.release()


def draft_of(home: Home) -> Build:
    """Where the next build is written. A store that is there when it is published is its own."""
    return Build(home.builds / _DRAFT)


def publish(
    home: Home, manifest: dict[str, Any], tables: Mapping[str, Path], progress: Progress
) -> Build:
    """Make these tables the current build. The one before stays, for those still reading it."""
    content = {key: value for key, value in manifest.items() if key not in _MEASURES}
    content |= _store_terms()
    build = Build(home.builds / digest(content)[:_ID_DIGITS])
    if not _whole(build, tables):
        with progress.task("Writing the embedded store"):
            _write(home, build, content, tables)
    previous = None
    with suppress(OSError, ValueError):
        previous = home.pointer.read_text(encoding="utf-8").strip()
    if previous != build.id:
        with replacing(home.pointer) as draft:
            draft.write_text(f"{build.id}\n", encoding="utf-8")
        for old in home.builds.glob("[0-9a-f]" * _ID_DIGITS):  # the folder may be the user's too
            if old.name not in (build.id, previous):
                shutil.rmtree(old, ignore_errors=True)
    return build


def _whole(build: Build, tables: Mapping[str, Path]) -> bool:
    """Whether this build is already there. One that was damaged since is written again."""
    found = Build(build.path)
    try:
        return (
            found.manifest["format"] == BUILD_FORMAT
            and found.store.stat().st_size == found.manifest["store_bytes"]
            and all(found.tables[n].stat().st_size == f.stat().st_size for n, f in tables.items())
        )
    except (OSError, ValueError, KeyError):
        return False


def _write(home: Home, build: Build, manifest: dict[str, Any], tables: Mapping[str, Path]) -> None:
    import pyarrow.parquet as pq

    from treille.graph.schema import EDGES, NODES

    draft = draft_of(home)
    try:
        (draft.path / "tables").mkdir(parents=True)
        for name, file in tables.items():
            shutil.copyfile(file, draft.path / "tables" / f"{name}.parquet")
        if not draft.store.exists():
            _write_store(home, draft, manifest["tables"])
        kinds = (NODES | EDGES).items()
        sizes = {name: pq.read_metadata(tables[kind.table]).num_rows for name, kind in kinds}
        measures = dict(zip(_MEASURES, (sizes, draft.store.stat().st_size), strict=True))
        text = json.dumps(manifest | measures, ensure_ascii=False, indent=1)
        (draft.path / "manifest.json").write_bytes(text.encode(errors="backslashreplace"))
        for file in filter(Path.is_file, draft.path.rglob("*")):
            with file.open("rb+") as written:
                os.fsync(written.fileno())
        shutil.rmtree(build.path, ignore_errors=True)
        draft.path.rename(build.path)
    finally:
        shutil.rmtree(draft.path, ignore_errors=True)


def _write_store(home: Home, draft: Build, digests: Mapping[str, str]) -> None:
    from treille.graph.embedded import write_store
    from treille.pipeline.store import revise_store

    if old := revisable(home, digests):
        before = old.manifest["tables"]
        with suppress(TreilleError):
            return revise_store(old, draft, {n for n in digests if before.get(n) != digests[n]})
    for damaged in draft.path.glob(f"{draft.store.name}*"):
        damaged.unlink()
    write_store(draft.store, draft.table)


def revisable(home: Home, digests: Mapping[str, str]) -> Build | None:
    """The current build, if the next store can start from its own: sound, with the same synsets."""
    with suppress(TreilleError):
        old = home.stored()
        alike = _store_terms().items() <= old.manifest.items() and _whole(old, {})
        if alike and old.manifest["tables"]["nodes.Synset"] == digests["nodes.Synset"]:
            return old
    return None


def _store_terms() -> dict[str, str]:
    return {"schema": schema_digest(), "store_code": code_digest("treille.pipeline.store")}
