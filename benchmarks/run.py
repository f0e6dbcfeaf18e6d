"""Time every feature, beside its peers, and print Markdown tables.

python benchmarks/run.py [--large] [--work DIR] [--release PYTHON] [--prepare] [NAME ...]
"""

import argparse
import tempfile
import time
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import tenfold
from harness import Bench, Timing

HERE = Path(__file__).parent
NAMES = sorted(file.stem.removeprefix("bench_") for file in HERE.glob("bench_*.py"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}")
    parser.add_argument("--shared", type=Path, default=HERE.parents[1] / "shared")
    parser.add_argument("--work", type=Path, help="a folder that keeps the builds between runs")
    parser.add_argument("--large", action="store_true", help="add the measures that take minutes")
    parser.add_argument("--release", type=Path, help="the Python of an earlier release, as a peer")
    parser.add_argument("--prepare", action="store_true", help="only make the builds, in --work")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"there is no benchmark {min(unknown)}")
    with tempfile.TemporaryDirectory() as temporary:
        shared, work = options.shared.resolve(), options.work or Path(temporary)
        common = Bench(shared, work, Path(temporary), options.large, options.release)
        if options.prepare:
            return _prepare(common)
        for name in options.names or NAMES:
            print(f"\n## {name}\n\n| job | input | Treille | peer | ratio | note |\n{'|---' * 6}|")
            start = time.perf_counter()
            with tempfile.TemporaryDirectory() as scratch:
                bench = replace(common, scratch=Path(scratch))
                for timing in import_module(f"bench_{name}").run(bench):
                    print(_row(timing), flush=True)
            print(f"\nThis took {time.perf_counter() - start:.0f} s.")


def _prepare(bench: Bench) -> None:
    tenfold.homes(bench)
    if bench.release:
        bench.released()


def _row(timing: Timing) -> str:
    peer = ratio = ""
    if timing.peer_seconds is not None:
        peer = f"{timing.peer}: {_duration(timing.peer_seconds)}"
        ratio = f"{float(f'{timing.peer_seconds / timing.seconds:.2g}'):g}×"
    cells = (timing.job, timing.input, _duration(timing.seconds), peer, ratio, timing.note)
    return f"| {' | '.join(cells)} |"


def _duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{float(f'{seconds:.3g}'):g} s"


if __name__ == "__main__":
    main()
