"""One pass through the stages, up to a published build."""

import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from treille.core.progress import Progress
from treille.core.stage import FIRST, Inputs, Stage
from treille.home import Build, Home
from treille.pipeline.cache import Result, StageCache
from treille.pipeline.crew import Crew, Job
from treille.pipeline.plan import awaited, urgency
from treille.pipeline.publish import publish
from treille.pipeline.stages import DECISIONS, GRAPH, GRAPH_BASE, STAGES, STORE_BASE
from treille.review.log import DecisionLog, History

ORDER = {stage.name: stage for stage in (DECISIONS, *STAGES, GRAPH_BASE, STORE_BASE, GRAPH)}


class Stored(NamedTuple):
    """A table on disk."""

    file: Path
    digest: str


@dataclass
class Run:
    """The stages run so far, and what the next ones may read."""

    home: Home
    inputs: Inputs  # all but the tables
    progress: Progress
    digests: dict[str, str] = field(default_factory=dict)  # of those inputs
    processes: int = 1  # how many stages may run at once
    given: Mapping[str, Stored] = field(default_factory=dict)  # tables that every stage sees
    outputs: dict[str, dict[str, Stored]] = field(default_factory=dict)  # by stage
    _results: dict[str, Result] = field(default_factory=dict)
    _ran: set[str] = field(default_factory=set)  # the stages that were not in the cache

    @property
    def results(self) -> dict[str, Result]:
        return {name: self._results[name] for name in ORDER if name in self._results}

    def tables(self, stages: Collection[str] = ORDER) -> dict[str, Stored]:
        """The tables of these stages. If one revises another's, the first version is kept too."""
        tables = dict(self.given)
        for stage in (name for name in ORDER if name in stages):
            for name, table in self.outputs.get(stage, {}).items():
                if name in tables:
                    tables.setdefault(FIRST + name, tables[name])
                tables[name] = table
        return tables

    def stages(self, stages: Iterable[Stage]) -> None:
        """Bring these stages up to date, the most urgent first among those that can start."""
        waiting = {stage.name for stage in stages} - self._results.keys()
        unfinished = set(waiting)
        jobs: dict[str, Job[Result]] = {}
        with Crew[Result](self.processes, self.progress) as crew:
            while unfinished := unfinished - self._results.keys():
                if ready := [name for name in waiting if not awaited(name) & unfinished]:
                    waiting -= set(ready)
                    jobs |= {name: job for name in ready if (job := self._job(name))}
                elif jobs and not crew.full:
                    stage = ORDER[max(sorted(jobs), key=urgency)]
                    job = jobs.pop(stage.name)
                    if crew.started or (jobs and self.processes > 1):
                        crew.start(stage.activity, job)
                    else:  # nothing could run beside it
                        with self.progress.task(stage.activity) as advance:
                            self._keep(job(advance))
                else:
                    self._keep(crew.next_result())
        self._check_plan()

    def _job(self, name: str) -> Job[Result] | None:
        """What running a stage takes; None if its result is in the cache, from which it is kept."""
        tables, cache = self.tables(awaited(name)), self._cache(name)
        digests = self.digests | {f"table:{key}": table.digest for key, table in tables.items()}
        if result := cache.find(digests):
            self._keep(result)
            return None
        self._ran.add(name)
        return partial(cache.run, replace(self.inputs, tables=files_of(tables)), digests)

    def _cache(self, name: str) -> StageCache:
        return StageCache(self.home.path / "cache" / "stages", ORDER[name])

    def _keep(self, result: Result) -> None:
        files = self._cache(result.stage).files(result)
        self._results[result.stage] = result
        self.outputs[result.stage] = {n: Stored(files[n], d) for n, d in result.tables.items()}

    def _check_plan(self) -> None:
        """Each stage must have read what it would have, had they all run one after the other."""
        givers: dict[str, str] = {}
        for stage, result in self.results.items():
            for name in result.read.keys() & givers.keys():
                if givers[name] not in awaited(stage):
                    raise ValueError(
                        f"The stage {stage} reads {name}, which {givers[name]} gives: in "
                        "pipeline/plan.py, it must come after that stage."
                    )
            givers |= {f"table:{name}": stage for name in result.tables}

    def finish(self, manifest: dict[str, Any]) -> Build:
        """Apply the decisions, assemble the graph and publish it."""
        with self.decisions() as history:
            self.stages([GRAPH_BASE, GRAPH])
        for name, result in self.results.items():
            manifest["report"] += [{"stage": name, **asdict(count)} for count in result.counts]
            manifest["warnings"] += [{"stage": name, "text": text} for text in result.warnings]
        manifest["decisions"], manifest["decisions_mark"] = history.digest, history.mark
        tables = self.tables()
        manifest["tables"] = {name: table.digest for name, table in tables.items()}
        base = Build(self._cache(STORE_BASE.name).workshop)
        try:
            fresh = base if STORE_BASE.name in self._ran else None  # else a killed run's, or none
            return publish(self.home, manifest, files_of(tables), self.progress, fresh)
        finally:
            shutil.rmtree(base.path, ignore_errors=True)

    @contextmanager
    def decisions(self) -> Iterator[History]:
        """Give a copy of the decisions: one taken meanwhile must not be cached under their mark."""
        history = DecisionLog(self.home.decisions).history()
        copy = self.home.path / "cache" / self.home.decisions.name
        copy.parent.mkdir(exist_ok=True)
        copy.write_bytes(history.text)
        self.inputs.sources = {**self.inputs.sources, "decisions": copy}
        self.digests["source:decisions"] = history.mark
        try:
            yield history
        finally:
            copy.unlink(missing_ok=True)


def files_of(tables: Mapping[str, Stored]) -> dict[str, Path]:
    return {name: table.file for name, table in tables.items()}
