"""Getting a source's files, from a mirror or the network, and holding them to their checksums."""

import hashlib
import io
import os
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from filelock import FileLock
from platformdirs import user_cache_path

from treille.core.digests import file_digest
from treille.core.files import replacing
from treille.core.progress import QUIET, Progress
from treille.errors import InputError, TreilleError
from treille.sources.catalogue import CATALOGUE, Source

PAUSES = (0.3, 1.0, None)  # seconds after each failed try; there is none after the last
TIMEOUTS = (3, 30)  # seconds to connect, and between two packets
CONNECTIONS = 6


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
        absent = wrong.count("missing") == len(source.checksums)
        found.append((source, "absent" if absent else "damaged" if wrong else "ready"))
    return found


def fill_mirror(mirror: Path, progress: Progress = QUIET) -> None:
    """Download every source, for use on machines with no network."""
    for source in CATALOGUE.values():
        download(source, mirror, progress=progress)


def locate(
    source: Source,
    mirror: Path | None,
    checksum: Callable[[Path], str] = file_digest,
    progress: Progress = QUIET,
) -> Path:
    """The folder of a checked copy of the source: the mirror's, or else a downloaded one."""
    if mirror is None:
        return download(source, cache_folder(), checksum, progress)
    if not mirror.is_dir():
        raise InputError(mirror, "there is no such folder. Check --mirror or TREILLE_MIRROR.")
    for name, fault in faults(source, mirror, checksum).items():
        problem = "the mirror lacks this file" if fault == "missing" else "wrong checksum"
        raise InputError(
            mirror / source.name / name,
            f"{problem}. Mend the mirror with `treille sources --download {mirror}`, or use a "
            f"version of your own with --source {source.name}=PATH.",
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
        names = list(faults(source, root, checksum))
        pool = ThreadPoolExecutor(CONNECTIONS)
        try:
            for done, _ in enumerate(pool.map(lambda name: _save(source, name, folder), names), 1):
                advance(done / len(names))
        finally:
            pool.shutdown(cancel_futures=True)
    return folder


def _save(source: Source, name: str, folder: Path) -> None:
    if name == source.archive.get("member"):
        url = source.url + source.archive["name"]
        with zipfile.ZipFile(
            io.BytesIO(_checked(_get(url), source.archive["sha256"], url))
        ) as zip_:
            members = {PurePosixPath(member).name: member for member in zip_.namelist()}
            content = zip_.read(members[name])
    else:
        url = source.elsewhere.get(name, source.url + quote(name))
        content = _get(url)
    with replacing(folder / name) as draft:
        draft.write_bytes(_checked(content, source.checksums[name], url))


def _checked(content: bytes, sha256: str, url: str) -> bytes:
    if hashlib.sha256(content).hexdigest() != sha256:
        raise TreilleError(
            f"{url} has the wrong checksum, so it was not kept. Try again, or read the sources "
            "from a folder with --mirror DIR."
        )
    return content


def _get(url: str) -> bytes:
    import requests

    for pause in PAUSES:
        try:
            response = requests.get(url, timeout=TIMEOUTS)
            response.raise_for_status()
            return response.content
        except requests.RequestException as error:
            answer = error.response
            cause = "the connection failed" if answer is None else f"HTTP {answer.status_code}"
            time.sleep(pause or 0)
    raise TreilleError(
        f"Could not download {url}: {cause}. With no network, read the sources from a folder with "
        "--mirror DIR, or build the bundled sample with --sample."
    )
