"""What an evaluation is given and what it gives back.

Each evaluation is a module with a function `evaluate(trial: Trial) -> list[Section]`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from treille.core.progress import QUIET, Progress
from treille.core.stage import Inputs

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Trial:
    inputs: Inputs  # the build's tables and settings
    fetch: Callable[[str], Path | None]  # an evaluation-only source; None for the offline sample
    gold: Path | None = None  # the user's gold file, or a folder of them
    plots: Path | None = None  # a folder to draw figures in, if the user wants them
    progress: Progress = QUIET


@dataclass(frozen=True)
class Section:
    """One table of results. Precision, recall and F are percentages."""

    name: str  # its key in JSON: "sun_asserted"
    title: str
    rows: pd.DataFrame
    note: str = ""  # how it was scored, or why there are no rows
