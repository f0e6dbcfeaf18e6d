"""What sort of thing each noun names, from the lexicographer files of its senses."""

from pathlib import Path

import numpy as np
import pandas as pd

from treille.core.data import packaged_toml
from treille.core.matrices import codes, known_among, names_of
from treille.core.stage import Inputs
from treille.knowledge.vectors import unit_rows, word_vectors
from treille.methods.sense_choice.cues import KIND, Nouns

RULES = packaged_toml(Path(__file__).parent / "data" / "kinds.toml")
SHARPNESS = 3  # the power of a sense's commonness that weighs it


def describe_nouns(inputs: Inputs) -> tuple[pd.DataFrame, Nouns]:
    """Each noun's `kind`, and the shares of its senses that are `eventive` and `happening`."""
    placed = inputs.table("word_vectors", ["lemma", "pos"]).query("pos == 'n'")
    lemmas = names_of(placed["lemma"], inputs.table("nominalizations", ["noun"])["noun"])
    senses = inputs.table("senses", ["lemma", "pos", "synset", "commonness", "accepted"])
    senses = senses[
        senses["accepted"] & (senses["pos"] == "n") & known_among(senses["lemma"], lemmas)
    ]
    files = senses["synset"].map(
        inputs.table("synsets", ["id", "lexname"]).set_index("id")["lexname"]
    )
    files = files.astype("str").str.removeprefix("noun.")
    weight = senses["commonness"].fillna(0).clip(1e-3) ** SHARPNESS
    kind_of = {file: KIND[kind] for kind, own in RULES["kinds"].items() for file in own}
    weights = weight.groupby([senses["lemma"], files.map(kind_of).fillna(KIND["abstract"])]).sum()
    best = weights.sort_values(kind="stable").index.to_frame(index=False, name=["lemma", "kind"])
    kinds = (
        best.groupby("lemma")["kind"]
        .last()
        .astype(int)
        .reindex(lemmas, fill_value=0)
        .to_numpy(np.int8)
    )
    table = pd.DataFrame({"lemma": lemmas, "kind": kinds})
    for name in ("eventive", "happening"):
        share = (weight * files.isin(RULES[name])).groupby(senses["lemma"]).sum()
        share /= weight.groupby(senses["lemma"]).sum()
        table[name] = share.reindex(lemmas).fillna(1).round(2).to_numpy()
    return table, Nouns(lemmas.tolist(), kinds, _centred(inputs, lemmas))


def _centred(inputs: Inputs, lemmas: pd.Index) -> np.ndarray:
    """Less the mean of running text, so that an ordinary noun is like no sense's arguments."""
    vectors = word_vectors(inputs, lemmas, "n")
    counted = inputs.table("frequencies", ["lemma", "pos", "frequency"]).query("pos == 'n'")
    rows = codes(counted["lemma"], lemmas)
    weights = np.sqrt(counted["frequency"].to_numpy()[rows >= 0])
    mean = weights @ vectors[rows[rows >= 0]] / max(weights.sum(), 1)
    return unit_rows((vectors - mean) * vectors.any(axis=1, keepdims=True))
