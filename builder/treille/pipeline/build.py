"""Building the graph: run the stages that are out of date, then switch the new build in."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path

from treille.core.addresses import usable_cores
from treille.core.digests import Digests, digest
from treille.core.progress import QUIET, Progress
from treille.core.stage import USER_CORPUS, Inputs, Workshop
from treille.core.tally import Tally
from treille.home import BUILD_FORMAT, Build, Home
from treille.pipeline.blind import learning_record
from treille.pipeline.choice import Choice
from treille.pipeline.inputs import corpus_files, credit, source_paths
from treille.pipeline.publish import locked
from treille.pipeline.remember import choose_inputs, remembering
from treille.pipeline.run import Run
from treille.pipeline.settings import read_choice, read_settings
from treille.pipeline.stages import DECISIONS, STAGES

USUAL_PROCESSES = 2  # for stages: a third would gain little, and take the build past 3 GB
MOST_PROCESSES = 4


def build(
    home: Home | Path | str | None = None,
    *,
    sample: bool = False,
    mirror: Path | str | None = None,
    corpus: Iterable[Path | str] = (),
    sources: Mapping[str, Path | str] | None = None,
    without: Iterable[str] = (),
    with_: Iterable[str] = (),
    reset: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = QUIET,
) -> Build:
    """Build the graph in a home folder, redoing only what has changed.

    `sources` replaces sources, by name, with the user's own files. The other arguments are the
    options of `treille build`. The home remembers `corpus`, `sources`, `without` and `with_` in
    its settings, until they are changed or `reset`. The manifest's `choice` says what was used.
    """
    home = Home(home)
    options = Choice.from_options(corpus, sources or {}, without, with_)
    mirror = mirror or os.environ.get("TREILLE_MIRROR")
    mirror = Path(mirror).expanduser().resolve() if mirror and not sample else None
    if not home.pointer.exists():  # a machine that cannot write the store is told before any work
        from treille.graph.engine import require_engine

        require_engine()
    with locked(home, progress):
        sections = read_settings(home.settings)
        remembered = read_choice(home)
        choice = choose_inputs(home, remembered, options, reset)
        digests = Digests(home.path / "cache" / "digests.json")
        tally = Tally()
        paths = source_paths(choice, sample, mirror, digests, progress)
        texts = corpus_files(paths, choice.corpus, digests, tally)
        workshop = Workshop(workers=workers or usable_cores(), scheduler=scheduler)
        # The sample's stages take less time than a process takes to import their libraries.
        usual = 1 if sample else min(usable_cores(), USUAL_PROCESSES)
        processes = min(workers or usual, MOST_PROCESSES)
        run = Run(home, Inputs({}, paths, sections, texts, workshop), progress, processes=processes)
        run.digests |= {f"source:{name}": digests.tree(path) for name, path in paths.items()}
        run.digests |= {f"settings:{name}": digest(values) for name, values in sections.items()}
        run.digests["corpus"] = digest([(text.source, text.digest) for text in texts])
        digests.save()
        history = run.assemble(DECISIONS, *STAGES)
        used = [*paths, *{text.source for text in texts} & {USER_CORPUS}]
        manifest = {
            "format": BUILD_FORMAT,
            "sample": sample,
            "mirror": mirror and str(mirror),
            "settings": sections,
            "choice": choice.as_settings(),
            "sources": [credit(name, sample, name in choice.sources) for name in used],
            "report": [{"stage": "inputs", **asdict(count)} for count in tally.counts],
            "warnings": [],
            "learnt": learning_record({s.name: run.results[s.name] for s in (DECISIONS, *STAGES)}),
        }
        with remembering(home, remembered, choice):
            return run.finish(manifest, history)
