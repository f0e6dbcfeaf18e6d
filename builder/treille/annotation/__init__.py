"""The graph at work on a text: verb classes, roles and artifact classes in CoNLL-U's MISC."""

from collections.abc import Iterator
from pathlib import Path

from treille.core.progress import QUIET, Progress
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.home import Home


def annotate(
    path: Path | str,
    home: Home | Path | str | None = None,
    *,
    model: str | None = None,
    tally: Tally | None = None,
    progress: Progress = QUIET,
) -> Iterator[str]:
    """The annotated CoNLL-U of a CoNLL-U or plain-text file, in pieces of whole sentences.

    `model` parses plain text, in place of the build's. `tally` is told of malformed sentences,
    which are passed on as they are.
    """
    from treille.annotation.annotator import Annotator
    from treille.corpus.discovery import corpus_file
    from treille.pipeline.refresh import refresh

    file = corpus_file(Path(path).expanduser())
    build = refresh(home, progress)
    inputs = Inputs(build.tables, sections=build.manifest["settings"])
    return Annotator(inputs, model).annotate(file, tally or Tally())
