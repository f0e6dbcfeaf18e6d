"""The labelled samples that ship with the methods. Each file's header says who labelled it."""

from pathlib import Path

import pandas as pd

from treille.core.data import packaged_table

_ANSWERS = {"yes": True, "no": False}


def read_labels(path: Path) -> pd.DataFrame:
    """A sample's rows. Its `right` column, if it has one, holds yes or no."""
    labels = packaged_table(path)
    if "right" in labels:
        labels["right"] = pd.Series([_ANSWERS[cell] for cell in labels["right"]], dtype=bool)
    return labels


def labelled(rows: pd.DataFrame, labels: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """The rows that the sample judges, under their own index, with its other columns."""
    found = rows[key].reset_index(names="row").merge(labels.drop_duplicates(key), on=key)
    return found.set_index("row").rename_axis(rows.index.name)


def among(rows: pd.DataFrame, others: pd.DataFrame, key: list[str]) -> pd.Series:
    """Whether each row's key is in the other table."""
    found = rows[key].merge(others[key].drop_duplicates(), how="left", indicator=True)
    return pd.Series((found["_merge"] == "both").to_numpy(), rows.index)
