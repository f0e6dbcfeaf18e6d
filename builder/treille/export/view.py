"""The part of a build that an export holds: filtered, with nothing dangling, read in batches."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from treille import __version__
from treille.core.digests import digest
from treille.core.ids import WORD_LABELS
from treille.core.links import ORIGINS, read_evidence, write_evidence
from treille.core.stage import USER_CORPUS
from treille.errors import TreilleError
from treille.graph.schema import EDGES, NODES, Kind
from treille.home import Build

BATCH_ROWS = 20_000
# Sources behind the nodes and edges that do not name their own.
IMPLIED_SOURCES = {
    "Synset": ("wordnet", "cili"),
    "VerbnetClass": ("verbnet",),
    "Construction": ("verbnet", "verbenet"),
    "Noun": ("lefff",),
}


@dataclass(frozen=True)
class View:
    build: Build
    min_score: float = 0.0
    origins: Collection[str] = ORIGINS
    corpus_sentences: bool = False  # sentences of the builder's own corpus may be private

    def __post_init__(self) -> None:
        if not 0 <= self.min_score <= 1:
            raise TreilleError(f"A score lies between 0 and 1, so {self.min_score} cannot be one.")
        if unknown := sorted(set(self.origins) - set(ORIGINS)):
            raise TreilleError(f"'{unknown[0]}' is no origin. Choose from {', '.join(ORIGINS)}.")

    @property
    def version(self) -> str:
        """The same for the same content, wherever it was built. `wn` tells lexicons apart by it."""
        filters = [float(self.min_score), sorted(set(self.origins))]
        return f"{__version__}+{digest([self.build.manifest['tables'], filters])[:8]}"

    def batches(self, kind: Kind, columns: list[str] | None = None) -> Iterator[pa.RecordBatch]:
        """The nodes or edges of one kind, in the order of their keys."""
        filtered_on = ["score", "origin"] if kind.scored else list(kind.keys)
        read = columns and list(dict.fromkeys(columns + filtered_on))
        with pq.ParquetFile(self.build.tables[kind.table]) as file:
            for batch in file.iter_batches(BATCH_ROWS, columns=read):
                if kind.scored:
                    batch = self._links(batch)
                elif kind.name in WORD_LABELS.values():
                    batch = batch.filter(pc.is_in(batch["id"], self._words_reached))
                if len(batch):
                    yield batch.select(columns) if columns else batch

    def rows(self, kind: Kind, *columns: str) -> Iterator[tuple[Any, ...]]:
        for batch in self.batches(kind, list(columns)):
            yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    def sources_of(self, kinds: Iterable[Kind]) -> set[str]:
        """The sources behind what the view holds of these kinds."""
        names: set[str] = set()
        for kind in kinds:
            named = [name for name in kind.properties if name.removesuffix("s") == "source"]
            for batch in self.batches(kind, named or [kind.keys[0]]):
                names.update(IMPLIED_SOURCES.get(kind.name, ()))
                for column in (batch[name] for name in named):
                    flat = column.flatten() if pa.types.is_list(column.type) else column
                    names.update(flat.unique().to_pylist())
        return names

    def credits(self, names: Collection[str]) -> list[dict[str, str]]:
        """The build's statement of each of these sources' terms."""
        return [source for source in self.build.manifest["sources"] if source["name"] in names]

    def _links(self, batch: pa.RecordBatch) -> pa.RecordBatch:
        wanted = pc.is_in(batch["origin"], pa.array(list(self.origins), pa.string()))
        batch = batch.filter(pc.and_(wanted, pc.greater_equal(batch["score"], self.min_score)))
        if self.corpus_sentences or "evidence" not in batch.column_names:
            return batch
        quoting = pc.match_substring(batch["evidence"], f'"source":"{USER_CORPUS}"')
        public = [_public(text) for text in batch["evidence"].filter(quoting).to_pylist()]
        evidence = pc.replace_with_mask(batch["evidence"], quoting, pa.array(public, pa.string()))
        return batch.set_column(batch.schema.get_field_index("evidence"), "evidence", evidence)

    @cached_property
    def _words_reached(self) -> pa.Array:
        words = set(WORD_LABELS.values())
        ends = [
            batch[column].unique()
            for kind in EDGES.values()
            for column, labels in zip(kind.keys, (kind.starts, kind.ends), strict=True)
            if words & set(labels)
            for batch in self.batches(kind, [column])
        ]
        return pa.chunked_array(ends, pa.string()).unique()


def _public(evidence: str) -> str:
    return write_evidence(
        item
        for item in read_evidence(evidence)
        if (item.kind, item.source) != ("sentence", USER_CORPUS)
    )


def credit_lines(credits: Iterable[dict[str, str]]) -> list[str]:
    """One sentence for each source: what it is, whose it is and under what terms."""
    return [
        ". ".join(
            part
            for part in (
                f"{source['title']} {source['version']}".strip(),
                source["credit"].rstrip("."),
                f"Licence: {source['licence']}",
                source["homepage"],
            )
            if part
        )
        for source in credits
    ]


EVERYTHING = [*NODES.values(), *EDGES.values()]
