"""The exports, beside rdflib and `wn.export`."""

from collections.abc import Iterator
from functools import partial

import pyoxigraph as ox
import rdflib
import wn
from harness import Bench, Timing, best_of, command

from treille import Exporter

FILES = {"rdf": "graph.ttl", "lmf": "french.xml", "wolf": "fr.tab", "verbnet": "vn", "csv": "csv"}
RDFLIB_TRIPLES = 400_000  # rdflib's time is scaled from these: the whole graph takes it too long


def run(bench: Bench) -> Iterator[Timing]:
    for size, home in bench.homes.items():
        exporter, folder = Exporter(home), bench.scratch / size
        for kind, name in FILES.items():
            seconds = best_of(1, partial(getattr(exporter, kind), folder / name))
            peer = {"rdf": _rdflib, "lmf": _wn}.get(kind) if size == "real" else None
            yield Timing(f"export {kind}", size, seconds, *(peer(folder / name) if peer else ()))
        seconds, memory = command("export", "rdf", folder / "graph.nt", "--home", home)
        yield Timing("treille export rdf (.nt)", size, seconds, note=memory)


def _rdflib(path) -> tuple[str, float, str]:
    def term(node):
        if isinstance(node, ox.NamedNode):
            return partial(rdflib.URIRef, node.value)
        return partial(
            rdflib.Literal,
            node.value,
            node.language,
            None if node.language else node.datatype.value,
        )

    kept, total = [], 0
    for total, quad in enumerate(ox.parse(path=path, lenient=True), 1):
        if total % 20_000 < 2_000 and len(kept) < RDFLIB_TRIPLES:  # runs from all through the file
            kept.append([term(node) for node in quad.triple])

    def build_and_write():
        graph = rdflib.Graph()
        for makers in kept:
            graph.add(tuple(make() for make in makers))
        graph.serialize(path.with_name("rdflib.ttl"))

    note = f"{total:,} triples; rdflib scaled from {len(kept):,}"
    return "rdflib", best_of(1, build_and_write) * total / len(kept), note


def _wn(path) -> tuple[str, float]:
    wn.config.data_directory = path.parent
    wn.add(path, progress_handler=None)
    export = partial(wn.export, wn.lexicons(), path.with_name("wn.xml"), version="1.3")
    return "wn.export", best_of(1, export)
