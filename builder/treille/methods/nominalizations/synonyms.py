"""A verb's synonyms, whose event nouns it may borrow: *bâtir* takes *construction*."""

from dataclasses import dataclass

import pandas as pd
from scipy.sparse import csr_array, eye_array

from treille.core.matrices import cells_at, greatest, products, strongest, unit
from treille.core.stage import Inputs
from treille.methods.nominalizations.contexts import Contexts
from treille.methods.nominalizations.english import Bridge
from treille.methods.nominalizations.vocabulary import Vocabulary, traits

NEAREST = 25  # synonyms of each verb
ROOT = 5  # final letters; *refaire* and *défaire* share them, and seldom their event


@dataclass(frozen=True)
class Synonyms:
    words: Vocabulary
    closeness: csr_array  # of each verb to its nearest, by translations and synsets
    profiles: dict[str, csr_array]  # other ways to describe a verb, in rows of length one

    def signals(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """How alike are the verb `v` and the verb `w`, in the rows that have one."""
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


def read_synonyms(
    inputs: Inputs, words: Vocabulary, bridge: Bridge, contexts: Contexts
) -> Synonyms:
    english, synsets, verbs = bridge.verbs.words, bridge.verbs.synsets, words.verbs.index
    closeness = (english @ english.T + synsets @ synsets.T) / 2
    closeness = strongest(closeness - closeness.multiply(eye_array(len(verbs))), NEAREST)
    entries = inputs.table("entries", ["id", "verb", "ladl_table"])
    tabled = entries[entries["ladl_table"] != ""]
    properties = inputs["entry_properties"].merge(entries, left_on="entry", right_on="id")
    frames = inputs.table("entry_frames", ["verb", "pattern"])
    classes = inputs.table("verbenet_members", ["verb", "vn_class"])
    profiles = {
        "shared_words": english,
        "shared_synsets": synsets,
        "shared_wolf": bridge.verbs.wolf,
        "shared_synonyms": closeness + eye_array(len(verbs)) / 2,
        "shared_contexts": contexts.verb_pmi,
        "shared_tables": traits(verbs, tabled["verb"], tabled["ladl_table"]),
        "shared_properties": traits(verbs, properties["verb"], properties["property"]),
        "shared_frames": traits(verbs, frames["verb"], frames["pattern"]),
        "shared_classes": traits(verbs, classes["verb"], classes["vn_class"]),
    }
    return Synonyms(words, closeness, {name: unit(rows) for name, rows in profiles.items()})
