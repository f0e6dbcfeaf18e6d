"""Getting a source's files, from a mirror or the network, and holding them to their checksums."""

import hashlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from filelock import FileLock
from platformdirs import user_cache_path

from treille.core.digests import file_digest
from treille.core.files import replacing
from treille.core.progress import QUIET, Progress
from treille.errors import InputError, TreilleError
from treille.sources.archives import BadArchive, members
from treille.sources.catalogue import CATALOGUE, PACKAGED, Download, Source
from treille.sources.network import Client, DownloadError, Unavailable, Unreachable


def cache_folder() -> Path:
    """Where downloads go. It is laid out like a mirror."""
    return Path(os.environ.get("TREILLE_CACHE") or user_cache_path("treille", appauthor=False))


def faults(
    source: Source, root: Path, checksum: Callable[[Path], str] = file_digest
) -> dict[str, str]:
    """The source's files that are "missing" or "altered" under a mirror or the cache."""
    found = {}
    for name, expected in source.checksums.items():
        file = root / source.name / name
        if not file.is_file():
            found[name] = "missing"
        elif checksum(file) != expected:
            found[name] = "altered"
    return found


def states(mirror: Path | None = None) -> list[tuple[Source, str]]:
    """Each source, and whether the mirror, or else the cache, has it whole."""
    found = []
    for source in CATALOGUE.values():
        wrong = list(faults(source, mirror or cache_folder()).values())
        absent = wrong and wrong.count("missing") == len(source.checksums)
        found.append((source, "absent" if absent else "damaged" if wrong else "ready"))
    return found


def fill_mirror(mirror: Path, progress: Progress = QUIET) -> None:
    """Download every source, for use on machines with no network.

    A source that is gone from its host does not keep the others from being downloaded.
    """
    failures = []
    for source in CATALOGUE.values():
        try:
            download(source, mirror, progress=progress)
        except TreilleError as error:
            failures.append(str(error))
            if isinstance(error.__cause__, Unavailable):
                break
    if failures:
        raise TreilleError("\n".join(failures))


def locate(
    source: Source,
    mirror: Path | None,
    checksum: Callable[[Path], str] = file_digest,
    progress: Progress = QUIET,
) -> Path:
    """The folder of a checked copy of the source: the mirror's, or else a downloaded one."""
    if not source.url:
        return PACKAGED / source.name
    if mirror is None:
        return download(source, cache_folder(), checksum, progress)
    if not mirror.is_dir():
        raise InputError(mirror, "there is no such folder. Check --mirror or TREILLE_MIRROR.")
    for name, fault in faults(source, mirror, checksum).items():
        problem = "the mirror lacks this file" if fault == "missing" else "wrong checksum"
        raise InputError(
            mirror / source.name / name,
            f"{problem}. Complete it with `treille sources --download {mirror}`."
            + _alternatives(source),
        )
    return mirror / source.name


def download(
    source: Source,
    root: Path,
    checksum: Callable[[Path], str] = file_digest,
    progress: Progress = QUIET,
) -> Path:
    """Download whatever `root` lacks of the source, and return the source's folder."""
    folder = root / source.name
    if not faults(source, root, checksum):
        return folder
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root / ".lock"), progress.task(f"Downloading {source.title}") as advance:
        lacking = set(faults(source, root, checksum))
        try:
            for done, (name, content) in enumerate(_fetch(source, lacking, progress), 1):
                with replacing(folder / name) as draft:
                    draft.write_bytes(content)
                advance(done / len(lacking))
        except DownloadError as error:
            raise TreilleError(_explain(source, error)) from error
    return folder


def _fetch(source: Source, names: set[str], progress: Progress) -> Iterator[tuple[str, bytes]]:
    """These files of the source, each with its checked content."""
    pending = {name: sha256 for name, sha256 in source.checksums.items() if name in names}
    with Client(progress) as client:
        if pending and (whole := source.whole()):
            for name, content in _matching(whole, pending, client):
                del pending[name]
                yield name, content
        # A repository can have GitHub omit or convert files in its archives, so some may remain.
        for name, sha256 in pending.items():
            request = source.download_of(name)
            if not (found := next(_matching(request, {name: sha256}, client), None)):
                raise DownloadError(request.url, "the file has the wrong checksum")
            yield found


def _matching(
    request: Download, checksums: dict[str, str], client: Client
) -> Iterator[tuple[str, bytes]]:
    """Make a request, and give the files in its answer that have one of these checksums.

    Files are known by their checksums, so no path that an archive states is ever written to.
    """
    answer = client.get(request.url)
    algorithm, _, digest = request.digest.partition(":")
    if digest and hashlib.new(algorithm, answer).hexdigest() != digest:
        raise DownloadError(request.url, "the archive has the wrong checksum")
    wanted = {PurePosixPath(name).name for name in checksums}
    try:
        for content in members(answer, wanted) if request.is_archive else [answer]:
            sha256 = hashlib.sha256(content).hexdigest()
            for name in [name for name, expected in checksums.items() if expected == sha256]:
                yield name, content
    except BadArchive as error:
        raise DownloadError(request.url, str(error)) from error


def _explain(source: Source, error: DownloadError) -> str:
    offline = (
        " With no network, read the sources from a folder with --mirror DIR, or try "
        "`treille build --sample`."
    )
    return (
        f"Could not download the source '{source.name}' from {error.url}: {error.cause}.\n"
        "What was downloaded is kept, and the same command resumes from there."
        + _alternatives(source)
        + (offline if isinstance(error, Unreachable) else "")
    )


def _alternatives(source: Source) -> str:
    """The options that let a build do without the public copy of a source."""
    if source.role == "evaluation":
        return ""
    own = f" A build can also read your own copy, with --source {source.name}=PATH"
    leave = "" if source.role == "required" else f", or leave it out, with --without {source.name}"
    return f"{own}{leave}."
