"""Every frame that a member of a class may have in that sense, with its roles and its signals."""

import pandas as pd

from treille.learning.evidence import rows_of
from treille.methods.constructions.participants import Fit, link_entries
from treille.methods.constructions.roles import RoleModel
from treille.methods.constructions.signals.entries import typicality
from treille.sources.valency import pattern

MEMBERSHIP = ["verb", "vn_class", "pronominal"]
POSSIBLE = 0.12  # under this chance of having the class's sense, an entry gives no candidate
_TEXTS = ["pattern", "roles", "linking", "example", "template_source", "template"]


def candidates(
    memberships: pd.DataFrame,
    entry_classes: pd.DataFrame,
    valencies: pd.DataFrame,
    role_model: RoleModel,
    members: pd.DataFrame,
) -> pd.DataFrame:
    """A row for each frame of each possible entry, and for those that only the treebanks give.

    `membership` is a label of `memberships`. The `example` shows that very frame, or is empty.
    All the `members` of the classes tell which kinds of entry are typical of each.
    """
    rows = memberships[MEMBERSHIP].assign(membership=memberships.index, prior=memberships["score"])
    rows = rows[rows["vn_class"].isin(list(role_model.grammars.roles))].merge(valencies)
    possible = entry_classes[entry_classes["named"] | (entry_classes["chance"] >= POSSIBLE)]
    chances = possible.groupby([*MEMBERSHIP, "entry"])["chance"].max().rename("entry_chance")
    rows = rows.join(chances, on=[*MEMBERSHIP, "entry"])
    with_se = pd.Series([valency.pronominal for valency in rows["valency"]], rows.index, bool)
    observed = rows["observed"] & (with_se | ~rows["pronominal"])
    rows = rows[observed | rows["entry_chance"].notna()].fillna({"entry_chance": 0})
    rows["typical"] = typicality(rows, valencies, members)
    return rows.join(_frames(rows, role_model), how="inner").reset_index(drop=True)


def _frames(rows: pd.DataFrame, role_model: RoleModel) -> pd.DataFrame:
    valencies = list(rows_of(rows, "vn_class", "valency"))
    linked = link_entries(((name, own.realisations) for _, name, own in valencies), role_model)
    frames = []
    for row, name, valency in valencies:
        for frame, roles, fit, template in linked[name, valency.realisations]:
            functions = (slot.function for slot in frame if slot.participant)
            linking = ",".join(map("=".join, zip(functions, roles, strict=True)))
            example = valency.example if frame == valency.shown else ""
            frames.append((row, pattern(frame), ",".join(roles), linking, example, *template, *fit))
    table = pd.DataFrame(frames, columns=["row", *_TEXTS, *Fit._fields])
    types = {"row": int} | dict.fromkeys(_TEXTS, "str") | dict.fromkeys(Fit._fields, float)
    return table.astype(types).set_index("row")
