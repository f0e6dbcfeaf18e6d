"""The signals of a noun of the verb's own family: they tell *construction* from *portion*."""

import numpy as np
import pandas as pd

from treille.core.matrices import codes, greatest
from treille.methods.nominalizations.morphology import EVENT_SUFFIXES, RULES, skeleton
from treille.methods.nominalizations.signals import Signals

STEM_KINDS = ("plain", "participle", "infinitive", "learned", "irregular")


def with_derivation_signals(pairs: pd.DataFrame, signals: Signals) -> pd.DataFrame:
    pairs = signals.added_to(pairs)
    pairs = pairs.join(_of_form(pairs, signals.morphynet))
    return pairs.join(_of_rivals(pairs, signals))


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


def _of_rivals(pairs: pd.DataFrame, signals: Signals) -> pd.DataFrame:
    """What the verb's other nouns, and the noun's other verbs, say of the pair."""
    of_verb, of_noun = pairs.groupby("v"), pairs.groupby("n")
    best = greatest(signals.translations.paths["by_synset"])[pairs["v"]]
    established = pairs["regular"] & (pairs["in_lefff"] | (pairs["noun_count"] > 0))
    rivals = established.groupby(pairs["v"]).transform("sum") - established
    columns = {
        # People do not coin *binement* while they have *binage*.
        "blocked": ~pairs["in_lefff"] & (pairs["noun_count"] == 0) & (rivals > 0),
        "other_verbs": of_noun["exact"].transform("sum") - pairs["exact"],
        "other_nouns": of_verb["regular"].transform("sum") - pairs["regular"],
        "count_ratio": np.log((pairs["noun_count"] + 1) / (pairs["verb_count"] + 1)),
        "rival_count": pairs["noun_count"] / (of_verb["noun_count"].transform("max") + 1),
        "rival_sources": pairs["attestations"] - of_verb["attestations"].transform("max"),
        "rival_entries": pairs["entries"] - of_noun["entries"].transform("max"),
        "rival_synsets": pairs["by_synset"] / np.maximum(best, 1e-3),
        # *Gratage* is a slip, since the rule spells *grattage* too.
        "exact_rival": pairs.groupby(["v", "suffix"])["exact"].transform("max") & ~pairs["exact"],
    }
    return pd.DataFrame(columns, index=pairs.index)
