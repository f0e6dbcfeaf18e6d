"""Bringing a build up to date with the decisions and the schema. When it is, this is instant."""

from pathlib import Path

from treille.core.progress import QUIET, Progress
from treille.home import BUILD_FORMAT, Build, Home
from treille.pipeline.revise import revised


def refresh(home: Home | Path | str | None = None, progress: Progress = QUIET) -> Build:
    """The current build, with the latest decisions applied. It needs no source and no model."""
    home = Home(home)
    stored = home.stored()
    if _is_fresh(stored, home):
        return stored
    from treille.pipeline.publish import locked

    with locked(home, progress):
        stored = home.stored()  # another process may have done the work meanwhile
        return stored if _is_fresh(stored, home) else _reassemble(stored, home, progress)


def queryable(home: Home | Path | str | None = None, progress: Progress = QUIET) -> Build:
    """The same for whoever reads only the store, which takes a few decisions as a difference."""
    home = Home(home)
    return (None if home.stored().outdated else revised(home)) or refresh(home, progress)


def _is_fresh(build: Build, home: Home) -> bool:
    return not build.outdated and build.manifest["decisions"] == home.decisions_digest()


def _reassemble(build: Build, home: Home, progress: Progress) -> Build:
    from tempfile import TemporaryDirectory

    from treille.core.stage import Inputs
    from treille.pipeline.cache import write_tables
    from treille.pipeline.migrate import migrated_tables
    from treille.pipeline.run import Run, Stored
    from treille.pipeline.stages import GRAPH, GRAPH_BASE

    again = GRAPH_BASE.name, GRAPH.name
    manifest = build.manifest | {
        part: [item for item in build.manifest[part] if item["stage"] not in again]
        for part in ("report", "warnings")
    }
    if manifest["format"] != BUILD_FORMAT:
        manifest = {"migrated_from": manifest["format"]} | manifest | {"format": BUILD_FORMAT}
    with TemporaryDirectory() as scratch:
        rewritten = write_tables(migrated_tables(build), Path(scratch))
        tables = {name: Stored(build.tables[name], d) for name, d in build.proposed.items()}
        tables |= {n: Stored(Path(scratch, f"{n}.parquet"), d) for n, d in rewritten.items()}
        run = Run(home, Inputs({}), progress, given=tables)
        return run.finish(manifest, run.assemble())
