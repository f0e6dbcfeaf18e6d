"""Downloads, against a real server on loopback."""

import hashlib
import socket
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from itertools import repeat
from types import SimpleNamespace

import pytest

from support.hosts import packed
from treille.core.progress import Progress
from treille.errors import TreilleError
from treille.sources import archives, network
from treille.sources.catalogue import CATALOGUE
from treille.sources.download import download, fill_mirror, locate, states

FILES = {"a.txt": b"alpha" * 1000, "deep/dévaler.xml": b"<beta/>"}
CHECKSUMS = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}


class Recorder(Progress):
    def __init__(self):
        self.activities, self.shares = [], []

    @contextmanager
    def task(self, activity):
        self.activities.append(activity)
        yield self.shares.append


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The seconds that a download would have slept."""
    slept = []
    monkeypatch.setattr(network, "time", SimpleNamespace(sleep=slept.append))
    return slept


def published(hosts, name):
    """A source of the catalogue whose files are FILES."""
    source = replace(CATALOGUE[name], checksums=CHECKSUMS)
    hosts.files |= {source.download_of(name).url: content for name, content in FILES.items()}
    if source.commit_archive:
        hosts.publish_commit(source, FILES | {"unwanted.py": b"", "old/a.txt": b"older"})
    return source


@pytest.fixture
def source(hosts):
    return published(hosts, "wolf")


@pytest.fixture
def url(source):
    return source.download_of("a.txt").url


def contents(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def failure(source, root):
    with pytest.raises(TreilleError) as caught:
        download(source, root)
    return str(caught.value)


def test_files_are_downloaded_once_into_the_cache(hosts, source, tmp_path, monkeypatch):
    monkeypatch.setenv("TREILLE_CACHE", str(tmp_path))
    assert contents(locate(source, None)) == contents(locate(source, None)) == FILES
    assert list(hosts.asked.values()) == [1, 1]


def test_a_folder_of_checked_files_needs_no_request(hosts, shared, monkeypatch):
    """The layout is that of 0.1.0, which kept no archive."""
    monkeypatch.setenv("TREILLE_CACHE", str(shared / "data"))
    assert {state for _, state in states()} == {"ready"}
    assert locate(CATALOGUE["verbnet"], None) == shared / "data" / "verbnet"
    assert not hosts.asked


def test_progress_is_reported(source, tmp_path):
    download(source, tmp_path, progress=(progress := Recorder()))
    assert progress.shares == [0.5, 1]


@pytest.mark.parametrize("mishap", ["cut", "dropped", (503, {}), (429, {"Retry-After": "soon"})])
def test_a_passing_fault_is_tried_again(hosts, source, url, tmp_path, pauses, mishap):
    hosts.mishaps[url] = repeat(mishap, 3)
    assert contents(download(source, tmp_path)) == FILES
    assert pauses == [2, 4]


@pytest.mark.parametrize("status", [429, 403])
def test_a_throttled_download_waits_as_asked_and_says_so(
    hosts, source, url, tmp_path, pauses, status
):
    hosts.mishaps[url] = iter([(status, {"Retry-After": "90"})])
    assert contents(download(source, tmp_path, progress=(progress := Recorder()))) == FILES
    assert pauses == [90]
    assert "Waiting 90 s to try again: raw.githubusercontent.com limits" in progress.activities[1]


def test_waiting_is_bounded(hosts, source, url, tmp_path, pauses):
    hosts.mishaps[url] = repeat((429, {"Retry-After": "120"}))
    assert "Try again in 2 min" in failure(source, tmp_path)
    assert pauses == [120, 120]


def test_a_throttled_download_resumes(hosts, source, url, tmp_path, pauses):
    hosts.cap = 1
    message = failure(source, tmp_path)
    assert "limits the number of requests (HTTP 429). Try again in 60 min" in message
    assert not pauses
    hosts.cap = 60
    assert contents(download(source, tmp_path)) == FILES
    assert hosts.asked[url] == 1


@pytest.mark.parametrize(
    ("mishap", "cause", "tries"),
    [
        ("cut", "dropped the connection", 4),
        ("dropped", "dropped the connection", 4),
        ((429, {}), "limits the number of requests", 7),
        ((502, {}), "out of order (HTTP 502)", 7),
        ((404, {}), "no longer there (HTTP 404)", 1),
        ((451, {}), "refused the request (HTTP 451)", 1),
    ],
)
def test_a_failure_names_the_source_and_the_cause(
    hosts, source, url, tmp_path, mishap, cause, tries
):
    hosts.mishaps[url] = repeat(mishap)
    message = failure(source, tmp_path)
    assert all(part in message for part in ("'wolf'", url, cause, "resumes"))
    assert "no network" not in message
    assert hosts.asked[url] == tries
    assert not contents(tmp_path / "wolf")


@pytest.mark.parametrize(
    ("name", "own", "without"),
    [("wordnet", True, False), ("wolf", True, True), ("rl-fr", False, False)],
)
def test_a_failure_gives_the_options_that_apply(hosts, tmp_path, name, own, without):
    with pytest.raises(TreilleError) as lacking:
        locate(CATALOGUE[name], tmp_path)
    for message in (failure(CATALOGUE[name], tmp_path), str(lacking.value)):
        assert (f"--source {name}=PATH" in message) == own
        assert (f"--without {name}" in message) == without


def test_with_no_network_the_error_comes_soon_and_names_the_ways_out(
    hosts, source, tmp_path, pauses
):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hosts.address = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        message = failure(source, tmp_path)
    assert all(part in message for part in ("cannot be reached", "--mirror", "--sample"))
    assert pauses == [2]


def test_a_silent_host_and_a_failure_of_tls_are_told_apart(hosts, source, tmp_path, monkeypatch):
    hosts.address = hosts.address.replace("http", "https")
    assert "REQUESTS_CA_BUNDLE" in failure(source, tmp_path)
    monkeypatch.setattr(network, "TIMEOUTS", (5, 0.01))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hosts.address = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert "did not answer in time" in failure(source, tmp_path)


def test_a_wrong_checksum_is_refused(hosts, source, url, tmp_path):
    hosts.files[url] = b"tampered"
    assert "a.txt: the file has the wrong checksum" in failure(source, tmp_path)
    assert not (tmp_path / "wolf" / "a.txt").exists()


def test_a_damaged_file_and_a_killed_writer_are_mended(source, tmp_path):
    file = download(source, tmp_path) / "a.txt"
    file.write_bytes(b"damaged")
    die = (
        "import os, pathlib, sys; from treille.core.files import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])) as f: f.write_text('half'); os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", die, file])
    assert list(file.parent.glob(".*.part"))
    assert contents(download(source, tmp_path)) == FILES


def test_a_source_of_many_files_comes_as_the_archive_of_its_commit(hosts, tmp_path):
    assert contents(download(published(hosts, "ladl"), tmp_path)) == FILES
    assert hosts.by_host() == {"github.com": 1, "codeload.github.com": 1}


def test_the_real_sources_of_many_files_pass_a_host_that_throttles(hosts, shared, tmp_path):
    for source in map(CATALOGUE.get, ("verbnet", "verbenet", "ladl")):
        files = contents(shared / "data" / source.name)
        hosts.publish_commit(source, files)
        assert contents(download(source, tmp_path)) == {n: files[n] for n in source.checksums}
    assert hosts.by_host() == {"github.com": 3, "codeload.github.com": 3}


def test_a_file_that_the_archive_alters_is_fetched_alone(hosts, tmp_path):
    source = published(hosts, "ladl")
    hosts.publish_commit(source, FILES | {"a.txt": b"converted"})
    assert contents(download(source, tmp_path)) == FILES
    assert hosts.by_host()["raw.githubusercontent.com"] == 1


def test_the_paths_in_an_archive_are_never_written_to(hosts, tmp_path):
    source = published(hosts, "ladl")
    hosts.publish_commit(source, {f"{'../' * 5}{name}": text for name, text in FILES.items()})
    download(source, tmp_path / "in" / "cache")
    written = {name for name in contents(tmp_path) if not name.endswith(".lock")}
    assert written == {f"in/cache/ladl/{name}" for name in FILES}


@pytest.mark.parametrize("damage", [lambda _: b"<html>Log in</html>", lambda whole: whole[:150]])
def test_a_damaged_archive_is_refused(hosts, tmp_path, damage):
    source = published(hosts, "ladl")
    url = hosts.redirects[source.whole().url]
    hosts.files[url] = damage(hosts.files[url])
    assert "not a whole archive" in failure(source, tmp_path)


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (network, "LARGEST_DOWNLOAD", "the answer is over"),
        (archives, "LARGEST_FILE", "holds a file of over"),
        (archives, "LARGEST_UNPACKED", "unpacks to over"),
    ],
)
def test_what_is_too_large_is_refused(hosts, tmp_path, monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 100)
    assert cause in failure(published(hosts, "ladl"), tmp_path)


@pytest.mark.parametrize(("path", "algorithm"), [("set.zip", "sha256"), ("a.tar.xz", "sha512")])
def test_a_published_archive_is_held_to_its_digest(hosts, source, url, tmp_path, path, algorithm):
    archive = packed({"set/a.txt": hosts.files.pop(url)}, path)
    digest = f"{algorithm}:{hashlib.new(algorithm, archive).hexdigest()}"
    source = replace(source, archives={"a.txt": {"path": path, "digest": digest}})
    hosts.files[source.url + path] = archive + b"\0"
    assert "the archive has the wrong checksum" in failure(source, tmp_path)
    hosts.files[source.url + path] = archive
    assert contents(download(source, tmp_path)) == FILES


def test_a_mirror_is_filled_past_a_source_that_is_gone(hosts, source, tmp_path, monkeypatch):
    catalogue = {"lefff": CATALOGUE["lefff"], "wolf": source}
    monkeypatch.setattr("treille.sources.download.CATALOGUE", catalogue)
    with pytest.raises(TreilleError, match=r"'lefff'.*404"):
        fill_mirror(tmp_path)
    assert contents(tmp_path / "wolf") == FILES


def test_filling_a_mirror_stops_when_a_host_throttles(hosts, tmp_path):
    hosts.cap = 0
    with pytest.raises(TreilleError, match="429"):
        fill_mirror(tmp_path)
    assert hosts.asked.total() == 1


def test_a_mirror_is_held_to_the_checksums(source, tmp_path):
    (download(source, tmp_path) / "a.txt").write_bytes(b"edited")
    with pytest.raises(TreilleError, match=r"a\.txt: wrong checksum.*--source wolf=PATH"):
        locate(source, tmp_path)
