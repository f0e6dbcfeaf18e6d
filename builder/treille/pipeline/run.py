"""One pass through the stages, up to a published build."""

import shutil
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from treille.core.digests import file_digest
from treille.core.progress import Progress
from treille.core.stage import FIRST, Inputs, Stage
from treille.errors import InputError
from treille.home import Build, Home
from treille.pipeline.cache import Result, StageCache
from treille.pipeline.publish import publish
from treille.pipeline.stages import GRAPH


@dataclass
class Run:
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
        for name in result.tables:
            if name in self.inputs.tables and FIRST + name not in self.inputs.tables:
                self.inputs.tables = {**self.inputs.tables, FIRST + name: self.inputs.tables[name]}
                self.digests[f"table:{FIRST}{name}"] = self.digests[f"table:{name}"]
        self.inputs.tables = {**self.inputs.tables, **cache.files(result)}
        self.digests |= {f"table:{name}": found for name, found in result.tables.items()}

    def finish(self, manifest: dict[str, Any]) -> Build:
        """Apply the decisions, assemble the graph and publish it."""
        self._assemble()
        for name, result in self.results.items():
            manifest["report"] += [{"stage": name, **asdict(count)} for count in result.counts]
            manifest["warnings"] += [{"stage": name, "text": text} for text in result.warnings]
        manifest["decisions"] = self.digests["source:decisions"]
        manifest["tables"] = {name: self.digests[f"table:{name}"] for name in self.inputs.tables}
        return publish(self.home, manifest, self.inputs.tables, self.progress)

    def _assemble(self) -> None:
        """Read a copy of the decisions: one taken meanwhile must not be cached under its digest."""
        copy = self.home.path / "cache" / self.home.decisions.name
        self.digests["source:decisions"] = ""
        if self.home.decisions.exists():
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(self.home.decisions, copy)
            self.inputs.sources = {**self.inputs.sources, "decisions": copy}
            self.digests["source:decisions"] = file_digest(copy)
        try:
            self.stage(GRAPH)
        except InputError as error:
            raise InputError(self.home.decisions, error.problem, error.line) from error
        finally:
            copy.unlink(missing_ok=True)
