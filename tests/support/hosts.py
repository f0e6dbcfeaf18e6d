"""A server on loopback that stands in for the hosts of the sources, and can misbehave."""

import io
import tarfile
import threading
import zipfile
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from requests.adapters import HTTPAdapter


def packed(files, name):
    """An archive in the format that its name says."""
    stream = io.BytesIO()
    if name.endswith(".zip"):
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        return stream.getvalue()
    quick = {"preset": 0} if name.endswith(".xz") else {"compresslevel": 1}
    with tarfile.open(fileobj=stream, mode=f"w:{name[-2:]}", **quick) as archive:
        for path, content in files.items():
            member = tarfile.TarInfo(path)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return stream.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, hosts = f"https:/{self.path}", self.server
        hosts.asked[url] += 1
        mishap = next(hosts.mishaps.get(url, iter(())), None)
        content = hosts.files.get(url, b"")
        if mishap == "dropped":
            return
        if hosts.by_host()[urlsplit(url).hostname] > hosts.cap:
            status, headers = 429, {"Retry-After": "3600"}
        elif isinstance(mishap, tuple):
            status, headers = mishap
        elif url in hosts.redirects:
            status, headers = 302, {"Location": hosts.redirects[url]}
        else:
            status, headers = 200 if url in hosts.files else 404, {}
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(content))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content[:5] if mishap == "cut" else content)

    def log_message(self, *_):
        pass


class Hosts(ThreadingHTTPServer):
    """Serves `files` by URL, and throttles a host after `cap` requests.

    `mishaps` gives a URL's next answers: "cut", "dropped", or a status with its headers.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.redirects, self.mishaps, self.asked, self.cap = {}, {}, {}, Counter(), 60
        self.address = f"http://127.0.0.1:{self.server_port}"

    def by_host(self):
        return Counter(urlsplit(url).hostname for url in self.asked.elements())

    def publish_commit(self, source, files):
        """As GitHub does: by a redirection, in a folder named for the repository and commit."""
        url = source.whole().url
        owner, repository, _, name = urlsplit(url).path.split("/")[1:]
        commit = name.removesuffix(".tar.gz")
        folder = f"{repository}-{commit}{source.url.partition(commit)[2]}"
        self.redirects[url] = f"https://codeload.github.com/{owner}/{repository}/tar.gz/{commit}"
        self.files[self.redirects[url]] = packed({folder + n: c for n, c in files.items()}, name)

    def handle_error(self, *_):
        """A client that hangs up is no fault."""


@contextmanager
def standing_in():
    """Send every request of this process to a loopback server, whatever host it names."""
    send = HTTPAdapter.send

    def divert(adapter, request, **options):
        local = request.copy()
        local.url = request.url.replace("https:/", hosts.address, 1)
        assert urlsplit(local.url).hostname == "127.0.0.1"
        response = send(adapter, local, **options | {"proxies": {}})
        response.request, response.url = request, request.url
        return response

    with Hosts() as hosts, patch.object(HTTPAdapter, "send", divert):
        threading.Thread(target=hosts.serve_forever, args=(0.01,)).start()
        try:
            yield hosts
        finally:
            hosts.shutdown()


@pytest.fixture
def hosts():
    with standing_in() as hosts:
        yield hosts
