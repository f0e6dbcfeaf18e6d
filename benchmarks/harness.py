"""What a benchmark is given and what it gives back.

Each `bench_*.py` has a function `run(bench: Bench) -> Iterator[Timing]`.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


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


def command(*arguments: object) -> tuple[float, str]:
    return python("-m", "treille", *arguments)


def python(*arguments: object) -> tuple[float, str]:
    """Run Python once: its wall-clock time, and the peak memory of all its processes."""
    start, peak = time.perf_counter(), 0
    line = [sys.executable, *map(str, arguments)]
    process = psutil.Popen(line, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, line)
    return time.perf_counter() - start, f"{peak / 1e9:.1f} GB"
