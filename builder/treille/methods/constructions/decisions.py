"""What decisions give this method: classes to find constructions for, and labels."""

import pandas as pd

from treille.core.stage import Inputs
from treille.learning.decisions import verdicts
from treille.methods.constructions.candidates import MEMBERSHIP, POSSIBLE

LICENCE_PARTS = ["vn_class", "pattern", "roles"]  # of a construction's name
UNKNOWN_ENTRY = 0.5  # the chance that an entry has the sense of a class that no model proposed


def accepted_memberships(
    inputs: Inputs, valencies: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`memberships` and `entry_classes`, with the classes that reviewers have accepted."""
    memberships, entries = inputs["memberships"], inputs["entry_classes"]
    accepted = verdicts(inputs, "MEMBER_OF", lemma="verb", target="vn_class").query("right")
    if accepted.empty:
        return memberships, entries
    links = memberships.merge(accepted[[*MEMBERSHIP, "right"]], how="outer")
    right = links.pop("right").notna()
    links.loc[right, ["score", "accepted", "complete"]] = 1.0, True, False
    links["sources"] = [
        [] if own is None or isinstance(own, float) else own for own in links["sources"]
    ]
    flags = {name: links[name].eq(True) for name in ("accepted", "core", "complete")}
    placed = entries.loc[entries["named"] | (entries["chance"] >= POSSIBLE), MEMBERSHIP]
    unplaced = accepted[MEMBERSHIP].merge(placed.drop_duplicates(), how="left_anti")
    rows = unplaced.merge(valencies[~valencies["observed"]])
    rows = rows[rows["pronominal"] == [valency.pronominal for valency in rows["valency"]]]
    guessed = rows[[*MEMBERSHIP, "entry"]].assign(chance=UNKNOWN_ENTRY, named=False)
    return links.assign(**flags), pd.concat([entries, guessed], ignore_index=True)


def decided_licences(inputs: Inputs) -> pd.DataFrame:
    """The verdicts, by `verb`, `vn_class`, `pattern` and `roles`."""
    decided = verdicts(inputs, "LICENSES", lemma="verb")
    parts = decided["target"].str.extract("([^:]*):(.*):(.*)").set_axis(LICENCE_PARTS, axis=1)
    return decided[["verb", "right"]].join(parts.astype("str")).dropna()


def as_labels(decided: pd.DataFrame, candidates: pd.DataFrame) -> pd.DataFrame:
    """A rejection holds for every entry that gives a licence; an acceptance, for the likeliest."""
    key = ["verb", *LICENCE_PARTS]
    rows = candidates[[*key, "entry", "entry_chance"]].merge(decided)
    rows = rows.sort_values("entry_chance", ascending=False, kind="stable")
    return rows[~rows["right"] | ~rows.duplicated(key)]
