"""The exports, beside the earlier release, rdflib and `wn.export`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pyoxigraph as ox
import rdflib
import wn
from harness import Bench, Timing, beside_release, best_of, command

FILES = {
    "graph.nt": "rdf",
    "graph.ttl": "rdf",
    "french.xml": "lmf",
    "fr.tab": "wolf",
    "vn": "verbnet",
    "csv": "csv",
}
RDFLIB_SHARE = 200  # it is timed on one triple in so many: the whole graph takes it too long


def run(bench: Bench) -> Iterator[Timing]:
    home, folder, seconds = bench.real(), bench.scratch, {}
    for name, kind in FILES.items():
        job = f"treille export {kind} {name}"
        if kind == "lmf":
            timing = beside_release(bench, job, 1, "export", kind, folder / name)
        else:
            timing = command("export", kind, folder / name, "--home", home).timing(job, "real")
        seconds[name] = timing.seconds
        yield timing
    yield Timing("Turtle", "real", seconds["graph.ttl"], *_rdflib(folder / "graph.nt"))
    if bench.large:
        command("export", "lmf", folder / "french.xml", "--home", home)
        yield Timing("WN-LMF", "real", seconds["french.xml"], *_wn(folder / "french.xml"))


def _rdflib(path: Path) -> tuple[str, float, str]:
    def term(node):
        if isinstance(node, ox.NamedNode):
            return partial(rdflib.URIRef, node.value)
        datatype = None if node.language else node.datatype.value
        return partial(rdflib.Literal, node.value, node.language, datatype)

    lines, total = [], 0
    with path.open("rb") as stream:
        while part := stream.readlines(1 << 24):  # runs of lines from all through the file
            lines += part[: len(part) // RDFLIB_SHARE]
            total += len(part)
    quads = ox.parse(b"".join(lines), ox.RdfFormat.N_TRIPLES, lenient=True)
    kept = [[term(node) for node in quad.triple] for quad in quads]

    def build_and_write():
        graph = rdflib.Graph()
        for makers in kept:
            graph.add(tuple(make() for make in makers))
        graph.serialize(path.with_name("rdflib.ttl"))

    note = f"{total:,} triples; rdflib scaled from {len(kept):,}"
    return "rdflib", best_of(1, build_and_write) * total / len(kept), note


def _wn(path: Path) -> tuple[str, float]:
    wn.config.data_directory = path.parent
    wn.add(path, progress_handler=None)
    export = partial(wn.export, wn.lexicons(), path.with_name("wn.xml"), version="1.3")
    return "wn.export", best_of(1, export)
