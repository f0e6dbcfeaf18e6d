"""The graph as sources and models gave it, before any decision, indexed in memory by node."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from itertools import count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from treille.core.ids import PREFIXES, split_id
from treille.core.spelling import fold
from treille.graph.links import Key, Link, read_link
from treille.graph.schema import Kind, word_columns
from treille.graph.tables import is_doubted
from treille.review.lookups import KINDS, Lookups, Record


class GraphIndex(Lookups):
    """Reads the table of a label or an edge type at first use, and finds its rows by id."""

    def __init__(self, read: Callable[[Kind], pa.Table]) -> None:
        self.table = cache(lambda name: read(KINDS[name]).combine_chunks())
        self.finder = cache(self._index)
        self._numbered = cache(self._number)
        self.words = cache(self._words)
        self.words_by_key = cache(lambda label: by_search_key(self.words(label)))
        self._found: dict[Key, tuple[int, Link] | None] = {}

    def places(self, name: str, column: str, value: str) -> list[int]:
        """The numbers of the rows that hold this value."""
        return self.finder(name, column)(value)

    def records(self, name: str, places: list[int]) -> list[Record]:
        if not places:
            return []
        # The rows of one node often follow each other, and a slice costs far less than a take.
        if places == list(range(places[0], places[0] + len(places))):
            return self.table(name).slice(places[0], len(places)).to_pylist()
        return self.table(name).take(places).to_pylist()

    def has(self, identifier: str) -> bool:
        return bool(self.places(split_id(identifier)[0], "id", identifier))

    def nodes(self, ids: Iterable[str]) -> dict[str, Record]:
        """The properties of those of these nodes that exist."""
        places: dict[str, list[int]] = {}
        for identifier in dict.fromkeys(ids):
            label = split_id(identifier)[0]
            places.setdefault(label, []).extend(self.places(label, "id", identifier))
        return {row["id"]: row for label in places for row in self.records(label, places[label])}

    def edges(self, type: str, column: str, identifier: str) -> list[Record]:
        return self.records(type, self.places(type, column, identifier))

    def links(self, type: str, places: list[int]) -> list[Link]:
        return [read_link(type, record) for record in self.records(type, places)]

    def find(self, key: Key) -> tuple[int, Link] | None:
        """The row of the link with this key, and the link."""
        if key not in self._found:
            from_word = self.places(key.type, "from_id", key.from_id)
            to_target = set(self.places(key.type, "to_id", key.to_id))
            places = [place for place in from_word if place in to_target]
            rows = zip(places, self.links(key.type, places), strict=True)
            self._found[key] = next((row for row in rows if row[1].key == key), None)
        return self._found[key]

    def link(self, key: Key) -> Link | None:
        found = self.find(key)
        return found[1] if found else None

    def knows(self, word: str) -> bool:
        return word in self.words(split_id(word)[0])

    def alike(self, word: str) -> list[str]:
        label, lemma = split_id(word)
        return self.words_by_key(label).get(fold(lemma), [])

    def _index(self, name: str, column: str) -> Callable[[str], list[int]]:
        kind = KINDS[name]
        labels = {"id": (name,), "from_id": kind.starts, "to_id": kind.ends}.get(column, ())
        return _finder(self.table(name)[column], *self._numbered(labels))

    def _number(self, labels: tuple[str, ...]) -> tuple[pa.Array, dict[str, int]]:
        """The ids of some labels, and the place of each. Every column of such ids shares it."""
        chunks = [chunk for label in labels for chunk in self.table(label)["id"].chunks]
        ids = pa.chunked_array(chunks, pa.string()).combine_chunks()
        return ids, dict(zip(ids.to_pylist(), count()))

    def _words(self, label: str) -> set[str]:
        """The ids of a label that an edge or a candidate reaches, other than a doubted one."""
        words: set[str] = set()
        for kind, column in word_columns():
            if label in (kind.starts if column == "from_id" else kind.ends):
                table = self.table(kind.name)
                ids = (
                    table[column].filter(pc.invert(is_doubted(table)))
                    if kind.scored
                    else table[column]
                )
                words.update(ids.filter(pc.starts_with(ids, PREFIXES[label])).unique().to_pylist())
        return words


def by_search_key(words: Iterable[str]) -> dict[str, list[str]]:
    """Words' ids, by their lemma with no case, accent or ligature."""
    found: dict[str, list[str]] = {}
    for identifier in words:
        found.setdefault(fold(split_id(identifier)[1]), []).append(identifier)
    return found


def _finder(
    column: pa.ChunkedArray, ids: pa.Array, numbers: dict[str, int]
) -> Callable[[str], list[int]]:
    """`numbers` gives the place of each of the `ids`. The column may hold other values too."""
    encoded = column.combine_chunks().dictionary_encode()
    values, codes = encoded.dictionary, encoded.indices.to_numpy()
    order = np.argsort(codes, kind="stable").astype(np.int32)
    bounds = np.concatenate([[0], np.cumsum(np.bincount(codes, minlength=len(values) + 1))])
    absent = len(values)  # a code that has no rows
    of_id = pc.index_in(ids, values).fill_null(absent).to_numpy()
    unlisted = np.flatnonzero(np.bincount(of_id, minlength=absent)[:absent] == 0)
    others = dict(zip(values.take(unlisted).to_pylist(), unlisted.tolist(), strict=True))

    def places(value: str) -> list[int]:
        code = of_id[numbers[value]] if value in numbers else others.get(value, absent)
        return order[bounds[code] : bounds[code + 1]].tolist()

    return places
