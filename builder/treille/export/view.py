"""The part of a build that an export holds: filtered, with nothing dangling, read in batches."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, cast

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from treille import __version__
from treille.core.digests import digest
from treille.core.links import ORIGINS
from treille.core.stage import USER_CORPUS
from treille.errors import TreilleError
from treille.graph.layers import is_whole, reached
from treille.graph.links import Link, SenseLink, public_rows, read_link
from treille.graph.schema import DOUBTED, EDGES, LAYERS, NODES, Kind
from treille.home import Build
from treille.sources.catalogue import OWN_LEXICON

BATCH_ROWS = 20_000
DEFINITIONS = "wikdict"  # the source of the French definitions that are not core's
CORE = "core"
QUOTED = ("definition", "example")  # the properties of a sense that are a source's own words
QUOTING = ("HAS_SENSE", "VerbSense")  # what has them
VALIDATED = "ManValOK"  # WOLF's mark for a manually validated sense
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
    min_score: float | None = None  # without one, what Treille believes
    origins: Collection[str] = ORIGINS
    corpus_sentences: bool = False  # sentences of the builder's own corpus may be private
    layers: tuple[str, ...] = LAYERS

    def __post_init__(self) -> None:
        if not 0 <= (self.min_score or 0) <= 1:
            raise TreilleError(f"A score lies between 0 and 1, so {self.min_score} cannot be one.")
        if unknown := sorted(set(self.origins) - set(ORIGINS)):
            raise TreilleError(f"'{unknown[0]}' is no origin. Choose from {', '.join(ORIGINS)}.")

    @property
    def version(self) -> str:
        """The same for the same content, wherever it was built. `wn` tells lexicons apart by it."""
        filters = [
            self.min_score is not None,
            float(self.min_score or 0),
            sorted(set(self.origins)),
            *(self.layers if self.layers != LAYERS else ()),
        ]
        return f"{__version__}+{digest([self.build.manifest['tables'], filters])[:8]}"

    def require(self, layer: str, format: str) -> None:
        if layer not in self.layers:
            raise TreilleError(f"{format} is made of the layer {layer}. Add --layer {layer}.")

    def batches(self, kind: Kind, columns: list[str] | None = None) -> Iterator[pa.RecordBatch]:
        """The nodes or edges of one kind, in the order of their keys."""
        if (kind.doubts and self.min_score is None) or (
            kind.starts and kind.layer not in self.layers
        ):
            return
        filtered_on = ["score", "origin"] if kind.scored else list(kind.keys)
        read = columns and list(dict.fromkeys(columns + filtered_on))
        with pq.ParquetFile(self.build.tables[kind.table]) as file:
            end = 0
            for batch in file.iter_batches(BATCH_ROWS, columns=read):
                start, end = end, end + len(batch)
                if kind.scored:
                    batch = self._filtered(batch)
                elif not is_whole(kind, self.layers):
                    batch = batch.filter(self._reached(kind)[start:end].combine_chunks())
                if len(batch):
                    yield batch.select(columns) if columns else batch

    def rows(self, kind: Kind, *columns: str) -> Iterator[tuple[Any, ...]]:
        for batch in self.batches(kind, list(columns)):
            yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    def links(self, type: str) -> Iterator[Link]:
        """The links of a type, then any doubted ones, without their evidence."""
        for kind in filter(None, (EDGES[type], DOUBTED.get(type))):
            columns = [name for name in (*kind.keys, *kind.properties) if name != "evidence"]
            for row in self.rows(kind, *columns):
                yield read_link(
                    type, dict(zip(columns, row, strict=True), accepted=not kind.doubts)
                )

    def senses(self) -> list[SenseLink]:
        """Every word's first sense, then every second sense, and so on; the surest first."""
        senses = cast("Iterator[SenseLink]", self.links("HAS_SENSE"))
        return sorted(senses, key=lambda sense: (sense.precedence, -sense.score))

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
            if kind.name in QUOTING:
                names.update(self.quotations(kind).values())
        return names

    def quotations(self, kind: Kind = EDGES["HAS_SENSE"]) -> dict[str, str]:
        """The source of each definition and example of the senses."""
        sources: dict[str, str] = {}
        for batch in self.batches(kind, list(QUOTED)):
            for column in QUOTED:
                found = self.quoted_from(column, batch[column])
                texts = batch[column].filter(pc.is_valid(found))
                sources.update(zip(texts.to_pylist(), found.drop_null().to_pylist(), strict=True))
        return sources

    def credits(self, names: Collection[str]) -> list[dict[str, str]]:
        """The build's statement of each of these sources' terms."""
        return [source for source in self.build.manifest["sources"] if source["name"] in names]

    def quoted_from(self, column: str, texts: pa.Array) -> pa.Array:
        """The source of each of some senses' `definition` or `example`; null where it is empty."""
        known, otherwise = self._examples, None
        if column == "definition":
            known, otherwise = self._core_definitions, DEFINITIONS
        found = [known.get(text, otherwise) if text else None for text in texts.to_pylist()]
        return pa.array(found, pa.string())

    def _filtered(self, batch: pa.RecordBatch) -> pa.RecordBatch:
        wanted = pc.is_in(batch["origin"], pa.array(list(self.origins), pa.string()))
        batch = batch.filter(pc.and_(wanted, pc.greater_equal(batch["score"], self.min_score or 0)))
        return batch if self.corpus_sentences else public_rows(batch)

    @cached_property
    def _core_definitions(self) -> dict[str, str]:
        names = self.build.tables.keys() & {"core_senses", "core_glosses", "core_synsets"}
        columns = (self.build.table(name, ["definition"])["definition"] for name in names)
        return {text: CORE for column in columns for text in column.to_pylist()}

    @cached_property
    def _examples(self) -> dict[str, str]:
        """The source of each example: that of the first entry to give it."""
        entries = self.build.table(NODES["Entry"].table, ["example", "source"]).to_pydict()
        return dict(zip(entries["example"][::-1], entries["source"][::-1], strict=True))

    @cached_property
    def _reached(self) -> Callable[[Kind], pa.ChunkedArray]:
        """For each node of a label, whether the view's edges reach it."""

        @cache
        def ends(kind: Kind, column: str) -> list[pa.Array]:
            return [batch[column].unique() for batch in self.batches(kind, [column])]

        @cache
        def mask(kind: Kind) -> pa.ChunkedArray:
            return pc.is_in(self.build.table(kind.table, ["id"])["id"], reached(kind.name, ends))

        return mask


def licences(credits: Iterable[dict[str, str]]) -> str:
    """The public sources' licences, each once. The builder's own data has none to name."""
    public = (source for source in credits if source["name"] not in (USER_CORPUS, OWN_LEXICON))
    return "; ".join(dict.fromkeys(part for s in public for part in s["licence"].split("; ")))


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


def synset_definitions(senses: list[SenseLink]) -> dict[str, SenseLink]:
    """The French definitions of one synset's senses, each once, with the sense that gives it.

    `wn` shows the first, which is the surest sense's. One that only names a word of the synset
    (*gosse*: "Enfant") comes last.
    """
    defining = [sense for sense in senses if sense.definition]
    if len(defining) > 1:
        words = {sense.key.word.lower() for sense in senses}
        defining.sort(key=lambda sense: (sense.definition.lower() in words, -sense.score))
    defined: dict[str, SenseLink] = {}
    for sense in defining:
        defined.setdefault(sense.definition, sense)
    return defined
