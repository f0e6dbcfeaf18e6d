"""Exports, HTTP and Neo4j on a graph and on ten times that graph, which the first is the peer of.

A ratio of 0.1 or more shows that a job's time grows no faster than its input.
"""

from collections.abc import Iterator
from dataclasses import replace

import tenfold
from bench_exports import FILES
from bench_neo4j import loading, server
from bench_web import http
from harness import Bench, Timing, command

from treille.graph.schema import EDGES, NODES
from treille.home import Home

PEER = "a tenth"


def run(bench: Bench) -> Iterator[Timing]:
    homes = tenfold.homes(bench)
    sizes = Home(homes[1]).current().manifest["sizes"]
    size = "{:,} nodes, {:,} edges".format(*(sum(map(sizes.get, own)) for own in (NODES, EDGES)))
    exports = {f"{kind} {name}": [kind, bench.scratch / name] for name, kind in FILES.items()}
    exports["csv --layer verbs"] = ["csv", bench.scratch / "verbs", "--layer", "verbs"]
    for job, arguments in exports.items():
        small, large = (command("export", *arguments, "--home", home) for home in homes)
        yield large.timing(f"treille export {job}", size, PEER, small)
    for small, large in zip(*([*http(home, bench.scratch)] for home in homes), strict=True):
        yield _compared(large, small, size)
    loads, layers = [], [] if bench.large else ["nominalizations", "wordnet"]
    for home in homes:
        with server(bench, home.name) as running:
            loads.append(loading(running, home, layers))
    yield _compared(loads[1], loads[0], " and ".join(layers) or size)


def _compared(large: Timing, small: Timing, size: str) -> Timing:
    note = large.note and f"{large.note}; peer: {small.note}"
    return replace(large, input=size, peer=PEER, peer_seconds=small.seconds, note=note)
