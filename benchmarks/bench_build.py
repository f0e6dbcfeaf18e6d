"""Whole builds and rebuilds, through the command line."""

import shutil
from collections.abc import Iterator

from harness import RELEASE, Bench, Timing, command

FURNITURE = '[artifacts.furniture]\nseeds = ["table", "chaise", "armoire", "lit", "canapé"]\n'


def run(bench: Bench) -> Iterator[Timing]:
    bench.real()  # so that the compiled loops are in their cache
    mirror = ["--mirror", bench.shared / "data"]
    builds = {"sample": ["--sample"], "real": mirror}
    if bench.large:
        builds["real, with the corpus"] = [*mirror, "--corpus", bench.shared / "corpus"]
    for size, options in builds.items():
        shutil.rmtree(home := bench.scratch / "home", ignore_errors=True)
        build, released = ["build", *options, "--home", home], None
        if bench.release and size == "real":
            released = command(*build[:-1], bench.scratch / "released", by=bench.release)
        yield command(*build).timing("treille build", size, RELEASE, released)
        yield command(*build).timing("again, nothing changed", size)
        for job, seeds in (
            ("again, a new artifact class", FURNITURE),
            ("again, another seed", FURNITURE.replace("canapé", "fauteuil")),
        ):
            (home / "treille.toml").write_text(seeds, encoding="utf-8")
            yield command(*build).timing(job, size)
    yield command("diff", bench.real(), home).timing("treille diff", size)
