"""The example of a verb's sense: that of the lexicon entry whose translations point to it."""

import pandas as pd

from treille.methods.word_senses.labels import PAIR
from treille.methods.word_senses.resources import Resources

LEAST_SHARE = 0.4  # of the entry's use; with less, its example may well show another sense


def examples(resources: Resources, senses: pd.DataFrame) -> pd.Series:
    """The example of each sense, or "". An entry illustrates its likeliest believed synset only."""
    entries = resources.inputs.table("entries", ["id", "verb", "pronominal", "example"])
    entries = entries[entries["example"] != ""].rename(columns={"id": "reading", "verb": "lemma"})
    believed = senses.loc[senses["accepted"], [*PAIR, "score"]].reset_index()
    found = believed.merge(entries).merge(resources.inputs["reading_synsets"])
    found["share"] /= found.groupby("reading")["share"].transform("sum").clip(lower=0.5)
    found = found[found["share"] >= LEAST_SHARE].sort_values(
        "share", ascending=False, kind="stable"
    )
    best = found.drop_duplicates("reading").drop_duplicates("index").set_index("index")
    return best["example"].reindex(senses.index, fill_value="")
