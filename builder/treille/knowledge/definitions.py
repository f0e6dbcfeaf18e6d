"""WikDict's French definitions, told from the other headings that it gives senses."""

from pathlib import Path

import pandas as pd

from treille.core.data import packaged_toml

RULES = Path(__file__).parent / "data" / "definitions.toml"


def definitions(senses: pd.DataFrame) -> pd.Series:
    """Those of some `french_senses`, less cross-references; "" for the name of a field or a use."""
    rules, texts = packaged_toml(RULES), senses["definition"]
    texts = texts.str.replace("|".join(rules["cut"]), "", regex=True, case=False).str.strip(" ,;:")
    empty = texts.str.contains("|".join(rules["not_definitions"]), case=False)
    return texts.mask(empty | (texts.str.lower() == senses["lemma"].str.lower()), "")
