"""The signals that an event noun names a sense, above all through WordNet's derivations."""

import numpy as np
import pandas as pd

from treille.core.ids import node_id
from treille.core.matrices import (
    Matrix,
    codes,
    names_of,
    products,
    shares,
    unit,
)
from treille.methods.verb_senses.candidates import Senses
from treille.methods.verb_senses.resources import Resources
from treille.methods.verb_senses.signals import cosines
from treille.methods.verb_senses.signals.ties import compared, of_link, sense_traits, standing


def noun_signals(
    resources: Resources, senses: Senses, rows: pd.DataFrame, tied: Matrix
) -> pd.DataFrame:
    english, near, names = resources.english, resources.near, names_of(rows["to_id"])
    own, nouns = rows["sense"].to_numpy(), codes(rows["to_id"], names)
    derived, traits = resources.derived_from(names), sense_traits(senses)
    columns = of_link(resources.links["nouns"], rows, "morphological")
    stems, meant = resources.stems, senses.stems(resources.stems)
    lemmas = pd.Series(names.str.removeprefix(node_id("Noun", "")))
    translated = stems.of_french(lemmas, len(names), "n")
    glossed = unit(shares(tied) @ stems.synsets)
    defined = stems.of_french(senses.defining, len(senses.table), "v", "n", "a")
    traits = traits.join(standing(senses))
    evidence = {
        "stems": cosines(meant, translated, own, nouns),
        "glosses": cosines(unit(meant) + glossed + defined, derived @ stems.synsets, own, nouns),
        "derived": products(tied, derived, own, nouns),
        "near": products(shares(tied + senses.synsets) @ near, derived @ near, own, nouns),
    }
    columns |= {
        "field": cosines(tied @ english.fields, derived @ english.fields, own, nouns),
        "derivations": derived.sum(axis=1)[nouns],
        "synsets": tied.sum(axis=1)[own],
        "translated": np.diff(translated.indptr)[nouns] > 0,
        "frequency": np.log1p(resources.noun_counts(lemmas))[nouns],
        **{end: rows["to_id"].str.endswith(end) for end in ("age", "ment", "ion")},
    }
    fit = evidence["near"] + 0.3 * traits["of_entries"].to_numpy()[own] + 0.02
    return compared(traits, rows, columns, evidence, fit)
