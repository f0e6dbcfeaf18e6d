"""The signals that one of a verb's valencies has the sense of a class."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from treille.methods.constructions.valencies import Valency
from treille.sources.core import SOURCE as CORE

SMOOTHING = 2  # members, spread over the kinds of entry as in the whole lexicon
SIGNALS = [
    "entry_chance",  # that the entry has the class's sense, as the verb classes give it
    "observed",  # the frame is a treebank's, and has no entry
    "leading",  # Dicovalence gives a verb's main sense first
    "rivals",  # the log of the number of the verb's entries in this lexicon
    "typical",  # the log of how much commoner this kind of entry is in the class than elsewhere
]


def describe(valencies: Mapping[str, Sequence[Valency]]) -> pd.DataFrame:
    """A row for each `valency` of each verb, with the signals that no class bears on."""
    rows = pd.DataFrame(
        [(verb, v, v.entry, v.kind, v.sources[0]) for verb, own in valencies.items() for v in own],
        columns=["verb", "valency", "entry", "kind", "source"],
    ).astype(dict.fromkeys(["verb", "entry", "kind", "source"], "str"))
    of_verb, observed = rows.groupby("verb")["entry"], rows["entry"] == ""
    in_lexicon = rows.groupby(["verb", "source"])["entry"].transform("size")
    return rows.assign(
        observed=observed,
        leading=(of_verb.cumcount() == 0) & (rows["source"] != "ladl"),
        rivals=np.log(in_lexicon.mask(observed, of_verb.transform("size"))),
    )


def typicality(rows: pd.DataFrame, described: pd.DataFrame, members: pd.DataFrame) -> pd.Series:
    """The signal `typical`, for rows with a `vn_class` and the `kind` of a member's valency."""
    kinds = described.loc[described["source"] != CORE, ["verb", "kind"]].drop_duplicates()
    members = members[["verb", "vn_class"]].drop_duplicates()

    def count(table: pd.DataFrame, *key: str) -> pd.Series:
        return rows[[*key]].join(table.value_counts([*key]), on=key)["count"].fillna(0)

    share, size = (
        count(kinds, "kind").clip(lower=1) / kinds["verb"].nunique(),
        count(members, "vn_class"),
    )
    others = count(members.merge(kinds), "vn_class", "kind") - 1  # than the verb itself
    others = others.clip(lower=0)
    return np.log((others + SMOOTHING * share) / (size + SMOOTHING) / share + 0.1)
