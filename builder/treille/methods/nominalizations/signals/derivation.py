"""The signals of a noun of the verb's own family: they tell *construction* from *portion*."""

import numpy as np
import pandas as pd

from treille.core.matrices import codes, greatest, products, unit
from treille.methods.nominalizations.morphology import EVENT_SUFFIXES, PREFIX, RULES, skeleton
from treille.methods.nominalizations.signals import Signals

STEM_KINDS = ("plain", "participle", "learned", "irregular")


def with_derivation_signals(pairs: pd.DataFrame, signals: Signals) -> pd.DataFrame:
    pairs = signals.added_to(pairs)
    pairs = pairs.join(_of_form(pairs, signals.morphynet))
    return pairs.join(_of_related_words(pairs, signals))


def _of_form(pairs: pd.DataFrame, morphynet: pd.DataFrame) -> pd.DataFrame:
    """The rule that gives the noun, and what MorphyNet makes of the pair."""
    verb, noun, suffix = pairs["verb"], pairs["noun"], pairs["suffix"]
    links = morphynet["base"] + " " + morphynet["derived"]
    bases = morphynet.query("derived_pos == 'n' and kind == 'suffix'")["derived"].value_counts()
    listed = codes(verb + " " + noun, links) >= 0
    columns = {
        **{f"{kind}_stem": pairs["stem_kind"] == kind for kind in STEM_KINDS},
        **{f"ends_{ending}": suffix == ending for ending in EVENT_SUFFIXES},
        "stem_length": pairs["stem"].str.len(),
        "first_group": verb.str.endswith("er"),
        "factitive": verb.str.endswith(("iser", "ifier")),
        "iterative": verb.str.match("r[eé]|dé|sur|contre|auto"),
        "suffixed": noun.str.endswith(tuple(RULES["suffixes"]["learned"])),
        "listed": listed,
        "denominal": codes(noun + " " + verb, links) >= 0,
        "other_bases": bases.reindex(noun, fill_value=0).to_numpy() - listed,
        # Spellings of one noun: *brûlage* and *brulage*.
        "spellings": noun.groupby([verb, skeleton(noun)]).transform("size"),
    }
    return pd.DataFrame(columns, index=pairs.index)


def _of_related_words(pairs: pd.DataFrame, signals: Signals) -> pd.DataFrame:
    """What the verb's other nouns, the noun's other verbs, prefixed forms and synonyms say."""
    v, n = pairs["v"].to_numpy(), pairs["n"].to_numpy()
    of_verb, of_noun = pairs.groupby("v"), pairs.groupby("n")
    paths, nouns = signals.translations.paths, signals.translations.nouns
    verbs_of_nouns = unit((paths["by_word"] + paths["by_synset"]).T.tocsr())
    # *Reprise*, *surprise* and *méprise* speak for *prise*.
    root = pairs["noun"].str.replace(PREFIX, "", regex=True) + " " + pairs["suffix"]
    of_root = pairs.groupby(root)
    prefixed = of_root["n"].transform("size") - 1
    columns = {
        "other_verbs": of_noun["exact"].transform("sum") - pairs["exact"],
        "other_nouns": of_verb["regular"].transform("sum") - pairs["regular"],
        "count_ratio": np.log((pairs["noun_count"] + 1) / (pairs["verb_count"] + 1)),
        "rival_count": pairs["noun_count"] / (of_verb["noun_count"].transform("max") + 1),
        "rival_sources": pairs["attestations"] - of_verb["attestations"].transform("max"),
        "rival_entries": pairs["entries"] - of_noun["entries"].transform("max"),
        "rival_synsets": pairs["by_synset"] / np.maximum(greatest(paths["by_synset"])[v], 1e-3),
        "of_any_verb": greatest(paths["by_main_senses"].T)[n],
        "of_synonyms": products(unit(signals.synonyms.closeness), verbs_of_nouns, v, n),
        "prefixed_forms": prefixed,
        # *Gratage* is a slip, since the rule spells *grattage* too.
        "exact_rival": pairs.groupby(["v", "suffix"])["exact"].transform("max") & ~pairs["exact"],
    }
    for name in ("by_word", "means_event"):
        others = of_root[name].transform("sum") - pairs[name].fillna(0)
        columns[f"prefixed_{name}"] = others / prefixed.replace(0, np.nan)
    # A noun that means what the verb's regular nouns mean: *repli* and *repliement*.
    regular = signals.words.cells(pairs, "regular")
    for name, meanings in (("words", nouns.words), ("synsets", nouns.synsets)):
        itself = pairs["regular"] & (np.diff(meanings.indptr)[n] > 0)
        similarity = products(regular @ meanings, meanings, v, n) - itself
        columns[f"like_own_{name}"] = similarity.round(4)
    return pd.DataFrame(columns, index=pairs.index)
