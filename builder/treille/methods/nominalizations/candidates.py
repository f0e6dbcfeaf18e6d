"""The nouns that may name a verb's event: those of its own family, then those of others.

The former join a suffix, or none, to an inflectional stem, a participle or a learned stem
(*destruct-*). Look-alikes are added when MorphyNet, a translation or a definition relates them
(*arrestation*). The latter include translations that share a stem in another language (*bauen*,
*Bau*), and the nouns of the paper's method.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from treille.core.matrices import Matrix, binary, cells_at, codes, scaled, strongest, without
from treille.methods.nominalizations.morphology import (
    RULES,
    alike,
    bare_stem,
    derivations,
    skeleton,
)
from treille.methods.nominalizations.signals import Signals

TRANSLATED = 15  # the nouns of each verb, by way of translations, that are tried for a resemblance
SHARED_START = 3  # letters; the paper's edit distance alone would relate *former* and *fermeture*
UNRELATED = 6  # the candidates of other families, for each verb
WEAKEST = 0.15  # the least strength of one of those
# What each path adds to that strength. A parallel is counted once for each language.
PATHS = {"by_word": 1, "by_synset": 1, "of_verb": 1, "parallels": 0.1}
WELL_ATTESTED = 5  # sources


def derived_candidates(signals: Signals) -> tuple[pd.DataFrame, pd.Series]:
    """The pairs of one family whose noun may name an event; and the nouns of participants."""
    verbs, nouns = signals.words.verbs.index, signals.words.nouns.index
    found = derivations(verbs, nouns[~nouns.str.contains(" ")], signals.forms)
    feminine = signals.words.nouns["feminine"].reindex(found["noun"]).to_numpy()
    found = found[
        ~((found["gender"] == "m") & (feminine == 1) | (found["gender"] == "f") & (feminine == 0))
        # Only its gender tells *lueur* from *tueur*, so there it must be known.
        & ~((found["gender"] == "f") & (found["suffix"] == "eur") & (feminine != 1))
    ]
    participants = found.loc[found["names"] == "participant", "noun"]
    irregular = _irregular(signals)
    irregular = irregular[codes(irregular["noun"], participants) < 0]
    pairs = pd.concat([found[found["names"] == "event"], irregular])
    pairs = pairs.drop_duplicates(["verb", "noun"]).sort_values(["verb", "noun"])
    return signals.words.numbered(pairs.drop(columns=["gender", "names"])), participants


def _irregular(signals: Signals) -> pd.DataFrame:
    """Pairs that no rule gives, but that look alike and that a lexicon or a translation relates."""
    regular, paths = RULES["suffixes"]["regular"], signals.translations.paths
    translated = strongest(paths["by_word"] + paths["by_synset"], TRANSLATED)
    listed = signals.morphynet.query("base_pos == 'v' and derived_pos == 'n' and kind == 'suffix'")
    listed = listed[listed["derived"].str.endswith(tuple(regular))]
    listed = listed.rename(columns={"base": "verb", "derived": "noun"})
    related = signals.words.pairs(*(translated + signals.definitions.cells["defined"]).nonzero())
    pairs = pd.concat([listed.assign(listed=True), related.assign(listed=False)], ignore_index=True)
    pairs["stem"] = pd.array([bare_stem(verb) for verb in pairs["verb"].tolist()], dtype="str")
    pairs = pairs.assign(key=skeleton(pairs["stem"]), noun_key=skeleton(pairs["noun"]))
    start = pairs["key"].str[:SHARED_START] == pairs["noun_key"].str[:SHARED_START]
    pairs = pairs[start & ~pairs["noun"].str.contains(" ")]
    columns = ["verb", "noun", "key", "noun_key", "listed"]
    resembling = [
        listed or noun_key.startswith(key) or alike(verb, noun)
        for verb, noun, key, noun_key, listed in pairs[columns].to_numpy().tolist()
    ]
    pairs = pairs.loc[resembling, ["verb", "noun", "stem"]]
    ending = pairs["noun"].str.extract(f"({'|'.join(regular)})$", expand=False).fillna("")
    return pairs.assign(stem_kind="irregular", suffix=ending, exact=False, regular=ending != "")


def unrelated_candidates(
    signals: Signals,
    derived: pd.DataFrame,
    own: Matrix,
    participants: pd.Series,
    eventhood: NDArray[np.float64],
) -> pd.DataFrame:
    """Each verb's likeliest nouns outside the `derived` pairs, with a rough `strength`.

    `own` holds the scores of the likely ones among those pairs, which a verb's synonyms borrow.
    """
    words, paths = signals.words, signals.translations.paths
    borrowed = _borrowed(signals.synonyms.closeness, own)
    deverbal = derived.groupby("n")["score"].max().reindex(range(len(eventhood))).to_numpy()
    eventive = np.fmax(deverbal, expit(np.nan_to_num(eventhood)))
    eventive[(codes(words.nouns.index, participants) >= 0) & ~(deverbal > 0.5)] = 0
    # A rare noun has one translation, and so matches more neatly than it deserves.
    usual = np.minimum(words.nouns["attestations"].to_numpy() / WELL_ATTESTED, 1)
    total = sum((w * paths[name] for name, w in PATHS.items()), words.cells(borrowed, "by_synonym"))
    strength = without(scaled(total, columns=eventive**2 * usual), words.cells(derived))
    named = words.cells(signals.paper) + signals.definitions.cells["defined_alone"]
    named = without(scaled(binary(named), columns=eventive > 0), words.cells(derived))
    v, n = (strongest(strength.multiply(strength >= WEAKEST), UNRELATED) + named).nonzero()
    pairs = words.pairs(v, n).assign(strength=cells_at(strength, v, n), deverbal=deverbal[n])
    return pairs.merge(borrowed, how="left", on=["v", "n"])


def _borrowed(closeness: Matrix, own: Matrix) -> pd.DataFrame:
    """The nouns `n` that a verb `v` may take from a synonym `w`: the best one for each noun."""
    close, likely = closeness.tocoo(), own.tocoo()
    synonyms = pd.DataFrame({"v": close.row, "w": close.col, "closeness": close.data})
    rows = synonyms.merge(pd.DataFrame({"w": likely.row, "n": likely.col, "base": likely.data}))
    rows["by_synonym"] = rows["closeness"] * rows["base"]
    rows = rows.sort_values("by_synonym", ascending=False, kind="stable")
    return rows.drop_duplicates(["v", "n"])
