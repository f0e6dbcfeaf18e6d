"""The explorer over HTTP, alone and with 20 clients at once; and the review desk."""

import json
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode

import psutil
from harness import RELEASE, Bench, Timing, Usage, best_of, command

from treille.core.ids import split_id
from treille.home import Home
from treille.review import Desk, export_sheet, import_sheet

CLIENTS = 20
REQUESTS = 1000
COUNT = {"cypher": "MATCH (:Verb {id: 'verb:donner'})-[:HAS_FRAME]->(f:Frame) RETURN count(f) AS n"}

Request = tuple[str, dict | None]  # a path, and a body to post


def run(bench: Bench) -> Iterator[Timing]:
    ready, *others = http(bench.real(), bench.scratch)
    if bench.release:
        with _server(bench.released(), bench.release) as (_, released):
            note = f"{ready.note}; peer: {released}"
        ready = replace(ready, peer=RELEASE, peer_seconds=released.seconds, note=note)
    yield from (ready, *others)
    yield from _review(_copy(bench.real(), bench.scratch / "review"), "real")


def _copy(original: Path, folder: Path) -> Home:
    """A home to take decisions in."""
    home, build = Home(folder), Home(original).current()
    shutil.copytree(build.path, home.builds / build.id)
    shutil.copyfile(Home(original).pointer, home.pointer)
    return home


def http(original: Path, scratch: Path) -> Iterator[Timing]:
    size = original.name
    home = _copy(original, scratch / f"web-{size}")
    build, draw = home.current(), random.Random(0)
    verbs, nouns = (build.table(f"nodes.{name}")["id"].to_pylist() for name in ("Verb", "Noun"))

    def pages(ids: list[str]) -> list[Request]:
        return [(f"/api/node?{urlencode({'id': i})}", None) for i in draw.choices(ids, k=REQUESTS)]

    typed = [split_id(i)[1][: draw.randint(1, 6)] for i in draw.choices(verbs + nouns, k=REQUESTS)]
    forms = draw.choices(build.table("lefff", ["form"])["form"].to_pylist(), k=REQUESTS)
    jobs: dict[str, list[Request]] = {
        "search": [(f"/api/search?{urlencode({'q': text})}", None) for text in typed],
        "search for a form": [(f"/api/search?{urlencode({'q': text})}", None) for text in forms],
        "a word's page": pages(verbs + nouns),
        "a verb's page": pages(verbs),
    }
    with _server(home.path) as (address, usage):
        yield usage.timing("treille serve, until ready", size)
        for job, requests in jobs.items():
            with ThreadPoolExecutor(CLIENTS) as pool:
                shares = [requests[client::CLIENTS] for client in range(CLIENTS)]
                times = [t for own in pool.map(_client, [address] * CLIENTS, shares) for t in own]
            alone = _client(address, requests[:100])
            note = f"with no pause between requests; {1000 * _p95(alone):.1f} ms for one client"
            yield Timing(f"HTTP {job}, p95 of {CLIENTS} clients", size, _p95(times), note=note)
        yield from _console(address, size)


def _console(address: str, size: str) -> Iterator[Timing]:
    ask: list[Request] = [("/api/query", COUNT)]
    decisions: list[Request] = [
        ("/api/decisions", {"key": _key(f"mot{number}"), "decision": "add"}) for number in range(55)
    ]
    first, *later = _client(address, ask * 10)
    yield Timing("HTTP console", size, median(later))
    yield Timing("HTTP console, first query", size, first)
    after_one = [_client(address, [decision, *ask])[1] for decision in decisions[:5]]
    yield Timing("HTTP console, first query after a decision", size, median(after_one))
    *decided, caught_up = _client(address, decisions[5:] + ask)
    yield Timing(f"HTTP console, first query after {len(decided)} in a row", size, caught_up)
    yield Timing("HTTP decision, on disk", size, median(decided))


def _review(home: Home, size: str) -> Iterator[Timing]:
    yield command("review", "list", "class", "--home", home.path).timing(
        "treille review list", size
    )
    desk, sheet = Desk(home), home.path / "sheet.tsv"
    links = desk.queue("sense", limit=5000).links
    note = f"{len(links):,} links"
    yield Timing(
        "export_sheet", size, best_of(1, lambda: export_sheet(desk, links, sheet)), note=note
    )
    judged = sheet.read_text(encoding="utf-8").replace("\n\t", "\naccept\t")
    sheet.write_text(judged, encoding="utf-8")
    yield Timing("import_sheet", size, best_of(1, lambda: import_sheet(desk, sheet)), note=note)


def _key(verb: str) -> dict[str, str]:
    return {"type": "class", "from_id": verb, "to_id": "give-13.1"}


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


@contextmanager
def _server(home: Path, python: Path | None = None) -> Iterator[tuple[str, Usage]]:
    """The address of a running explorer, and what it took to be ready."""
    line = [python or sys.executable, "-m", "treille", "serve", "--port", "0", "--home", home]
    start = time.perf_counter()
    with psutil.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            address = process.stdout.readline().decode().strip().removeprefix("http://")
            seconds, cpu = time.perf_counter() - start, sum(process.cpu_times()[:2])
            yield address, Usage(seconds, cpu, process.memory_info().rss)
        finally:
            process.terminate()


def _client(address: str, requests: list[Request]) -> list[float]:
    """The time of each request, over one connection. Any error stops the benchmark."""
    times = []
    with closing(HTTPConnection(address)) as connection:
        for path, body in requests:
            start = time.perf_counter()
            sent = ("POST", path, json.dumps(body).encode()) if body else ("GET", path, None)
            connection.request(*sent, {"content-type": "application/json"})
            response = connection.getresponse()
            content = response.read()
            times.append(time.perf_counter() - start)
            if response.status != 200:
                raise RuntimeError(f"{path} gave {response.status}: {content!r}")
    return times
