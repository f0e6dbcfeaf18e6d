"""What the two stores have in common: how they are asked, and how they answer."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING, Any, Protocol

from treille.errors import TreilleError

if TYPE_CHECKING:
    import pandas as pd


class QueryError(TreilleError):
    """A query that is faulty, refused or stopped. The store itself is sound."""


@dataclass(frozen=True)
class Rows:
    """Named columns, and rows of plain Python values."""

    columns: list[str]
    rows: list[list[Any]]
    truncated: bool = False  # a limit on rows left some out
    notes: list[str] = field(default_factory=list, compare=False)  # on how the question was read

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def write_csv(self, stream: IO[str]) -> None:
        """CSV that is safe in a spreadsheet. A list or a map is written as JSON."""
        import msgspec

        from treille.core.tabular import write_table

        def cell(value: object) -> object:
            nested = isinstance(value, list | dict | bool)
            return msgspec.json.encode(value, enc_hook=str).decode() if nested else value

        write_table(stream, self.columns, ([cell(value) for value in row] for row in self.rows))

    def frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.rows, columns=self.columns)


class Store(Protocol):
    @property
    def missing_layers(self) -> tuple[str, ...]:
        """Those that a load left out."""

    def run(
        self, cypher: str, values: Mapping[str, Any] | None = None, limit: int | None = None
    ) -> Rows:
        """The rows of a read-only query, or the first `limit` of them."""

    def confine(self, cypher: str) -> str:
        """A query of Treille's own, made blind to any other data in the store."""

    def close(self) -> None: ...
