"""Bringing a build up to date with the user's decisions. When it already is, this is instant."""

from pathlib import Path

from treille.core.progress import QUIET, Progress
from treille.home import Build, Home


def refresh(home: Home | Path | str | None = None, progress: Progress = QUIET) -> Build:
    """The current build, with the latest decisions applied. It needs no source and no model."""
    home = Home(home)
    current = home.current()
    if current.manifest["decisions"] == home.decisions_digest():
        return current
    return _reassemble(home, progress)


def _reassemble(home: Home, progress: Progress) -> Build:
    from treille.core.stage import Inputs
    from treille.pipeline.publish import locked
    from treille.pipeline.run import Run
    from treille.pipeline.stages import GRAPH

    with locked(home, progress):
        current = home.current()
        known = current.proposed
        run = Run(home, Inputs({name: current.tables[name] for name in known}), progress)
        run.digests |= {f"table:{name}": found for name, found in known.items()}
        earlier = {
            part: [item for item in current.manifest[part] if item["stage"] != GRAPH.name]
            for part in ("report", "warnings")
        }
        return run.finish(current.manifest | earlier)
