"""Falk and Gardent's tables 2 and 3: which indices, and how many concepts, to select."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.output import SEAL, sealed_file
from treille.errors import TreilleError, import_extra
from treille.evaluation.harness import Section, Setup
from treille.evaluation.verb_gold import verbenet_gold
from treille.evaluation.verb_systems import Aligner, Fold, over_verbs
from treille.fca.lattice import Lattice
from treille.methods.verb_classes import LatticeSettings
from treille.methods.verb_classes.lattice import select, verb_context

WEIGHTS = ["stability", "separation", "probability"]
TABLE_3A = list(product((1, 0.5), (1, 0.5), (0.25, 0.5)))
TABLE_3B = [(1, 1, weight) for weight in (0, 0.0005, 0.005, 0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5)]
NUMBERS = (100, 250, 500, 1000, 1500, 3000)
MEASURES = {"f2": "F2", "coverage": "coverage (%)"}
NOTE = (
    "⟨verb, grid⟩ pairs against Verbenet, five-fold by verb, on the lattice of frames alone, with "
    "exact probability. Coverage is the share of the lattice's verbs in a selected concept."
)


def selection_experiments(setup: Setup, folds: Sequence[Fold]) -> list[Section]:
    lattice = Lattice(verb_context(setup.inputs, ()))
    gold, verbs = verbenet_gold(setup.inputs, by_grid=True), folds[0].classifier.verbs
    aligner = Aligner(folds, gold, setup.inputs["class_grids"])
    paper = LatticeSettings()

    def measure(selections: Sequence[NDArray[np.intp]]) -> pd.DataFrame:
        found, coverage = {}, []
        for number, concepts in enumerate(selections):
            extents = over_verbs(lattice.extents(concepts), lattice.context, verbs)
            coverage.append(
                100 * len(np.unique(extents.indices)) / max(1, len(lattice.context.objects))
            )
            found[str(number)] = aligner.answers(extents)
        rows = gold.score(found, beta=2).assign(coverage=coverage).rename(columns={"f": "f2"})
        return rows[["coverage", "precision", "recall", "f2"]]

    def weighted(rows: pd.DataFrame) -> pd.DataFrame:
        choices = [msgspec.structs.replace(paper, **row) for row in rows.to_dict("records")]
        return rows.join(measure([select(lattice, choice) for choice in choices]))

    by_probability = np.argsort(lattice.probability, kind="stable")
    alone = {
        "stability only": select(lattice, LatticeSettings(separation=0)),
        "separation only": select(lattice, LatticeSettings(stability=0)),
        # Neither the likeliest nor the least likely are classes: the paper takes medium ones.
        "probability only": by_probability[len(lattice) // 2 :][: paper.selected],
        "no filtering": np.arange(len(lattice)),
    }
    indices = pd.DataFrame({"selection": list(alone)}).join(measure(list(alone.values())))
    weights = weighted(pd.DataFrame(list(dict.fromkeys(TABLE_3A + TABLE_3B)), columns=WEIGHTS))
    numbers = weighted(
        pd.DataFrame(product(NUMBERS, (0, 0.25)), columns=["selected", "probability"])
    )
    if setup.plots:
        plot(setup.plots, indices, weights, numbers)
    return [
        Section("selection_indices", "Concept selection: one index (table 2)", indices, NOTE),
        Section(
            "selection_weights", "Concept selection: weights of the indices (table 3)", weights
        ),
        Section("selection_numbers", "Concept selection: number of concepts kept", numbers),
    ]


def plot(folder: Path, indices: pd.DataFrame, weights: pd.DataFrame, numbers: pd.DataFrame) -> None:
    """Draw each experiment as an SVG file: F2 on the left, coverage on the right."""
    figures = import_extra("matplotlib.figure", "plot")
    drawings = {  # the rows, the column across and its label, and the columns that name a line
        "indices": (indices, "selection", "", []),
        "weights": (weights, "probability", "weight of probability", WEIGHTS[:2]),
        "numbers": (numbers, "selected", "concepts kept", WEIGHTS[2:]),
    }
    for name, (rows, across, label, lines) in drawings.items():
        figure = figures.Figure(figsize=(11, 4), layout="constrained")
        for axes, (column, measure) in zip(figure.subplots(1, 2), MEASURES.items(), strict=True):
            axes.set(xlabel=label, ylabel=measure)
            if not lines:
                axes.bar(rows[across], rows[column])
                continue
            for values, line in rows.sort_values(across).groupby(lines):
                legend = ", ".join(f"{n} {v:g}" for n, v in zip(lines, values, strict=True))
                axes.plot(line[across], line[column], marker="o", label=legend)
            axes.legend()
        try:
            with sealed_file(folder / f"selection-{name}.svg") as stream:
                metadata = {"Date": None, "Description": SEAL.decode()}
                figure.savefig(stream, format="svg", metadata=metadata)
        except OSError as error:
            raise TreilleError(
                f"Cannot draw in {folder}: {error.strerror}. Check --plot."
            ) from error
