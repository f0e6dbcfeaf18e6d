"""The embedded store: library queries, the commands' start, and look-ups beside `wn`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from harness import Bench, Timing, beside_release, best_of

from treille import Exporter, Graph
from treille.graph.library import library
from treille.home import Home

# The dearest value of each type of parameter.
HARDEST = {"Verb": "passer", "Word": "faire", "Frame": "SUJ:NP,OBJ:NP"}
WORDS = 10_000


def run(bench: Bench) -> Iterator[Timing]:
    home = bench.real()
    with Graph(home) as graph:
        yield from queries(graph, "real, embedded")
    for words in ("show donner", "query verb_frame_grids --param verb=donner"):
        yield beside_release(bench, f"treille {words}", 5, *words.split())
    if bench.large:
        yield _against_wn(home, bench.scratch / "wn")


def queries(graph: Graph, input_: str) -> Iterator[Timing]:
    lookups, reports = {}, {}
    for query in library().values():
        if not query.staged:
            values = {n: HARDEST.get(p.type, p.example) for n, p in query.parameters.items()}
            seconds = best_of(1 if query.report else 3, partial(graph.rows, query.name, **values))
            (reports if query.report else lookups)[query.name] = seconds
    yield Timing(f"library query, median of {len(lookups)}", input_, median(lookups.values()))
    for kind, times in (("query", lookups), ("whole-graph report", reports)):
        slowest = max(times, key=times.__getitem__)
        yield Timing(f"the slowest {kind}", input_, times[slowest], note=slowest)
    (donner,) = graph.lookup("donner", "v")
    yield Timing("profile of donner", input_, best_of(3, partial(graph.profile, donner)))


def _against_wn(home: Path, folder: Path) -> Timing:
    """Both sides hold the same wordnet, start closed, and must find the same links."""
    import wn

    folder.mkdir(exist_ok=True)
    wn.config.data_directory = folder
    Exporter(home).lmf(folder / "treille.xml")
    wn.add(folder / "treille.xml", progress_handler=None)
    nouns = Home(home).current().table("edges.HAS_SENSE")["from_id"].unique().to_pylist()
    nouns = [noun.removeprefix("noun:") for noun in nouns if noun.startswith("noun:")]
    words = nouns[:: max(1, len(nouns) // WORDS)][:WORDS]
    links = []

    def ours() -> None:
        with Graph(home) as graph:
            rows = graph.senses(words, "n").rows
        links.append({(word, synset) for word, _, synset, *_ in rows})

    def theirs() -> None:
        wordnet = wn.Wordnet(expand="", normalizer=None, search_all_forms=False)
        rows = [(w, s, s.hypernyms()) for w in words for s in wordnet.synsets(w, "n")]
        links.append({(word, synset.id[-10:]) for word, synset, _ in rows})

    seconds, peer_seconds = best_of(3, ours), best_of(3, theirs)
    assert links[0] == links[-1]
    return Timing(
        "word → synsets → hypernyms", f"real, {len(words):,} nouns", seconds, "wn", peer_seconds
    )
