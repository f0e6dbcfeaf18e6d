"""Applying the user's decisions to a build's links, just before they become the graph."""

from collections import Counter
from pathlib import Path

import pandas as pd
import pyarrow as pa

from treille.core.links import write_evidence
from treille.core.stage import Tables
from treille.core.tally import Tally
from treille.review.atlas import Atlas, Link, Record
from treille.review.decisions import read_decisions
from treille.review.rulings import rule


def apply_decisions(
    links: Tables, nodes: Tables, edges: Tables, path: Path | None, tally: Tally
) -> Tables:
    """The links of each type, with those that decisions change or add."""
    tables = nodes | edges | links
    atlas = Atlas(lambda kind: _arrow(tables[kind.name]))
    rulings = rule(read_decisions(path) if path else (), atlas)
    for status, number in Counter(link.status for link in rulings.links.values()).items():
        tally.count("decisions", f"links {status}", number)
    if orphans := [str(decision.key) for decision in rulings.orphans]:
        tally.set_aside("decisions", "whose target is not in this build", len(orphans), orphans)
        tally.warn(
            f"Decisions whose target is not in this build: {len(orphans):,}, such as "
            f"{orphans[0]}. They are kept; `treille review log --orphans` lists them."
        )
    return {
        type: _with(table, [link for key, link in rulings.links.items() if key.type == type], atlas)
        for type, table in links.items()
    }


def _arrow(table: pd.DataFrame) -> pa.Table:
    return pa.Table.from_pandas(table, preserve_index=False)


def _with(table: pd.DataFrame, ruled: list[Link], atlas: Atlas) -> pd.DataFrame:
    if not ruled:
        return table
    replaced = [found[0] for link in ruled if (found := atlas.find(link.key))]
    kept = table.reset_index(drop=True).drop(index=replaced)
    return pd.concat([kept, pd.DataFrame(map(_record, ruled))], ignore_index=True)


def _record(link: Link) -> Record:
    return {
        "from_id": link.key.from_id,
        "to_id": link.key.to_id,
        "pronominal": link.key.pronominal,
        "origin": link.origin,
        "score": link.score,
        "method": link.method,
        "evidence": write_evidence(link.evidence),
        "sources": list(link.sources),
        "accepted": link.accepted,
        **link.details,
    }
