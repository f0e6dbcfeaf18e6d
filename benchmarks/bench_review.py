"""How soon a decision reaches a query, and what a long log costs. Notes give the CPU time."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice
from statistics import median

import pandas as pd
from harness import Bench, Timing

import treille
from treille.core.stage import Inputs
from treille.home import Home
from treille.methods.artifacts.preview import Previewer
from treille.pipeline.refresh import refresh
from treille.review import Decision, Desk, Key

RUNS = 5
LOGGED = 100_000
SEEDS = ["raquette", "ballon", "ski", "patin", "crampon"]


def run(bench: Bench) -> Iterator[Timing]:
    ignored = shutil.ignore_patterns("cache")
    home = Home(shutil.copytree(bench.real(), bench.scratch / "home", ignore=ignored))
    desk = Desk(home)
    yield from _decisions(desk, "real")
    nothing = pd.DataFrame({"lemma": [], "right": []}).astype({"lemma": "str"})
    tables = Inputs(home.current().tables)
    yield _timed(
        "First nouns of a new class", "real", lambda: Previewer(tables).preview(SEEDS, nothing)
    )
    if not bench.large:
        return
    senses = desk.index.table("HAS_SENSE").select(["from_id", "to_id", "pronominal"]).to_pylist()
    keys = (Key("HAS_SENSE", **row) for row in reversed(senses))
    desk.log.append(lambda _: [Decision(key, "accept", "a note") for key in islice(keys, LOGGED)])
    refresh(home)
    yield from _decisions(Desk(home), f"real, {LOGGED:,} decisions")


def _decisions(desk: Desk, size: str) -> Iterator[Timing]:
    def command(*words: str) -> None:
        line = [sys.executable, "-m", "treille", *words, "--home", desk.home.path]
        subprocess.run(line, check=True, capture_output=True)

    def query() -> None:
        with treille.open(desk.home) as graph:
            graph.rows("verb_classes", verb="donner")

    for type in ("class", "sense"):
        links = iter(desk.queue(type, limit=RUNS).links)

        def decide(links: Iterator = links) -> None:
            desk.decide(next(links).key, "accept")

        yield _timed(f"First query after a decision on a {type}, in Python", size, query, decide)
    numbers = iter(range(2 * RUNS))

    def add() -> None:
        command("review", "add", "class", f"verbe{len(size)}x{next(numbers)}er", "give-13.1")

    def ask() -> None:
        command("query", "verb_classes", "-p", "verb=donner")

    yield _timed("`treille review add`, with a new verb", size, add)
    yield _timed("First `treille query` after it", size, ask, add)
    yield _timed("Later `treille query`", size, ask)


def _timed(
    name: str, size: str, job: Callable[[], object], before: Callable[[], object] = lambda: None
) -> Timing:
    """The median of several runs. CPU time counts that of child processes."""
    walls, cpus = [], []
    for _ in range(RUNS):
        before()
        wall, cpu = time.perf_counter(), sum(os.times()[:4])
        job()
        walls.append(time.perf_counter() - wall)
        cpus.append(sum(os.times()[:4]) - cpu)
    return Timing(name, size, median(walls), note=f"{median(cpus):.2f} s of CPU")
