"""Downloads, against a real server on loopback."""

import hashlib
import io
import socket
import subprocess
import sys
import threading
import zipfile
from collections import Counter
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from treille.core.progress import Progress
from treille.errors import TreilleError
from treille.sources.catalogue import CATALOGUE
from treille.sources.download import download, locate

FILES = {"a.txt": b"alpha" * 1000, "deep/dévaler.xml": b"<beta/>"}


def sha256(content):
    return hashlib.sha256(content).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = unquote(self.path[1:])
        self.server.asked[name] += 1
        mishap = next(self.server.mishaps.get(name, iter(())), None)
        content = self.server.files[name]
        self.send_response(503 if mishap == "busy" else 200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[:10] if mishap == "cut" else content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.mishaps, server.asked = dict(FILES), {}, Counter()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def source(server):
    checksums = {name: sha256(content) for name, content in FILES.items()}
    url = f"http://127.0.0.1:{server.server_port}/"
    return replace(CATALOGUE["wolf"], url=url, checksums=checksums)


def contents(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_files_are_downloaded_once_into_the_cache(server, source, tmp_path, monkeypatch):
    monkeypatch.setenv("TREILLE_CACHE", str(tmp_path))
    assert contents(locate(source, None)) == contents(locate(source, None)) == FILES
    assert server.asked == dict.fromkeys(FILES, 1)


def test_progress_is_reported(source, tmp_path):
    from contextlib import nullcontext

    shares = []
    progress = Progress()
    progress.task = lambda activity: nullcontext(shares.append)
    download(source, tmp_path, progress=progress)
    assert shares == [0.5, 1]


def test_a_busy_server_and_a_cut_transfer_are_tried_again(server, source, tmp_path):
    server.mishaps["a.txt"] = iter(["busy", "cut"])
    assert contents(download(source, tmp_path)) == FILES


def test_a_transfer_that_keeps_failing_leaves_no_partial_file(server, source, tmp_path):
    server.mishaps["a.txt"] = iter(["cut"] * 3)
    with pytest.raises(TreilleError, match=r"a\.txt"):
        download(source, tmp_path)
    assert set(contents(tmp_path / "wolf")) == {"deep/dévaler.xml"}


def test_a_wrong_checksum_is_refused(server, source, tmp_path):
    server.files["a.txt"] = b"tampered"
    with pytest.raises(TreilleError, match=r"a\.txt has the wrong checksum"):
        download(source, tmp_path)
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


def test_a_file_is_taken_out_of_its_archive(server, source, tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("set/a.txt", server.files.pop("a.txt"))
    server.files["set.zip"] = packed.getvalue()
    archive = {"name": "set.zip", "member": "a.txt", "sha256": sha256(packed.getvalue())}
    assert contents(download(replace(source, archive=archive), tmp_path)) == FILES


def test_with_no_network_the_error_names_the_ways_out(source, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        with pytest.raises(TreilleError, match=r"--mirror.*--sample"):
            download(replace(source, url=url), tmp_path)


def test_a_mirror_is_held_to_the_checksums(source, tmp_path):
    (download(source, tmp_path) / "a.txt").write_bytes(b"edited")
    with pytest.raises(TreilleError, match=r"a\.txt: wrong checksum.*--source wolf=PATH"):
        locate(source, tmp_path)
