"""Whole builds and rebuilds, through the command line."""

import shutil
from collections.abc import Iterator

from harness import Bench, Timing, command

FURNITURE = '[artifacts.furniture]\nseeds = ["table", "chaise", "armoire", "lit", "canapé"]\n'


def run(bench: Bench) -> Iterator[Timing]:
    def timed(job: str, size: str, *arguments: object) -> Timing:
        seconds, memory = command(*arguments)
        return Timing(job, size, seconds, note=memory)

    mirror = ["--mirror", bench.shared / "data"]
    builds = {"sample": ["--sample"], "real": mirror}
    if bench.large:
        builds["real, with the corpus"] = [*mirror, "--corpus", bench.shared / "corpus"]
    for size, options in builds.items():
        shutil.rmtree(home := bench.scratch / "home", ignore_errors=True)
        build = ["build", *options, "--home", home]
        yield timed("treille build", size, *build)
        yield timed("again, nothing changed", size, *build)
        (home / "treille.toml").write_text(FURNITURE, encoding="utf-8")
        yield timed("again, a new artifact class", size, *build)
    yield timed("treille diff", size, "diff", bench.homes["real"], home)
