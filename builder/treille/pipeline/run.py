"""One pass through the stages, up to a published build."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from treille.core.progress import Progress
from treille.core.stage import FIRST, Inputs, Stage
from treille.home import Build, Home
from treille.pipeline.cache import Result, StageCache
from treille.pipeline.publish import publish
from treille.pipeline.stages import GRAPH
from treille.review.log import DecisionLog, History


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
        for name, file in cache.files(result).items():
            self.add(name, file, result.tables[name])

    def add(self, name: str, file: Path, digest: str) -> None:
        """Give later stages a table. If it revises one, the first version is kept too."""
        if name in self.inputs.tables and FIRST + name not in self.inputs.tables:
            self.add(FIRST + name, self.inputs.tables[name], self.digests[f"table:{name}"])
        self.inputs.tables = {**self.inputs.tables, name: file}
        self.digests[f"table:{name}"] = digest

    def finish(self, manifest: dict[str, Any]) -> Build:
        """Apply the decisions, assemble the graph and publish it."""
        history = self.stage_on_decisions(GRAPH)
        for name, result in self.results.items():
            manifest["report"] += [{"stage": name, **asdict(count)} for count in result.counts]
            manifest["warnings"] += [{"stage": name, "text": text} for text in result.warnings]
        manifest["decisions"], manifest["decisions_mark"] = history.digest, history.mark
        manifest["tables"] = {name: self.digests[f"table:{name}"] for name in self.inputs.tables}
        return publish(self.home, manifest, self.inputs.tables, self.progress)

    def stage_on_decisions(self, stage: Stage) -> History:
        """Read a copy of the decisions: one taken meanwhile must not be cached under their mark."""
        history = DecisionLog(self.home.decisions).history()
        copy = self.home.path / "cache" / self.home.decisions.name
        copy.parent.mkdir(exist_ok=True)
        copy.write_bytes(history.text)
        self.inputs.sources = {**self.inputs.sources, "decisions": copy}
        self.digests["source:decisions"] = history.mark
        try:
            self.stage(stage)
        finally:
            copy.unlink(missing_ok=True)
        return history
