"""Grids: the roles of each VerbNet class, in the paper's coarser groups."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from treille.core.data import packaged_table
from treille.core.ids import node_id
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally

ROLE_GROUPS = Path(__file__).parent / "data" / "role_groups.tsv"
NO_ROLE = "None"


def group_roles(inputs: Inputs, tally: Tally) -> Tables:
    groups = {row["role"]: row for row in packaged_table(ROLE_GROUPS).to_dict("records")}
    first_frames = inputs["verbnet_frames"].drop_duplicates("vn_class").set_index("vn_class")
    subjects = {name: roles[0] for name, roles in first_frames["roles"].items() if len(roles)}
    classes = inputs["verbnet_classes"]
    grids = pd.Series(
        [
            grid_name(roles, subjects.get(name, ""), groups)
            for name, roles in zip(classes["name"], classes["roles"], strict=True)
        ],
        dtype="str",
    )
    names = grids.drop_duplicates().sort_values()
    tally.count("grids", "grids", len(names))
    return {
        "grids": pd.DataFrame({"id": node_id("Grid", names), "name": names}),
        "class_grids": pd.DataFrame(
            {
                "from_id": classes["id"],
                "to_id": node_id("Grid", grids),
                "vn_class": classes["name"],
                "grid": grids,
            }
        ),
    }


def grid_name(roles: Iterable[str], subject: str, groups: Mapping[str, Mapping[str, str]]) -> str:
    kept, absorbed = set(), {""}
    for role in roles:
        row = groups.get(role, {"group": role, "as_subject": "", "absorbs": ""})
        kept.add((role == subject and row["as_subject"]) or row["group"])
        absorbed.add(row["absorbs"])
    return "-".join(sorted(kept - absorbed)) or NO_ROLE
