"""The graph at work on a text: each predicate's sense, class and roles, and artifact classes.

Arguments are recovered through control, coordination, participles, relatives, clitics, inversion
and voice. Adjuncts of time get no role, and other adjuncts only if the sense takes their
preposition. An argument that the best construction lacks, or whose sense has no class, gets the
usual role of its function. An event noun is read through its mapping, its possessive or a support
verb (*prendre une décision*). To be labelled without arguments, it must mostly name events.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from treille.core.progress import QUIET, Progress
from treille.core.tally import Tally
from treille.corpus import CorpusSettings
from treille.corpus.discovery import corpus_file, is_conllu
from treille.errors import TreilleError
from treille.home import Build, Home
from treille.pipeline.refresh import refresh

if TYPE_CHECKING:
    from treille.annotation.annotator import Annotator
    from treille.corpus.reading import Block

BLOCK = 1 << 24  # bytes of CoNLL-U labelled at once, which bounds the memory


def annotate(
    path: Path | str | None = None,
    home: Home | Path | str | None = None,
    *,
    text: str | None = None,
    format: Literal["conllu", "json"] = "conllu",
    model: str | None = None,
    tally: Tally | None = None,
    progress: Progress = QUIET,
) -> Iterator[str]:
    """A file, or a `text`, of French or of CoNLL-U, annotated. It comes in pieces.

    `model` parses plain text, in place of the build's. `tally` is told of malformed sentences,
    which are passed on as they are.
    """
    if (path is None) == (text is None):
        raise TreilleError("Give annotate() either the path of a file, or a string as text=.")
    source = (text or "") if path is None else Path(path)
    return map(bytes.decode, annotated(source, home, format, model, tally or Tally(), progress))


def annotated(
    source: Path | str,
    home: Home | Path | str | None,
    format: str,
    model: str | None,
    tally: Tally,
    progress: Progress,
) -> Iterator[bytes]:
    """The same in UTF-8, which spares a tenth of the time. A string is the text itself."""
    if format not in ("conllu", "json"):
        raise TreilleError(f"There is no format '{format}'. Choose conllu or json.")
    source = corpus_file(source.expanduser()) if isinstance(source, Path) else source
    build = refresh(home, progress)
    blocks, annotator = _blocks(source, model or parser_of(build)), annotator_of(build)
    if format == "json":
        return map(str.encode, _array(annotator.records(blocks, tally)))
    return annotator.conllu(blocks, tally)


def analyse(
    text: str, home: Home | Path | str | None = None, *, model: str | None = None
) -> list[dict[str, Any]]:
    """A record for each predicate of a string of French, or of CoNLL-U."""
    build = refresh(home)
    return list(annotator_of(build).records(_blocks(text, model or parser_of(build)), Tally()))


@lru_cache(maxsize=1)
def annotator_of(build: Build) -> Annotator:
    from treille.annotation.annotator import Annotator

    return Annotator(build.tables)


def parser_of(build: Build) -> str:
    return CorpusSettings.parse(build.manifest["settings"].get(CorpusSettings.section, {})).model


def _blocks(source: Path | str, model: str) -> Iterable[Block]:
    from treille.corpus.reading import conllu_blocks

    if isinstance(source, Path) and is_conllu(source):
        return conllu_blocks(source, BLOCK)
    from treille.corpus.parsing import parsed_blocks, parsed_string

    return (
        parsed_blocks(source, model) if isinstance(source, Path) else parsed_string(source, model)
    )


def _array(records: Iterable[dict[str, Any]]) -> Iterator[str]:
    """A JSON array, with a record on each line."""
    opening = "["
    for record in records:
        yield f"{opening}\n{json.dumps(record, ensure_ascii=False)}"
        opening = ","
    yield "[]\n" if opening == "[" else "\n]\n"
