"""Finding a word's links as sources and models gave them, before any decision."""

from __future__ import annotations

import math
import threading
from abc import ABC, abstractmethod
from functools import cache, lru_cache
from typing import Any, TypeAlias

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from treille.core.ids import split_id
from treille.graph.links import Key, Link, read_link
from treille.graph.schema import EDGES, LINKS, NODES, SENSE_LINKS, Kind
from treille.graph.tables import staged_rows
from treille.home import Build
from treille.review.keys import spelling_pattern, word_key

Record: TypeAlias = dict[str, Any]

ANCHORS = Kind(
    "sense_anchors",
    "Every name by which a decision may call a verb's sense, with its id in this build.",
    "verbs",
    ("sense_anchors",),
    {"anchor": "string", "sense": "string"},
)
KINDS = NODES | EDGES | {ANCHORS.name: ANCHORS}


class Lookups(ABC):
    """What applying a decision needs to know of a build."""

    @abstractmethod
    def edges(self, type: str, column: str, identifier: str) -> list[Record]:
        """The rows of an edge type, or of a label, that have this id in a column."""

    @abstractmethod
    def knows(self, word: str) -> bool:
        """Whether an edge or a candidate reaches a word, other than a doubted one."""

    @abstractmethod
    def alike(self, word: str) -> list[str]:
        """The known words that differ from this one by case, accents or ligatures at most."""

    def has(self, identifier: str) -> bool:
        return bool(self.edges(split_id(identifier)[0], "id", identifier))

    def links_from(self, type: str, identifier: str) -> list[Link]:
        return [read_link(type, row) for row in self.edges(type, "from_id", identifier)]

    def link(self, key: Key) -> Link | None:
        for row in self.edges(key.type, "from_id", key.from_id):
            if (row["to_id"], row["pronominal"]) == key[2:]:
                return read_link(key.type, row)
        return None

    def senses(self, verb: str) -> list[str]:
        return [edge["to_id"] for edge in self.edges("HAS_VERB_SENSE", "from_id", verb)]

    def sense_named(self, anchor: str, verb: str) -> str | None:
        """The id in this build of the verb's sense that has this anchor."""
        named = [anchor, *(row["sense"] for row in self.edges(ANCHORS.name, "anchor", anchor))]
        return next((sense for sense in named if sense in self.senses(verb)), None)

    def ties(self, key: Key) -> list[Link]:
        """The links of a verb's senses that imply this link of the verb."""
        senses = self.senses(key.from_id) if key.type in SENSE_LINKS else ()
        return [tie for sense in senses if (tie := self.link(tie_key(key, sense)))]


def tie_key(key: Key, sense: str) -> Key:
    """The key of a sense's link, from that of its verb's."""
    return key._replace(type=SENSE_LINKS[key.type].name, from_id=sense)


class BuildFiles:
    """A build's tables, opened now so that they outlive a rebuild.

    Links come from the stages' tables: in the graph's, decisions have overwritten them.
    """

    def __init__(self, build: Build) -> None:
        names = {name for kind in KINDS.values() for name in _table_names(kind)}
        names |= {f"candidates.{type}" for type in LINKS}
        self._files = {name: pq.ParquetFile(build.tables[name]) for name in names & {*build.tables}}
        self._reading = threading.Lock()

    def whole(self, kind: Kind) -> pa.Table:
        with self._reading:
            return staged_rows(kind, [self._files[name] for name in self.names(kind)])

    def names(self, kind: Kind) -> list[str]:
        return [name for name in _table_names(kind) if name in self._files]

    def columns(self, name: str, columns: list[str]) -> pa.Table:
        with self._reading:
            return self._files[name].read(columns, use_threads=False)

    def group(self, name: str, number: int) -> pa.Table:
        with self._reading:
            return self._files[name].read_row_group(number, use_threads=False)

    def ranges(self, name: str, column: str) -> list[tuple[str, str]]:
        """The least and the greatest value of a column in each group of rows."""
        metadata = self._files[name].metadata
        if not metadata.num_rows:
            return []
        place = [field.path for field in metadata.schema].index(column)
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        statistics = (group.column(place).statistics for group in groups)
        return [(found.min, found.max) for found in statistics]


def _table_names(kind: Kind) -> tuple[str, ...]:
    return kind.tables if kind.scored or kind is ANCHORS else (kind.table,)


class FileLookups(Lookups):
    """Reads only the groups of rows that may hold an id: for a few words, there is no wait.

    It gives Arrow no Python value to convert, since that would import pandas.
    """

    def __init__(self, files: BuildFiles) -> None:
        self._files = files
        self._ranges = cache(files.ranges)
        self._group = lru_cache(32)(files.group)
        self._ids = cache(lambda name, column: files.columns(name, [column])[column])
        self._rows = lru_cache(4096)(self._read)

    def edges(self, type: str, column: str, identifier: str) -> list[Record]:
        return self._rows(KINDS[type], column, identifier)

    def knows(self, word: str) -> bool:
        return self._is_believed(word) or word in self.alike(word)

    def alike(self, word: str) -> list[str]:
        label, key = split_id(word)[0], word_key(word)
        nodes = filter(self._is_believed, self._spelt_like(key, NODES[label].table, "id"))
        candidates = (
            found
            for type, kind in LINKS.items()
            for column, labels in zip(kind.keys, (kind.starts, kind.ends), strict=True)
            if label in labels
            for found in self._spelt_like(key, f"candidates.{type}", column)
        )
        return sorted({*nodes, *candidates})

    def _is_believed(self, word: str) -> bool:
        return any(not node["doubted"] for node in self.edges(split_id(word)[0], "id", word))

    def _spelt_like(self, key: str, name: str, column: str) -> set[str]:
        ids = self._ids(name, column)
        near = ids.filter(pc.match_substring_regex(ids, f"^{spelling_pattern(key)}"))
        return {found for found in near.to_pylist() if word_key(found) == key}

    def _read(self, kind: Kind, column: str, value: str) -> list[Record]:
        groups = (
            self._group(name, number)
            for name in self._files.names(kind)
            for number, (least, greatest) in enumerate(self._ranges(name, column))
            if least <= value <= greatest
        )
        near = (group.filter(pc.match_like(group[column], _literal(value))) for group in groups)
        rows = [row for table in near for row in table.to_pylist()]
        return _staged(kind, rows) if kind.scored else rows


def _literal(value: str) -> str:
    return value.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_")


def _staged(kind: Kind, rows: list[Record]) -> list[Record]:
    """What `staged_rows` makes of one word's links: the best for each key, with its rank."""
    best: dict[tuple[str, bool], Record] = {}
    for row in sorted(rows, key=lambda r: (r["origin"] == "inferred", -r["accepted"], -r["score"])):
        best.setdefault((row["to_id"], row["pronominal"]), row)
    columns = (*kind.keys, *kind.properties, "accepted")

    def precedence(key: tuple[str, bool]) -> tuple[object, ...]:
        return -best[key].get(kind.ranked_by, -math.inf), -best[key]["score"], key

    return [
        {name: best[key][name] for name in columns if name in best[key]}
        | ({"rank": rank} if kind.ranked_by else {})
        for rank, key in enumerate(sorted(best, key=precedence), 1)
    ]
