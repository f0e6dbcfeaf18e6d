"""The links that two builds differ in."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from treille.errors import TreilleError
from treille.graph.schema import EDGES, Kind
from treille.home import Build, Home
from treille.pipeline.refresh import refresh

COLUMNS = {
    **dict.fromkeys(("type", "change", "from_id", "to_id"), "str"),
    "pronominal": "boolean",
    **dict.fromkeys(("slot", "old_origin", "new_origin"), "str"),
    **dict.fromkeys(("old_score", "new_score"), "float"),
}


def diff(
    old: Home | Path | str,
    new: Home | Path | str,
    *,
    types: Collection[str] = (),
    min_change: float = 0.1,
) -> pd.DataFrame:
    """A row for each edge that was `added`, `removed` or `changed` from one home to the other.

    A scored link has changed if its origin has, or if its score has moved by `min_change` or more.
    """
    wanted = [name.upper() for name in types] or list(EDGES)
    if unknown := [name for name in wanted if name not in EDGES]:
        raise TreilleError(f"There is no edge type {unknown[0]}. Choose from {', '.join(EDGES)}.")
    before, after = refresh(old), refresh(new)
    changes = [
        _changes(before, after, kind, min_change)
        for name, kind in EDGES.items()
        if name in wanted
        and before.manifest["tables"][kind.table] != after.manifest["tables"][kind.table]
    ]
    found = pd.concat([pd.DataFrame(), *changes], ignore_index=True)
    return found.reindex(columns=list(COLUMNS)).astype(COLUMNS)


def _changes(before: Build, after: Build, kind: Kind, min_change: float) -> pd.DataFrame:
    values = ["origin", "score"] if kind.scored else []
    old, new = (
        build.table(kind.table, [*kind.identity, *values])
        .rename_columns({name: f"{side}_{name}" for name in values})
        .to_pandas()
        for side, build in (("old", before), ("new", after))
    )
    both = old.merge(new, on=list(kind.identity), how="outer", indicator="side")
    differs = both["side"] != "both"
    if kind.scored:
        moved = (both["new_score"] - both["old_score"]).abs().round(6)
        differs |= (both["old_origin"] != both["new_origin"]) | (moved >= max(min_change, 1e-6))
    change = both["side"].map({"left_only": "removed", "right_only": "added", "both": "changed"})
    return both.assign(type=kind.name, change=change.astype("str"))[differs]
