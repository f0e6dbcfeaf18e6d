"""Time every feature, beside its peers, and print Markdown tables.

python benchmarks/run.py [--large] [--work DIR] [NAME ...]
"""

import argparse
import tempfile
from importlib import import_module
from pathlib import Path

from harness import Bench, Timing
from tenfold import enlarge

import treille

HERE = Path(__file__).parent
NAMES = sorted(file.stem.removeprefix("bench_") for file in HERE.glob("bench_*.py"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}")
    parser.add_argument("--shared", type=Path, default=HERE.parents[1] / "shared")
    parser.add_argument("--work", type=Path, help="a folder that keeps the builds between runs")
    parser.add_argument("--large", action="store_true", help="add the measures that take minutes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        homes = _homes(options.work or Path(scratch), options.shared, options.large)
        for name in options.names or NAMES:
            (folder := Path(scratch, name)).mkdir()
            print(f"\n## {name}\n\n| job | input | Treille | peer | ratio | note |\n{'|---' * 6}|")
            bench = Bench(options.shared.resolve(), homes, folder, options.large)
            for timing in import_module(f"bench_{name}").run(bench):
                print(_row(timing), flush=True)


def _homes(work: Path, shared: Path, large: bool) -> dict[str, Path]:
    homes = {size: work / size for size in ("sample", "real")}
    treille.build(homes["sample"], sample=True)
    real = treille.build(homes["real"], mirror=shared / "data")
    if large:
        homes["tenfold"] = enlarge(real, work / "tenfold")
    return homes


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
