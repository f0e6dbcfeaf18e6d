"""The parts of a build that annotation reads. Each is opened at its first use, without pandas."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from treille.annotation.roles import Construction
from treille.core.frames import roles_of
from treille.core.ids import split_id


class Links:
    """The edges of one type, by where they start. A build keeps them in that order."""

    def __init__(self, table: pa.Table) -> None:
        self._starts, *self._columns = (column.to_pylist() for column in table.columns)

    def __getitem__(self, start: str) -> list[tuple]:
        span = slice(bisect_left(self._starts, start), bisect_right(self._starts, start))
        return list(zip(*(column[span] for column in self._columns), strict=True))


class Tables:
    def __init__(self, files: Mapping[str, Path]) -> None:
        self.files = files
        self._links: dict[str, Links] = {}

    def table(self, name: str, *columns: str) -> pa.Table:
        with pq.ParquetFile(self.files[name]) as file:
            return file.read(list(columns) or None, use_threads=False)

    def rows(self, name: str, *columns: str) -> list[tuple]:
        table = self.table(name, *columns)
        return list(zip(*(table[column].to_pylist() for column in columns), strict=True))

    def links(self, edge: str, start: str) -> list[tuple]:
        """The `to_id`, `score`, `pronominal` and `origin` of a node's links in one table."""
        if edge not in self._links:
            columns = "from_id", "to_id", "score", "pronominal", "origin"
            self._links[edge] = Links(self.table(edge, *columns))
        return self._links[edge][start]

    @cached_property
    def roles(self) -> dict[str, list[str]]:
        """Those of each class, by its name."""
        return dict(self.rows("nodes.VerbnetClass", "name", "roles"))

    @cached_property
    def constructions(self) -> dict[str, Construction]:
        classes, frames = (
            dict(self.rows(f"edges.{edge}", "from_id", "to_id"))
            for edge in ("OF_CLASS", "USES_FRAME")
        )
        found = {}
        for name, linking in self.rows("nodes.Construction", "id", "linking"):
            vn_class, pattern = split_id(classes[name])[1], split_id(frames[name])[1]
            found[name] = Construction(vn_class, pattern, tuple(roles_of(pattern, linking)))
        return found

    @cached_property
    def class_constructions(self) -> dict[str, list[Construction]]:
        found: dict[str, list[Construction]] = {name: [] for name in self.roles}
        for construction in self.constructions.values():
            found[construction.vn_class].append(construction)
        return found
