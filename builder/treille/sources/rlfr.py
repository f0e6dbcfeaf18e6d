"""The French Lexical Network: the semantic label of each word sense. For scoring only."""

from pathlib import Path

import pandas as pd

from treille.core.files import find, read_xml
from treille.core.spelling import normalize
from treille.core.tabular import read_table


def read_rlfr(path: Path) -> pd.DataFrame:
    """A row (`lemma`, `label`) for each labelled sense and each class that it falls under.

    A derived label ("partie d'un véhicule") does not fall under its class: its `label` is "".
    """

    def column(pattern: str, key: str, value: str) -> list[tuple[str, str]]:
        rows = (row for file in find(path, pattern) for row in read_table(file, [key, value]))
        return [(row.cells[key], row.cells[value]) for row in rows]

    names = dict(column("*lsentries.csv", "id", "name"))
    entries = dict(column("*lsnodes.csv", "id", "entry"))
    classes: dict[str, list[str]] = {}
    for file in find(path, "*lssemlabel-model.xml"):
        for label in read_xml(file).iter("instance"):
            if label.get("derivation") == "---":
                above = [normalize(kind.get("name", "")) for kind in label.iterancestors("class")]
                classes.setdefault(label.get("id", ""), []).extend(above)
    senses = [
        (normalize(names[entries[node]]), kind.lower())
        for node, label in column("*lssemlabel-rel.csv", "node", "label")
        if entries.get(node) in names
        for kind in classes.get(label, [""])
    ]
    return pd.DataFrame(senses, columns=["lemma", "label"], dtype="str").drop_duplicates()
