"""The lattice engine beside pyfim (closed sets only, in C) and concepts (no indices)."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import concepts
import fim
import numpy as np
from harness import Bench, Timing, best_of, command, python

from treille.fca import Context, Lattice, TooManyConcepts, read_context

FILES = (
    *("concepts/mushroom", "concepts/segments", "concepts/bob-ross"),
    *("french/dicovalence", "french/lexicons"),
)
# Objects, attributes, density. The crosses are drawn anew at each run.
RANDOM = ((120, 60, 0.35), (2000, 150, 0.08), (30_000, 18, 0.5), (8000, 600, 0.012))
LARGE = ((200, 64, 0.35), (310, 64, 0.35), (420, 64, 0.35))  # up to some two million concepts
MINERS = (fim.fpgrowth, fim.eclat)
PYFIM_SCRIPT = """
import sys, fim
lines = open(sys.argv[1], encoding="utf-8").read().splitlines()
n, m = int(lines[2]), int(lines[3])
names = lines[5 + n : 5 + n + m]
rows = [[name for name, mark in zip(names, line) if mark == "X"] for line in lines[5 + n + m :]]
with open(sys.argv[2], "w", encoding="utf-8") as out:
    for intent, support in fim.fpgrowth(rows, target="c", supp=-1, zmin=0):
        out.write(f"{support},{'; '.join(intent)}\\n")
"""


def run(bench: Bench) -> Iterator[Timing]:
    paths = {Path(name).name: bench.shared / "contexts" / f"{name}.cxt" for name in FILES}
    matrices = {name: read_context(path).incidence for name, path in paths.items()}
    matrices |= dict(_random(*shape) for shape in RANDOM)
    _everything(matrices["bob-ross"])  # loads the compiled code
    enumerations = {name: _enumeration(name, matrix) for name, matrix in matrices.items()}
    yield from enumerations.values()

    job = "concepts, covers and indices"
    seconds = best_of(3, partial(_everything, matrices["mushroom"]))
    mined = enumerations["mushroom"]
    yield Timing(job, "mushroom", seconds, f"{mined.peer}, closed sets only", mined.peer_seconds)
    seconds = best_of(5, partial(_everything, matrices["bob-ross"]))
    if bench.large:
        peer = best_of(1, lambda: concepts.load_cxt(paths["bob-ross"], encoding="utf-8").lattice)
        yield Timing(job, "bob-ross", seconds, "concepts, no indices", peer)
        for name, matrix in (_random(*shape) for shape in LARGE):
            note = f"{len(Lattice(Context(matrix))):,} concepts"
            yield Timing(job, name, best_of(1, partial(_everything, matrix)), note=note)
    else:
        yield Timing(job, "bob-ross", seconds)
    yield _command(paths["mushroom"], bench.scratch)
    yield Timing("refusing a lattice", "2^40 concepts", best_of(1, _refuse))


def _random(objects: int, attributes: int, density: float) -> tuple[str, np.ndarray]:
    matrix = np.random.default_rng().random((objects, attributes)) < density
    return f"random {objects} × {attributes}, {density:.1%}", matrix


def _enumeration(name: str, matrix: np.ndarray) -> Timing:
    """Each side starts from its own input in memory, and returns closed sets with supports."""
    rows = [np.flatnonzero(row).tolist() for row in matrix]
    count = len(Lattice(Context(matrix), min_support=1))
    # pyfim leaves out the top concept.
    if count - len(fim.fpgrowth(rows, target="c", supp=-1, zmin=0)) != 1:
        raise AssertionError(f"pyfim finds another number of closed sets in {name}")
    peer_seconds, miner = min(
        (best_of(2, partial(miner, rows, target="c", supp=-1, zmin=0)), miner.__name__)
        for miner in MINERS
    )
    seconds = best_of(5, lambda: Lattice(Context(matrix)))
    job = "concepts with supports"
    return Timing(job, name, seconds, f"pyfim {miner}", peer_seconds, f"{count:,} closed sets")


def _everything(matrix: np.ndarray) -> object:
    lattice = Lattice(Context(matrix))
    return lattice.covers, lattice.stability, lattice.separation, lattice.probability


def _command(context: Path, scratch: Path) -> Timing:
    out = scratch / "concepts.csv"
    ours = command("lattice", context, "--out", out, runs=4)
    peer = python("-c", PYFIM_SCRIPT, context, out, runs=4)
    return ours.timing("treille lattice --out x.csv", context.stem, "a pyfim script", peer)


def _refuse() -> None:
    try:
        Lattice(Context(~np.eye(40, dtype=bool)))
    except TooManyConcepts:
        return
    raise AssertionError("the limit on concepts did not hold")
