"""What a benchmark is given and what it gives back.

Each `bench_*.py` has a function `run(bench: Bench) -> Iterator[Timing]`.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Bench:
    shared: Path  # holds data/, corpus/ and contexts/
    homes: dict[str, Path]  # built homes, by size: "sample", "real", and "tenfold" if large
    scratch: Path
    large: bool = False  # also run the measures that take minutes


@dataclass(frozen=True)
class Timing:
    job: str
    input: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    note: str = ""


def best_of(runs: int, job: Callable[[], object]) -> float:
    """The shortest wall-clock time of several runs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)
