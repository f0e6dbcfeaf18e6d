"""The data files that ship in the package. Users' sheets are read by `tabular` instead."""

from __future__ import annotations

import csv
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def packaged_table(path: Path) -> pd.DataFrame:
    """A TSV file with a header and `#` comments. Every cell is text, and may be empty."""
    import pandas as pd

    return pd.read_csv(
        path, sep="\t", comment="#", dtype="str", keep_default_na=False, quoting=csv.QUOTE_NONE
    )


def packaged_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
