"""The answer to a query, the same from either store."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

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

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.rows, columns=self.columns)
