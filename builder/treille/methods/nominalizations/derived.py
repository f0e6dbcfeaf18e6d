"""Morphological candidates, and the signals that tell *construction* from *portion*."""

import pandas as pd

from treille.core.matrices import strongest
from treille.core.stage import Inputs
from treille.methods.nominalizations.english import Bridge
from treille.methods.nominalizations.morphology import (
    alike,
    bare_stem,
    derivations,
    skeleton,
    suffixes,
)
from treille.methods.nominalizations.vocabulary import Vocabulary

STEM_KINDS = ["plain", "participle", "learned", "irregular"]
REGULAR = ["ement", "age", "ation", "ion", "ition", "aison", "ance", "ence"]
TRANSLATED = 15  # the nouns of each verb, by way of English, that are tried for a likeness
SHARED_START = 3  # letters; the paper's edit distance alone would relate *former* and *fermeture*


def derived_candidates(
    inputs: Inputs, words: Vocabulary, bridge: Bridge
) -> tuple[pd.DataFrame, pd.Index]:
    """The pairs of one family whose noun may name an event; and the nouns of participants."""
    simple = words.nouns.index[~words.nouns.index.str.contains(" ")]
    found = derivations(words.verbs.index, simple, inputs["lefff"])
    feminine = words.nouns["feminine"].reindex(found["noun"]).to_numpy()
    found = found[
        ~((found["gender"] == "m") & (feminine == 1) | (found["gender"] == "f") & (feminine == 0))
        # Only its gender tells *lueur* from *tueur*, so there it must be known.
        & ~((found["gender"] == "f") & (found["suffix"] == "eur") & (feminine != 1))
    ]
    participants = pd.Index(found["noun"][found["names"] == "participant"].unique())
    morphynet = inputs["morphynet"]
    irregular = _irregular(morphynet, words, bridge)
    irregular = irregular[participants.get_indexer(irregular["noun"]) < 0]
    pairs = pd.concat([found[found["names"] == "event"], irregular])
    pairs = words.numbered(pairs.drop_duplicates(["verb", "noun"]).sort_values(["verb", "noun"]))
    pairs = _with_signals(pairs.drop(columns=["gender", "names"]), morphynet)
    return pairs, participants


def _irregular(morphynet: pd.DataFrame, words: Vocabulary, bridge: Bridge) -> pd.DataFrame:
    """Pairs that no rule gives, but that look alike and that MorphyNet or English relates."""
    cells = strongest(bridge.paths["by_word"] + bridge.paths["by_synset"], TRANSLATED).tocoo()
    listed = morphynet.query("base_pos == 'v' and derived_pos == 'n' and kind == 'suffix'")
    listed = listed[listed["derived"].str.endswith(tuple(REGULAR))]
    listed = listed.rename(columns={"base": "verb", "derived": "noun"})
    pairs = pd.concat(
        [listed.assign(listed=True), words.pairs(cells.row, cells.col).assign(listed=False)]
    )
    pairs["stem"] = pd.array([bare_stem(verb) for verb in pairs["verb"].tolist()], dtype="str")
    stems, nouns = skeleton(pairs["stem"]), skeleton(pairs["noun"])
    start = stems.str[:SHARED_START] == nouns.str[:SHARED_START]
    start &= ~pairs["noun"].str.contains(" ")
    pairs = pairs.assign(key=stems, noun_key=nouns)[start.to_numpy()]
    columns = ["verb", "noun", "key", "noun_key", "listed"]
    related = [
        listed or noun_key.startswith(key) or alike(verb, noun)
        for verb, noun, key, noun_key, listed in pairs[columns].to_numpy().tolist()
    ]
    pairs = pairs.loc[related, ["verb", "noun", "stem"]]
    ending = pairs["noun"].str.extract(f"({'|'.join(REGULAR)})$", expand=False).fillna("")
    return pairs.assign(stem_kind="irregular", suffix=ending, exact=False)


def _with_signals(pairs: pd.DataFrame, morphynet: pd.DataFrame) -> pd.DataFrame:
    endings = suffixes().query("names == 'event'")["suffix"]
    verb, noun = pairs["verb"], pairs["noun"]
    links = pd.Index((morphynet["base"] + " " + morphynet["derived"]).unique())
    made = morphynet.query("derived_pos == 'n' and kind == 'suffix'")
    bases = made.groupby("derived").size().reindex(noun, fill_value=0).to_numpy()
    listed = links.get_indexer(verb + " " + noun) >= 0
    exact = pairs["exact"].astype(bool)
    regular = pairs["suffix"].isin(REGULAR)
    # Spellings of one noun: *brûlage* and *brulage*.
    spelling = pairs.groupby([verb, skeleton(noun)])["noun"]
    return pairs.assign(
        exact=exact,
        **{f"{kind}_stem": pairs["stem_kind"] == kind for kind in STEM_KINDS},
        **{f"ends_{suffix}": pairs["suffix"] == suffix for suffix in endings},
        regular=regular,
        stem_length=pairs["stem"].str.len(),
        first_group=verb.str.endswith("er"),
        factitive=verb.str.endswith(("iser", "ifier")),
        iterative=verb.str.match("r[eé]|dé|sur|contre|auto"),
        # *Addition* and *radiographie* name events even though their verbs come from them.
        suffixed=noun.str.contains("(?:ion|ade|graphie|scopie|tomie|yse|ise)$"),
        listed=listed,
        denominal=links.get_indexer(noun + " " + verb) >= 0,
        other_bases=bases - listed,
        other_verbs=exact.groupby(noun).transform("sum") - exact,
        other_nouns=regular.groupby(verb).transform("sum") - regular,
        spellings=spelling.transform("size"),
    )
