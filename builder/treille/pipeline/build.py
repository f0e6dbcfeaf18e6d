"""Building the graph: run the stages that are out of date, then switch the new build in."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from treille.digests import Digests, digest
from treille.home import BUILD_FORMAT, Build, Home
from treille.pipeline.cache import Result, StageCache
from treille.pipeline.inputs import corpus_files, credit, source_paths
from treille.pipeline.publish import locked, publish
from treille.pipeline.settings import read_settings
from treille.pipeline.stages import GRAPH, STAGES
from treille.progress import QUIET, Progress
from treille.stage import USER_CORPUS, Inputs, Stage, Workshop
from treille.tally import Tally


def build(
    home: Home | Path | str | None = None,
    *,
    sample: bool = False,
    mirror: Path | str | None = None,
    corpus: Iterable[Path | str] = (),
    sources: Mapping[str, Path | str] | None = None,
    without: Iterable[str] = (),
    with_: Iterable[str] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = QUIET,
) -> Build:
    """Build the graph in a home folder, redoing only what has changed.

    `sources` replaces sources, by name, with the user's own files. The other arguments are the
    options of `treille build`.
    """
    home = Home(home)
    own = {name.lower(): Path(path).expanduser() for name, path in (sources or {}).items()}
    mirror = mirror or os.environ.get("TREILLE_MIRROR")
    mirror = Path(mirror).expanduser().resolve() if mirror and not sample else None
    sections = read_settings(home.settings)
    with locked(home, progress):
        digests = Digests(home.path / "cache" / "digests.json")
        paths = source_paths(sample, mirror, own, list(without), list(with_), digests, progress)
        tally = Tally()
        texts = corpus_files(paths, [Path(path).expanduser() for path in corpus], digests, tally)
        workshop = Workshop(workers=workers or os.cpu_count() or 1, scheduler=scheduler)
        run = _Run(home, Inputs({}, paths, sections, texts, workshop), progress)
        run.digests |= {f"source:{name}": digests.tree(path) for name, path in paths.items()}
        run.digests |= {f"settings:{name}": digest(values) for name, values in sections.items()}
        run.digests["corpus"] = digest([(text.source, text.digest) for text in texts])
        digests.save()
        for stage in STAGES:
            run.stage(stage)
        used = [*paths, *{text.source for text in texts} & {USER_CORPUS}]
        return run.finish(
            {
                "format": BUILD_FORMAT,
                "sample": sample,
                "mirror": mirror and str(mirror),
                "settings": sections,
                "sources": [credit(name, sample, name in own) for name in used],
                "report": [{"stage": "inputs", **asdict(count)} for count in tally.counts],
                "warnings": [],
            }
        )


def refresh(home: Home | Path | str | None = None, progress: Progress = QUIET) -> Build:
    """The current build, with the latest decisions applied. It needs no source and no model."""
    home = Home(home)
    if home.current().manifest["decisions"] == _decisions_digest(_decisions(home)):
        return home.current()
    with locked(home, progress):
        current = home.current()
        manifest = current.manifest
        known = {
            name: found
            for name, found in manifest["tables"].items()
            if not name.startswith(("nodes.", "edges.", "candidates."))
        }
        run = _Run(home, Inputs({name: current.tables[name] for name in known}), progress)
        run.digests |= {f"table:{name}": found for name, found in known.items()}
        report = [count for count in manifest["report"] if count["stage"] != GRAPH.name]
        warnings = [warning for warning in manifest["warnings"] if warning["stage"] != GRAPH.name]
        return run.finish(manifest | {"report": report, "warnings": warnings})


def _decisions(home: Home) -> bytes | None:
    return home.decisions.read_bytes() if home.decisions.exists() else None


def _decisions_digest(content: bytes | None) -> str:
    return digest(content)


@dataclass
class _Run:
    """The stages run so far, and the digest of everything that the next one may read."""

    home: Home
    inputs: Inputs
    progress: Progress
    digests: dict[str, str] = field(default_factory=dict)
    results: dict[str, Result] = field(default_factory=dict)

    def stage(self, stage: Stage) -> None:
        cache = StageCache(self.home.path / "cache" / "stages", stage)
        result = cache.find(self.digests)
        if result is None:
            with self.progress.task(stage.activity) as advance:
                workshop = replace(self.inputs.workshop, progress=advance)
                result = cache.run(replace(self.inputs, workshop=workshop), self.digests)
        self.results[stage.name] = result
        self.inputs.tables = {**self.inputs.tables, **cache.files(result)}
        self.digests |= {f"table:{name}": found for name, found in result.tables.items()}

    def finish(self, manifest: dict[str, Any]) -> Build:
        """Apply the decisions, assemble the graph and publish it."""
        while True:  # a decision taken meanwhile must not pass for applied
            decisions = _decisions(self.home)
            found = {"decisions": self.home.decisions} if decisions is not None else {}
            self.inputs.sources = {**self.inputs.sources, **found}
            self.digests["source:decisions"] = _decisions_digest(decisions)
            self.stage(GRAPH)
            if decisions == _decisions(self.home):
                break
        for name, result in self.results.items():
            manifest["report"] += [{"stage": name, **asdict(count)} for count in result.counts]
            manifest["warnings"] += [{"stage": name, "text": text} for text in result.warnings]
        manifest["decisions"] = self.digests["source:decisions"]
        manifest["tables"] = {name: self.digests[f"table:{name}"] for name in self.inputs.tables}
        return publish(self.home, manifest, self.inputs.tables, self.progress)
