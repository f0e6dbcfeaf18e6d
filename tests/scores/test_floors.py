"""The headline figures of a default build must stay above the floors in floors.toml."""

import tomllib
from functools import cache
from pathlib import Path

import pytest

import treille

FLOORS = tomllib.loads((Path(__file__).parent / "floors.toml").read_text(encoding="utf-8"))
QUICK = ("nominalizations", "text")  # `make scores` alone runs the other evaluations

pytestmark = pytest.mark.scores
evaluated = cache(treille.evaluate)


@pytest.mark.parametrize(
    ("task", "figure"),
    [
        pytest.param(
            task, figure, id=f"{task}: {name}", marks=() if task in QUICK else pytest.mark.slow
        )
        for task, figures in FLOORS.items()
        for name, figure in figures.items()
    ],
)
def test_a_figure_holds(real_home, shared, request, task, figure):
    gold = shared / "gold" if task == "text" else None
    rows = evaluated(task, real_home, gold=gold, mirror=shared / "data")[figure["table"]].rows
    for column, value in figure["row"].items():
        rows = rows[rows[column] == value]
    (measured,) = rows[figure["column"]]
    print(f"\n{request.node.callspec.id}: {measured:,.1f}, floor {figure['floor']:,}", end=" ")
    assert measured >= figure["floor"]
