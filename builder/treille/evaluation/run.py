"""Running an evaluation on the tables of a build."""

from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from treille.core.progress import QUIET, Progress
from treille.core.stage import Inputs
from treille.core.threads import one_learning_thread
from treille.errors import InputError, TreilleError
from treille.evaluation.harness import Section, Setup
from treille.home import Home
from treille.pipeline.blind import blind_tables
from treille.sources.catalogue import CATALOGUE
from treille.sources.download import locate

TASKS = ("verbs", "nominalizations", "wordnet", "artifacts", "text")


def evaluate(
    task: str,
    home: Home | Path | str | None = None,
    *,
    gold: Path | str | None = None,
    mirror: Path | str | None = None,
    plots: Path | str | None = None,
    progress: Progress = QUIET,
) -> dict[str, Section]:
    """Score one method against gold, refitting its models without the items scored or any decision.

    Evaluation-only sources come from `mirror`, or from the mirror of the build, or are downloaded.
    """
    if task not in TASKS:
        raise TreilleError(f"There is no evaluation '{task}'. Choose from {', '.join(TASKS)}.")
    if gold and not Path(gold).exists():
        raise InputError(gold, "there is no such file or folder. Check --gold.")
    build = Home(home).current()
    if "migrated_from" in build.manifest:
        raise TreilleError(
            "An earlier Treille's models made this build. Run `treille build` first."
        )
    folder = mirror or build.manifest["mirror"]

    def fetch(name: str) -> Path | None:
        if build.manifest["sample"] and not folder:
            return None
        return locate(CATALOGUE[name], Path(folder) if folder else None, progress=progress)

    module = import_module(f"treille.evaluation.{task}")
    with TemporaryDirectory() as scratch, one_learning_thread():
        tables = blind_tables(build, Path(scratch), progress)
        inputs = Inputs(tables, sections=build.manifest["settings"])
        setup = Setup(
            inputs.unrevised(),
            fetch,
            Path(gold) if gold else None,
            Path(plots) if plots else None,
            progress,
        )
        sections = module.evaluate(setup)
    return {section.name: section for section in sections}
