"""Gold verb classes, and the counting of systems' answers against them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from treille.core.files import find_one
from treille.core.ids import node_id
from treille.core.matrices import codes, names_of
from treille.core.spelling import split_pronominal
from treille.core.stage import Inputs
from treille.core.tabular import read_table
from treille.errors import InputError
from treille.evaluation.harness import shipped
from treille.evaluation.metrics import interval, scores
from treille.graph.scratch import ScratchGraph

SUN = Path(__file__).parent / "data" / "sun2010.tsv"
ALIASES = {"classe": "class", "vn_class": "class", "verbe": "verb", "grille": "grid"}
GOLD = "gold"


@dataclass(frozen=True)
class Gold:
    """Only answers about its verbs and its classes are scored."""

    pairs: pd.DataFrame  # verb, vn_class, grid
    by_grid: bool  # whether ⟨verb, grid⟩ pairs are counted, or ⟨verb, class⟩ pairs

    @cached_property
    def verbs(self) -> pd.Index:
        return names_of(self.pairs["verb"])

    @cached_property
    def classes(self) -> pd.Index:
        return names_of(self.pairs["vn_class"])

    def covers(self, links: pd.DataFrame) -> np.ndarray:
        return (codes(links["verb"], self.verbs) >= 0) & (
            codes(links["vn_class"], self.classes) >= 0
        )

    def score(self, answers: Mapping[str, pd.DataFrame], beta: float = 1) -> pd.DataFrame:
        """A row for each system, from its shipped links. Coverage is of the gold's verbs."""
        counts = self._count(answers).set_index("verb")
        of_method = dict(list(counts.groupby("method")[["correct", "found"]]))

        def by_verb(method: str) -> pd.DataFrame:
            found = of_method.get(method, counts[["correct", "found"]].iloc[:0])
            return found.reindex(self.verbs, fill_value=0).astype(int)

        expected, rows = by_verb(GOLD)["found"], []
        for system in answers:
            right, found = by_verb(system).to_numpy().T
            rows.append(
                {"system": system}
                | scores(right.sum(), found.sum(), expected.sum(), beta)
                | interval(right, found, expected, beta)
                | {"coverage": 100 * (found > 0).mean()}
            )
        return pd.DataFrame(rows)

    def _count(self, answers: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
        links = pd.concat(
            shipped(pairs)[["verb", "vn_class"]].assign(method=system)
            for system, pairs in {GOLD: self.pairs, **answers}.items()
        )
        links = links[self.covers(links)]
        grids = self.pairs.drop_duplicates("vn_class")
        tables = {
            "MEMBER_OF": links.assign(
                from_id=node_id("Verb", links["verb"]),
                to_id=node_id("VerbnetClass", links["vn_class"]),
            ),
            "HAS_GRID": grids.assign(
                from_id=node_id("VerbnetClass", grids["vn_class"]),
                to_id=node_id("Grid", grids["grid"]),
            ),
        }
        with ScratchGraph(tables) as graph:
            query = "count_grid_pairs" if self.by_grid else "count_class_pairs"
            return graph.query(query, gold=GOLD)


def read_gold(path: Path | None, inputs: Inputs) -> Gold:
    """Sun's classes, or the user's. Where the file gives no grid, the class's own is used."""
    file = find_one(path, SUN.name) if path else SUN
    grids = inputs["class_grids"].set_index("vn_class")["grid"].to_dict()
    tops = inputs["verbnet_members"].set_index("subclass")["vn_class"].to_dict()
    stated: dict[str, str] = {}
    pairs = []
    for line, cells in read_table(file, ("class", "verb"), ("grid",), ALIASES):
        verb, _ = split_pronominal(cells["verb"].lower())
        name = tops.get(cells["class"].lower(), cells["class"].lower())
        if not verb or not name:
            raise InputError(file, "this row lacks its verb or its class. Fill both.", line)
        if cells["grid"] and stated.setdefault(name, cells["grid"]) != cells["grid"]:
            raise InputError(file, f"{name} already has the grid {stated[name]}. Keep one.", line)
        pairs.append((verb, name, stated.get(name, "")))
    table = pd.DataFrame(pairs, columns=["verb", "vn_class", "grid"], dtype="str")
    if path and not table["vn_class"].isin(grids).any():
        raise InputError(file, "no row names a class of this build. Write them as give-13.1.")
    table["grid"] = table["vn_class"].map(grids | stated).fillna(table["vn_class"])
    return Gold(table.drop_duplicates(), by_grid=True)


def verbenet_gold(inputs: Inputs, by_grid: bool) -> Gold:
    """Verbenet's pairs, in the classes that VerbNet has too."""
    pairs = inputs["verbenet_members"].merge(inputs["class_grids"], on="vn_class")
    pairs = pairs[pairs["vn_class"].isin(inputs["english_classes"]["name"])]
    return Gold(pairs[["verb", "vn_class", "grid"]].drop_duplicates(), by_grid)
