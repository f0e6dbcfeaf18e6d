"""Gábor et al.'s extraction: rank by Dice, filter by the event indicator, prefer morphology.

A verb keeps the frames that it takes more often than chance (PMI), and a noun's prepositions are
mapped to the verb's relations. In Dice, a lemma weighs 20 clauses. Of the ten best nouns, the
quarter least used in slots that also take clauses is dropped; the valency lexicons tell which
verbs take clauses, which the authors checked by hand. The nouns within two edits of the verb's
stem are kept, or else the best two.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from treille.core.matrices import strongest
from treille.methods.nominalizations.contexts import CLAUSES, Contexts
from treille.methods.nominalizations.morphology import alike
from treille.methods.nominalizations.vocabulary import Vocabulary

CANDIDATES = 10  # the highest-ranking nouns of each verb
LEAST_DICE = 0.05
DROPPED = 0.25  # the share of candidates that the event indicator removes
UNRELATED = 2  # the nouns kept for a verb with no morphologically related candidate
CLAUSE_SHARE = 0.05  # of a verb's complements, for it to count as taking clauses
BLOCK = 200  # verbs compared with all nouns at once
# The slot of the event noun that stands for a clause: *refuser de signer*, *refuser la signature*.
NOMINAL_SLOTS = {"OBJ": "obj", "DEOBJ": "de", "AOBJ": "à"}


def event_indicator(
    words: Vocabulary, cooccurrences: pd.DataFrame, entry_frames: pd.DataFrame
) -> NDArray[np.float64]:
    """Each noun's share of uses in slots that take clauses, times the number of those slots.

    The paper's authors checked the verbs, and chose their slots, by hand. The lexicons do it here.
    """
    rows = cooccurrences[cooccurrences["head_pos"] == "v"]
    clauses = rows["count"].where(rows["slot"].isin(CLAUSES), 0).groupby(rows["head"]).sum()
    takers = clauses.index[clauses >= CLAUSE_SHARE * rows.groupby("head")["count"].sum()]
    frames = entry_frames[entry_frames["verb"].isin(takers.tolist())]
    slots = pd.concat(
        frames[frames["pattern"].str.contains(f",{function}:(?:VPinf|Ssub)")].assign(slot=slot)
        for function, slot in NOMINAL_SLOTS.items()
    )
    slots = slots[["verb", "slot"]].drop_duplicates().rename(columns={"verb": "head"})
    uses = rows[rows["dependent_pos"] == "n"].merge(slots, on=["head", "slot"])
    uses = uses.groupby(["dependent", "head", "slot"])["count"].sum().groupby("dependent")
    weighted = (uses.sum() * uses.size()).reindex(words.nouns.index, fill_value=0)
    return (weighted / words.nouns["noun_uses"].clip(lower=1)).to_numpy(dtype=float)


def ranked(words: Vocabulary, contexts: Contexts, min_occurrences: int) -> pd.DataFrame:
    """The nouns nearest to each frequent verb, best first, with their `dice`."""
    frequent = np.flatnonzero(words.verbs["verb_uses"] >= min_occurrences)
    nouns = csr_array(contexts.nouns.T)
    parts = []
    for verbs in np.array_split(frequent, len(frequent) // BLOCK + 1):
        cells = (contexts.verbs[verbs] @ nouns).tocoo()
        dice = contexts.dice(verbs[cells.row], cells.col, cells.data)
        cells.data = np.where(dice >= LEAST_DICE, dice, 0)
        best = strongest(cells, CANDIDATES).tocoo()
        parts.append(words.pairs(verbs[best.row], best.col).assign(dice=best.data))
    candidates = pd.concat(parts, ignore_index=True)
    return candidates.sort_values(["v", "dice", "n"], ascending=[True, False, True])


def proposals(
    candidates: pd.DataFrame, indicator: NDArray[np.float64], reliable: float
) -> pd.DataFrame:
    """The pairs that the paper would propose, of those `ranked`; `reliable` is the least Dice."""
    lowest = np.argsort(indicator[candidates["n"]], kind="stable")[: int(DROPPED * len(candidates))]
    events = candidates.drop(candidates.index[lowest])
    events = events[events["dice"] >= reliable]
    pairs = zip(events["verb"].tolist(), events["noun"].tolist(), strict=True)
    events["morphological"] = np.array([alike(*pair) for pair in pairs], dtype=bool)
    related = events.groupby("v")["morphological"]
    return events[
        events["morphological"] | ~related.transform("any") & (related.cumcount() < UNRELATED)
    ]
