"""What a benchmark is given and what it gives back.

Each `bench_*.py` has a function `run(bench: Bench) -> Iterator[Timing]`.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

import psutil

RELEASE = "the earlier release"
_WATCH = 0.1  # seconds between two looks at a process's memory


@dataclass(frozen=True)
class Bench:
    shared: Path  # holds data/, corpus/ and contexts/
    work: Path  # keeps the builds between runs
    scratch: Path
    large: bool = False  # also run the measures that take minutes
    release: Path | None = None  # the Python of an installation of an earlier release

    def real(self) -> Path:
        """A home with the default build, made if need be."""
        return _built(self.work / "real", self.shared / "data", None)

    def released(self) -> Path:
        """The same, by the earlier release."""
        return _built(self.work / "released", self.shared / "data", self.release)


@cache
def _built(home: Path, mirror: Path, by: Path | None) -> Path:
    command("build", "--mirror", mirror, "--home", home, by=by)
    return home


@dataclass(frozen=True)
class Timing:
    job: str
    input: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    note: str = ""


class Usage(NamedTuple):
    """What a process took, with its children."""

    seconds: float
    cpu: float
    peak: int  # bytes

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s of CPU, {self.peak / 1e9:.2f} GB"

    def timing(self, job: str, input: str, peer: str = "", other: "Usage | None" = None) -> Timing:
        if other is None:
            return Timing(job, input, self.seconds, note=str(self))
        return Timing(job, input, self.seconds, peer, other.seconds, f"{self}; peer: {other}")


def best_of(runs: int, job: Callable[[], object]) -> float:
    """The shortest wall-clock time of several runs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def beside_release(bench: Bench, job: str, runs: int, *arguments: object) -> Timing:
    """A command on the default build, and the same by the earlier release, on its own."""
    ours = command(*arguments, "--home", bench.real(), runs=runs)
    if not bench.release:
        return ours.timing(job, "real")
    theirs = command(*arguments, "--home", bench.released(), runs=runs, by=bench.release)
    return ours.timing(job, "real", RELEASE, theirs)


def command(*arguments: object, runs: int = 1, by: Path | None = None) -> Usage:
    return python("-m", "treille", *arguments, runs=runs, by=by)


def python(*arguments: object, runs: int = 1, by: Path | None = None) -> Usage:
    """The fastest of some runs of Python: this one, or that given `by`."""
    return min(_run([by or sys.executable, *map(str, arguments)]) for _ in range(runs))


def _run(line: list) -> Usage:
    start, before = time.perf_counter(), sum(os.times()[2:4])
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        with _memory(psutil.Process(process.pid)) as sizes:
            _, messages = process.communicate()
        seconds = time.perf_counter() - start
    if process.returncode:
        raise RuntimeError(f"{line} failed:\n{messages.decode(errors='replace')}")
    return Usage(seconds, sum(os.times()[2:4]) - before, max(sizes))


@contextmanager
def _memory(process: psutil.Process) -> Iterator[list[int]]:
    """A list that fills with the memory of a process and its children."""
    sizes, done = [0], Event()

    def watch() -> None:
        while not done.wait(_WATCH):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                sizes.append(sum(member.memory_info().rss for member in family))

    Thread(target=watch).start()
    try:
        yield sizes
    finally:
        done.set()
