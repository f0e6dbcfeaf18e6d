"""The reviewers' decisions, as labels to learn from and as links to infer from."""

import pandas as pd

from treille.core.stage import DECIDED, Inputs

COLUMNS = {"lemma": "str", "pronominal": bool, "sense": "str", "target": "str", "right": bool}


def verdicts(inputs: Inputs, type: str, **names: str) -> pd.DataFrame:
    """Whether each decided link of a type is `right`. `names` renames its `lemma` and `target`.

    The table is empty in an evaluation, which is blind to decisions.
    """
    given = inputs.has(DECIDED + type)
    table = inputs[DECIDED + type] if given else pd.DataFrame(columns=list(COLUMNS))
    return table.astype(COLUMNS).rename(columns=names)


def with_verdicts(labels: pd.DataFrame, decided: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """A sample with a `right` column, corrected and completed by decisions, which it marks.

    A pair is right if any of its decided links is, with se or without.
    """
    decided = decided.groupby(key, as_index=False)["right"].max()
    new = decided.merge(labels[[*key, "right"]].drop_duplicates(), how="left_anti")
    kept = labels.merge(new[key], how="left_anti") if len(new) else labels
    return pd.concat([kept.assign(decided=False), new.assign(decided=True)], ignore_index=True)
