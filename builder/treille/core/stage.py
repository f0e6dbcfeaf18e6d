"""What a stage is, and what it may read.

A stage is a function `(inputs: Inputs, tally: Tally) -> Tables`. It reaches tables, source files
and settings only through `inputs`, which notes what was read: the stage runs again only when one
of those things, or its code, has changed.
"""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeAlias, TypeVar

import msgspec

from treille.errors import TreilleError

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

Tables: TypeAlias = "dict[str, pd.DataFrame]"

Share = Annotated[float, msgspec.Meta(ge=0, le=1)]  # the types of settings
Number = Annotated[int, msgspec.Meta(ge=1)]

DECIDED = "decided."  # opens the name of the table of each type of link that has decisions
FIRST = "first."  # opens the name of a table's first version, once a later stage revises it
USER_CORPUS = "corpus"  # the source name of the user's own text, whose sentences are private


@dataclass(frozen=True)
class Stage:
    """A step of the build. Its function is named, not imported, so a cached one costs nothing."""

    name: str
    function: str  # "package.module:function"
    activity: str  # shown while it runs: "Reading WordNet"


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One section of treille.toml. Each method subclasses it, with defaults."""

    section: ClassVar[str]

    @classmethod
    def parse(cls: type[S], section: Mapping[str, Any]) -> S:
        return msgspec.convert(section, cls, strict=False)


S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class CorpusFile:
    path: Path
    source: str  # a treebank's name, or USER_CORPUS
    digest: str  # of its bytes


def _unheard(share_done: float) -> None:
    """Nobody follows this work."""


@dataclass(frozen=True)
class Workshop:
    """How a stage may do its work. None of this may change its result."""

    cache: Path | None = None  # a folder of the stage's own, kept between builds
    workers: int = 1
    scheduler: str | None = None
    progress: Callable[[float], None] = _unheard


@dataclass
class Inputs:
    """Everything that a stage, or an evaluation, can read."""

    tables: Mapping[str, Path]
    sources: Mapping[str, Path] = field(default_factory=dict)
    sections: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    corpus_files: Sequence[CorpusFile] = ()
    workshop: Workshop = field(default_factory=Workshop)
    read: set[str] = field(default_factory=set)
    revisions: bool = True

    def unrevised(self) -> Inputs:
        """The tables as their first stages gave them: the models' work, before core's verbs."""
        return replace(self, revisions=False)

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self.table(name)

    def table(self, name: str, columns: list[str] | None = None) -> pd.DataFrame:
        """An earlier stage's table, read from disk at each call. List columns hold arrays."""
        return self.arrow(name, columns).to_pandas()

    def arrow(self, name: str, columns: list[str] | None = None) -> pa.Table:
        """The same, in Arrow's own form."""
        import pyarrow.parquet as pq

        with pq.ParquetFile(self._file(name)) as file:
            return file.read(columns).select(columns) if columns else file.read()

    def has(self, name: str) -> bool:
        """Whether a table exists. If it comes to, the stage that asked runs again."""
        self.read.add(f"table:{name}")
        return name in self.tables

    def _file(self, name: str) -> Path:
        if not self.revisions and FIRST + name in self.tables:
            name = FIRST + name
        if not self.has(name):
            raise TreilleError(
                f"No earlier stage gives the table '{name}'. Run `treille build` again; or, if you "
                "are writing a stage, put it after that table's in pipeline/plan.py."
            )
        return self.tables[name]

    def source(self, name: str) -> Path | None:
        """A source's folder, or the user's file or folder for it; None if it is left out."""
        self.read.add(f"source:{name}")
        return self.sources.get(name)

    def settings(self, kind: type[S]) -> S:
        self.read.add(f"settings:{kind.section}")
        return kind.parse(self.sections.get(kind.section, {}))

    def corpus(self) -> Sequence[CorpusFile]:
        """The treebanks' files, then the user's."""
        self.read.add("corpus")
        return self.corpus_files


@contextmanager
def rare_collections() -> Iterator[None]:
    """Stages make millions of small tuples and few cycles: collecting often doubles their time."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000, 50, 100)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
