"""What every evaluation shares: its setup, its result, and the scoring of links as they ship.

Each evaluation is a module with a function `evaluate(setup: Setup) -> list[Section]`. None
decides what is accepted: it reads the `accepted` column that the method's own stage code sets.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from treille.core.progress import QUIET, Progress
from treille.core.stage import Inputs
from treille.evaluation.metrics import interval, scores
from treille.learning.folds import cross_predict
from treille.learning.labels import among

OURS = "Treille"  # the name of the system that a default build ships


@dataclass(frozen=True)
class Setup:
    inputs: Inputs  # the build's settings, and its tables before core's verbs revise them
    fetch: Callable[[str], Path | None]  # an evaluation-only source; None for the offline sample
    gold: Path | None = None  # the user's gold file, or a folder of them
    plots: Path | None = None  # a folder to draw figures in, if the user wants them
    progress: Progress = QUIET

    @property
    def built(self) -> Inputs:
        """The tables as they ship."""
        return replace(self.inputs, revisions=True)

    def held_out_links(
        self, links: Callable[[pd.Index], pd.DataFrame], held_out: list[pd.Index], key: str
    ) -> pd.DataFrame:
        """A method's links and candidates, each from a refit without the labels of its `key`."""
        with self.progress.task(f"Refitting by folds of {key}s") as advance:
            return cross_predict(links, held_out, key, advance)


@dataclass(frozen=True)
class Section:
    """One table of results. Precision, recall and F are percentages."""

    name: str  # its key in JSON: "sun_asserted"
    title: str
    rows: pd.DataFrame
    note: str = ""  # how it was scored, or why there are no rows


def shipped(links: pd.DataFrame) -> pd.DataFrame:
    """The links that enter the graph. A baseline has no `accepted` column, and asserts them all."""
    return links[links["accepted"]] if "accepted" in links else links


def percent(flags: pd.Series) -> float:
    return 100 * float(flags.mean()) if len(flags) else float("nan")


def score_systems(
    systems: Mapping[str, pd.DataFrame],
    gold: pd.DataFrame,
    key: list[str],
    scope: pd.DataFrame,
    beta: float = 1,
) -> pd.DataFrame:
    """A row for each system: its shipped links against the gold ones, micro-averaged.

    Only the links that match a row of `scope`, on its columns, are counted. The interval is a
    bootstrap over the values of the key's first column.
    """
    gold, rows = gold[key].drop_duplicates(), []
    for system, links in systems.items():
        found = shipped(links)[key].drop_duplicates()
        found = found[among(found, scope, list(scope))]
        counts = [table.groupby(key[0]).size() for table in (found.merge(gold), found, gold)]
        right, given, wanted = pd.concat(counts, axis=1).fillna(0).sort_index().to_numpy().T
        totals = scores(right.sum(), given.sum(), wanted.sum(), beta)
        bounds = interval(right, given, wanted, beta)
        rows.append({"system": system, "links": len(found), **totals, **bounds})
    return pd.DataFrame(rows)
