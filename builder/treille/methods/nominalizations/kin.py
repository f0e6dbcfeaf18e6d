"""What a derived pair's relatives say of it: rival nouns, rival verbs, prefixed twins, synonyms."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from treille.core.matrices import greatest, products, unit
from treille.methods.nominalizations.english import Bridge
from treille.methods.nominalizations.synonyms import Synonyms
from treille.methods.nominalizations.vocabulary import PREFIX


def with_kin(pairs: pd.DataFrame, bridge: Bridge, synonyms: Synonyms) -> pd.DataFrame:
    """Add signals to the morphological candidates, which already have their own."""
    v, n = pairs["v"].to_numpy(), pairs["n"].to_numpy()
    of_verb, of_noun = pairs.groupby("v"), pairs.groupby("n")
    by_word, by_synset = bridge.paths["by_word"], bridge.paths["by_synset"]
    # *Reprise*, *surprise* and *méprise* speak for *prise*.
    twins = pairs["noun"].str.replace(PREFIX, "", regex=True) + " " + pairs["suffix"]
    others = twins.groupby(twins).transform("size") - 1
    signals = {
        "twins": others,
        "count_ratio": np.log((pairs["noun_count"] + 1) / (pairs["verb_count"] + 1)),
        "rival_count": pairs["noun_count"] / (of_verb["noun_count"].transform("max") + 1),
        "rival_sources": pairs["attestations"] - of_verb["attestations"].transform("max"),
        "rival_entries": pairs["entries"] - of_noun["entries"].transform("max"),
        "rival_synsets": pairs["by_synset"] / np.maximum(greatest(by_synset)[v], 1e-3),
        "of_any_verb": greatest(bridge.paths["by_main_senses"].T)[n],
        "of_synonyms": products(
            unit(synonyms.closeness), unit(csr_array((by_word + by_synset).T)), v, n
        ),
    }
    for name in ("by_word", "means_event"):
        own = pairs[name].fillna(0)
        signals[f"twins_{name}"] = (own.groupby(twins).transform("sum") - own) / others.replace(
            0, np.nan
        )
    # A noun that means what the verb's regular nouns mean: *repli* and *repliement*.
    regular = synonyms.words.cells(pairs, "regular")
    for name, meanings in (("words", bridge.nouns.words), ("synsets", bridge.nouns.synsets)):
        itself = pairs["regular"] & (np.diff(meanings.indptr)[n] > 0)
        likeness = products(regular @ meanings, meanings, v, n) - itself
        signals[f"like_own_{name}"] = likeness.round(4)
    return pd.concat([pairs, pd.DataFrame(signals, index=pairs.index)], axis=1)
