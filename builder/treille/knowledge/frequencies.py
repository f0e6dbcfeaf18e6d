"""Word frequencies: the shipped counts of a large corpus, plus those of the build's own text."""

import pandas as pd

from treille.core.matrices import Names, Values, codes
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.sources.statistics import SOURCE, read_counts


def count_words(inputs: Inputs, tally: Tally) -> Tables:
    """`frequencies`: each `lemma` and `pos`, its `count`, and its `frequency` per million tokens.

    A verb's pronominal uses count with its others.
    """
    counts = inputs.table("word_counts", ["lemma", "pos", "count"])
    tokens = int(inputs["corpus_size"]["tokens"].sum())
    if folder := inputs.source(SOURCE):
        shipped, shipped_tokens = read_counts(folder)
        tally.count(SOURCE, "lemma counts", len(shipped))
        counts, tokens = pd.concat([counts, shipped]), tokens + shipped_tokens
    counts = counts.groupby(["lemma", "pos"], as_index=False)["count"].sum()
    return {"frequencies": counts.assign(frequency=1e6 * counts["count"] / max(tokens, 1))}


def word_keys(lemmas: Names, pos: Names | str) -> pd.Series:
    """One name for each lemma with its part of speech, to look words up by."""
    tags = pos if isinstance(pos, str) else pd.Series(pos.array, dtype="str")
    return tags + " " + pd.Series(lemmas.array, dtype="str")


def frequencies_of(inputs: Inputs, lemmas: Names, pos: Names | str) -> Values:
    """Each word's frequency per million tokens; 0 if it was never seen."""
    table = inputs["frequencies"]
    rows = codes(word_keys(lemmas, pos), word_keys(table["lemma"], table["pos"]))
    return table["frequency"].reindex(rows, fill_value=0).to_numpy("float32")
