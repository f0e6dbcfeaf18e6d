"""One pass through the stages, up to a published build."""

import pkgutil
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from treille.core.progress import Progress
from treille.core.stage import FIRST, Inputs, Stage
from treille.home import Build, Home
from treille.pipeline.cache import Result, StageCache
from treille.pipeline.crew import Advance, Crew, Job
from treille.pipeline.plan import awaited, urgency
from treille.pipeline.publish import draft_of, publish, revisable
from treille.pipeline.stages import DECISIONS, GRAPH, GRAPH_BASE, STAGES, STORING
from treille.review.log import DecisionLog, History

ORDER = {stage.name: stage for stage in (DECISIONS, *STAGES, GRAPH_BASE, GRAPH)}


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
        named = {stage.name: stage for stage in stages}
        waiting, unfinished = set(named), set(named)
        jobs: dict[str, Job[Result | None]] = {}

        def end(name: str, result: Result | None) -> None:
            unfinished.remove(name)
            if result:
                self._keep(name, result)

        with Crew[Result | None](self.processes, self.progress) as crew:
            while unfinished:
                if ready := [name for name in waiting if not awaited(name) & unfinished]:
                    waiting.remove(name := ready[0])
                    if callable(work := self._work(named[name])):
                        jobs[name] = work
                    else:
                        end(name, work)
                elif jobs and not crew.full:
                    job = jobs.pop(name := max(sorted(jobs), key=urgency))
                    if crew.started or (jobs and self.processes > 1):
                        crew.start(name, named[name].activity, job)
                    else:  # nothing could run beside it
                        with self.progress.task(named[name].activity) as advance:
                            end(name, job(advance))
                else:
                    end(*crew.next_result())
        self._check_plan()

    def _work(self, stage: Stage) -> Job[Result | None] | Result | None:
        """The job of running a stage; or, if there is nothing to do, any result that it has."""
        tables = self.tables(awaited(stage.name))
        inputs = replace(self.inputs, tables=files_of(tables))
        if stage in STORING:
            if self.processes == 1 or revisable(self.home, digests_of(tables)):
                return None  # `publish` sees to it
            return partial(_store, stage.function, draft_of(self.home).store, inputs)
        digests = self.digests | {f"table:{name}": d for name, d in digests_of(tables).items()}
        cache = self._cache(stage.name)
        return cache.find(digests) or partial(cache.run, inputs, digests)

    def _cache(self, name: str) -> StageCache:
        return StageCache(self.home.path / "cache" / "stages", ORDER[name])

    def _keep(self, name: str, result: Result) -> None:
        files = self._cache(name).files(result)
        self._results[name] = result
        self.outputs[name] = {table: Stored(files[table], d) for table, d in result.tables.items()}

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

    def assemble(self, *before: Stage) -> History:
        """Run these stages, and those that make the graph with the present decisions.

        They read a copy of the decisions: one taken meanwhile must not be cached under their mark.
        """
        history = DecisionLog(self.home.decisions).history()
        copy = self.home.path / "cache" / self.home.decisions.name
        copy.parent.mkdir(exist_ok=True)
        copy.write_bytes(history.text)
        self.inputs.sources = {**self.inputs.sources, "decisions": copy}
        self.digests["source:decisions"] = history.mark
        try:
            self.stages([*before, GRAPH_BASE, GRAPH, *STORING])
        finally:
            copy.unlink(missing_ok=True)
        return history

    def finish(self, manifest: dict[str, Any], history: History) -> Build:
        """Publish the graph that was assembled with these decisions."""
        for name, result in self.results.items():
            manifest["report"] += [{"stage": name, **asdict(count)} for count in result.counts]
            manifest["warnings"] += [{"stage": name, "text": text} for text in result.warnings]
        manifest["decisions"], manifest["decisions_mark"] = history.digest, history.mark
        manifest["tables"] = digests_of(tables := self.tables())
        return publish(self.home, manifest, files_of(tables), self.progress)


def files_of(tables: Mapping[str, Stored]) -> dict[str, Path]:
    return {name: table.file for name, table in tables.items()}


def digests_of(tables: Mapping[str, Stored]) -> dict[str, str]:
    return {name: table.digest for name, table in tables.items()}


def _store(function: str, store: Path, inputs: Inputs, advance: Advance) -> None:
    pkgutil.resolve_name(function)(store, inputs)
