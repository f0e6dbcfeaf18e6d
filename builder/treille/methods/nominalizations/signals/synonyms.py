"""A verb's synonyms, whose event nouns it may borrow: *bâtir* takes *construction*."""

from dataclasses import dataclass

import pandas as pd
from scipy.sparse import csr_array, eye_array

from treille.core.matrices import (
    Matrix,
    cells_at,
    greatest,
    incidence,
    products,
    strongest,
    unit,
    without,
)
from treille.core.stage import Inputs
from treille.knowledge.contexts import context_vectors
from treille.knowledge.vectors import word_vectors
from treille.methods.nominalizations.signals.translations import Meanings
from treille.methods.nominalizations.vocabulary import Vocabulary

NEAREST = 25  # synonyms of each verb
ROOT = 5  # final letters; *refaire* and *défaire* share them, and seldom their event


@dataclass(frozen=True)
class Synonyms:
    words: Vocabulary
    closeness: Matrix  # of each verb to its nearest, by translations and synsets
    profiles: dict[str, Matrix]  # other ways to describe a verb, in rows of length one

    def signals(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """How alike are the verb `v` and its synonym `w`, in the rows that have one."""
        pairs = pairs[pairs["w"].notna()]
        v, w = pairs["v"].to_numpy(), pairs["w"].to_numpy(dtype=int)
        signals = {name: products(rows, rows, v, w) for name, rows in self.profiles.items()}
        first, second = (self.words.verbs.iloc[side].reset_index(names="lemma") for side in (v, w))
        best = greatest(self.closeness)
        signals |= {
            "closeness_back": cells_at(self.closeness, w, v) / best[w].clip(1e-9),
            "closeness_forth": cells_at(self.closeness, v, w) / best[v],
            "synonym_entries": second["entries"].to_numpy(),
            "synonym_count": second["verb_count"].to_numpy(),
            "same_root": (first["lemma"].str[-ROOT:] == second["lemma"].str[-ROOT:]).to_numpy(),
        }
        # *Tuer* and *mourir* are close in all but valency.
        for name in ("transitive", "clausal", "reflexive"):
            signals[f"{name}_gap"] = (first[name] - second[name]).abs().to_numpy()
        return pd.DataFrame(signals, index=pairs.index, dtype=float)


def read_synonyms(inputs: Inputs, words: Vocabulary, meanings: Meanings) -> Synonyms:
    english, synsets, verbs = meanings.words, meanings.synsets, words.verbs.index
    itself = eye_array(len(verbs), format="csr")
    closeness = strongest(without(english @ english.T + synsets @ synsets.T, itself) / 2, NEAREST)
    entries = inputs.table("entries", ["id", "verb", "ladl_table"])
    properties = inputs["entry_properties"].merge(entries, left_on="entry", right_on="id")
    senses = inputs.table("french_senses", ["lemma", "pos"]).query("pos == 'v'")
    foreign = inputs["foreign_translations"].join(senses["lemma"].rename("verb"), "sense", "inner")

    def traits(table: pd.DataFrame, column: str) -> Matrix:
        return incidence(verbs, table["verb"], None, table[column]).sqrt()

    profiles = {
        "shared_words": english,
        "shared_synsets": synsets,
        "shared_triangulations": meanings.triangulated,
        "shared_foreign": traits(foreign, "key"),
        "shared_synonyms": closeness + itself / 2,
        "shared_contexts": context_vectors(inputs, verbs, "v"),
        "shared_vectors": csr_array(word_vectors(inputs, verbs, "v")),
        "shared_tables": traits(entries[entries["ladl_table"] != ""], "ladl_table"),
        "shared_properties": traits(properties, "property"),
        "shared_frames": traits(inputs.table("entry_frames", ["verb", "pattern"]), "pattern"),
        "shared_classes": traits(inputs["verbenet_members"], "vn_class"),
    }
    return Synonyms(words, closeness, {name: unit(rows) for name, rows in profiles.items()})
