import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from treille.web import guard

DECISION = {"key": {"type": "class", "from_id": "offrir", "to_id": "give-13.1"}, "decision": "add"}


@pytest.fixture
def client(explorer, small_home):
    return explorer(small_home)


def test_another_site_can_neither_query_nor_decide(client, small_home):
    strangers = [
        {"host": "other.example"},
        {"host": "localhost.other.example:80"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ]
    for headers in strangers:
        assert client.get("/api/search?q=do", headers=headers).status_code == 403
        assert client.post("/api/decisions", json=DECISION, headers=headers).status_code == 403
    as_form = client.post("/api/decisions", json=DECISION, headers={"content-type": "text/plain"})
    assert as_form.status_code == 415
    assert not small_home.decisions.exists()

    own = {"origin": str(client.base_url), "sec-fetch-site": "same-origin"}
    assert client.post("/api/decisions", json=DECISION, headers=own).is_success
    linked = client.get("/verb/donner", headers={"sec-fetch-site": "cross-site"})
    assert linked.is_success and "default-src 'none'" in linked.headers["content-security-policy"]


def test_the_console_only_reads_the_graph(client, small_home, tmp_path):
    written = (tmp_path / "out.csv").as_posix()
    for cypher in (
        "MATCH (v:Verb) DETACH DELETE v",
        f"COPY (MATCH (v:Verb) RETURN v.id) TO '{written}'",
        f"LOAD FROM '{small_home.pointer.as_posix()}' (file_format='csv') RETURN *",
    ):
        assert client.post("/api/query", json={"cypher": cypher}).status_code == 400
    assert not (tmp_path / "out.csv").exists()


def test_a_large_body_is_refused(client):
    chunks = iter([b'{"cypher": "', b" " * guard.LARGEST_BODY, b'RETURN 1"}'])
    answer = client.post("/api/query", content=chunks, headers={"content-type": "application/json"})
    assert answer.status_code == 413 and "64 KiB" in answer.json()["detail"]


def test_a_flood_is_slowed_but_pages_are_not(explorer, small_home, monkeypatch):
    monkeypatch.setattr(guard, "POSTS_IN_A_BURST", 2)
    monkeypatch.setattr(guard, "POSTS_A_SECOND", 0)
    client = explorer(small_home)
    statuses = [client.post("/api/decisions", json=DECISION).status_code for _ in range(3)]
    assert statuses == [200, 200, 429]
    assert client.get("/api/node?id=verb:donner").is_success


@contextmanager
def serving(home, *options):
    """Run `treille serve` on a free port, and give the address that it prints."""
    options = ["--port", "0", *options, "--home", home.path]
    command = [sys.executable, "-m", "treille", "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


def test_the_command_serves_on_loopback(small_home):
    with serving(small_home, "--allow-host", "treille.example") as url:
        assert url.startswith("http://127.0.0.1:")
        headers = {"host": "treille.example"}
        assert httpx.get(url, headers=headers, trust_env=False, timeout=60).is_success


def test_a_busy_port_gets_one_message(cli, small_home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        failed = cli("serve", "--port", taken.getsockname()[1], "--home", small_home.path)
    assert failed.stderr.startswith("Error: Cannot listen") and "--port" in failed.stderr


def test_beyond_loopback_the_token_is_asked(small_home):
    with serving(small_home, "--host", "0.0.0.0") as printed:
        url, token = printed.split("/?token=")
        with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
            for path in ("/", "/api/build", "/?token=wrong", "/?token=é"):
                assert client.get(path).status_code == 401
            assert client.post("/api/decisions", json=DECISION).status_code == 401
            assert not small_home.decisions.exists()
            assert client.get("/", headers={"authorization": f"Bearer {token}"}).is_success
            assert client.get(printed, follow_redirects=True).url == f"{url}/"
            assert client.post("/api/decisions", json=DECISION).is_success
