"""Random samples of a build's senses and definitions, which a language model read."""

from pathlib import Path

import pandas as pd

from treille.core.stage import Inputs
from treille.evaluation.harness import Section, percent
from treille.knowledge.frequencies import frequencies_of
from treille.learning.labels import among
from treille.methods.word_senses.labels import PAIR, definition_key, read_senses

SAMPLES = Path(__file__).parent / "data" / "senses-audit.tsv"
NEW, DEFINED = "new senses", "French definitions"


def populations(senses: pd.DataFrame, paths: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The sets that the samples were drawn from. A definition is known by its `key`."""
    senses = senses.assign(key="")
    stated, new = (
        senses.query("origin == 'source'"),
        senses.query("origin != 'source' and accepted"),
    )
    defined = senses.query("accepted and definition != ''")
    return {
        NEW: new,
        "new, in empty synsets, through derivation": new[among(new, paths[paths["empty"]], PAIR)],
        "believed of WOLF": stated[stated["accepted"]],
        "doubted of WOLF": stated[~stated["accepted"]],
        DEFINED: defined.assign(key=definition_key(defined["definition"])),
    }


def samples(senses: pd.DataFrame, paths: pd.DataFrame, inputs: Inputs) -> Section:
    labels, sets = read_senses(SAMPLES), populations(senses, paths)
    new, drawn_from = sets[NEW], {name: name for name in sets}
    seen = frequencies_of(inputs, new["lemma"], new["pos"]) > 0
    parts = {"new, of words seen in text": new[seen], "new, of rarer words": new[~seen]}
    rows = []
    for name, own in (sets | parts).items():
        read = own[[*PAIR, "key"]].merge(labels[labels["sample"] == drawn_from.get(name, NEW)])
        rows.append((name, len(own), len(read), percent(read["right"])))
    table = pd.DataFrame(rows, columns=["senses", "size", "read", "right"])
    note = (
        "Random samples, model-labelled, that no model learns from. A sampled sense counts while "
        "the build keeps it in the set that it was drawn from."
    )
    return Section("samples", "Model-labelled samples", table, note)
