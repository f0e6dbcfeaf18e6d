"""A build's tables as they would be with no decision, which is what evaluations score."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from treille.core.progress import Progress
from treille.core.stage import DECIDED, FIRST, Inputs
from treille.home import Build, Home
from treille.pipeline.cache import Result
from treille.pipeline.choice import Choice
from treille.pipeline.inputs import SAMPLE
from treille.pipeline.run import Run, Stored, files_of
from treille.pipeline.stages import STAGES
from treille.sources.download import PACKAGED


def learning_record(results: Mapping[str, Result]) -> dict[str, Any]:
    """For the manifest: the `stages` that decisions have reached, directly or not, the `sources`
    that these read, and the `tables` of the other stages. It is empty if there is no decision."""
    reached = {name for r in results.values() for name in r.tables if name.startswith(DECIDED)}
    if not reached:
        return {}
    stages, read = [], set[str]()
    for stage, result in results.items():
        if any(name.removeprefix("table:").removeprefix(FIRST) in reached for name in result.read):
            stages.append(stage)
            reached |= set(result.tables)
            read |= {name for name, digest in result.read.items() if digest}
    return {
        "stages": stages,
        "sources": sorted(n.removeprefix("source:") for n in read if n.startswith("source:")),
        "tables": {stage: list(r.tables) for stage, r in results.items() if stage not in stages},
    }


def blind_tables(build: Build, scratch: Path, progress: Progress) -> Mapping[str, Path]:
    """The build's tables, with those of the stages that learnt made again in a scratch folder."""
    if not (learnt := build.manifest.get("learnt")):
        return build.tables
    sources = {name: _source(name, build) for name in learnt["sources"]}
    run = Run(Home(scratch), Inputs({}, sources, build.manifest["settings"]), progress)
    for stage in STAGES:
        earlier = run.tables()
        for name in learnt["tables"].get(stage.name, ()):
            kept = FIRST + name if name not in earlier and FIRST + name in build.tables else name
            table = Stored(build.tables[kept], build.proposed[kept])
            run.outputs.setdefault(stage.name, {})[name] = table
    run.stages(stage for stage in STAGES if stage.name in learnt["stages"])
    return files_of(run.tables())


def _source(name: str, build: Build) -> Path:
    """The methods read no source but those that ship in the package."""
    usual = (SAMPLE if build.manifest["sample"] else PACKAGED) / name
    return Choice.of(build).sources.get(name, usual)
