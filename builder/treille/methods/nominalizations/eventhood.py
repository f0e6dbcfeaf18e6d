"""Whether a noun names an event, learned from distant labels and judged without its suffix.

*Arrosage* and *arrosoir* show what event nouns and other nouns translate to and occur with. That
carries over to *chute* and *marteau*, whose form tells nothing.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from sklearn.linear_model import LogisticRegression

from treille.core.matrices import unit
from treille.core.stage import Inputs
from treille.learning.model import FEWEST_LABELS
from treille.methods.nominalizations.english import Bridge
from treille.methods.nominalizations.morphology import rules
from treille.methods.nominalizations.vocabulary import Vocabulary, traits

EVENT_SUFFIXES = ["age", "ment", "ation", "tion", "ion", "ition", "aison"]
OTHER_SUFFIXES = [
    "eur",
    "euse",
    "ateur",
    "trice",
    "oir",
    "oire",
    "ier",
    "ière",
    "ant",
    "ette",
    "et",
]
FOLDS = 3


@dataclass(frozen=True)
class Eventhood:
    traits: csr_array  # of each noun
    labels: pd.DataFrame  # verb, noun, n, event

    def scores(self, held_out: pd.Index) -> NDArray[np.float64]:
        """Log odds for each noun, from a model that saw neither it nor the verbs held out."""
        known = np.diff(self.traits.indptr) > 0
        hidden = self.labels["n"][self.labels["verb"].isin(held_out.tolist())]
        labels = self.labels[~self.labels["n"].isin(hidden)].groupby("n")["event"].mean()
        labels = labels[known[labels.index] & (labels != 0.5)] > 0.5
        scores = np.full(len(known), np.nan)
        if min(labels.sum(), (~labels).sum()) >= FEWEST_LABELS:
            fold = np.arange(len(known)) % FOLDS
            for k in range(FOLDS):
                seen = labels[fold[labels.index] != k]
                model = LogisticRegression(solver="liblinear", dual=True, random_state=0)
                model.fit(self.traits[seen.index], seen)
                scored = known & (fold == k)
                scores[scored] = model.decision_function(self.traits[scored])
        return scores


def read_eventhood(
    inputs: Inputs, words: Vocabulary, bridge: Bridge, cooccurrences: pd.DataFrame
) -> Eventhood:
    nouns, english, synsets = words.nouns.index, bridge.nouns.english, bridge.synsets
    governed = cooccurrences[cooccurrences["dependent_pos"] == "n"]
    heading = cooccurrences[cooccurrences["head_pos"] == "n"]
    modified = heading[heading["slot"] == "amod"]
    defined = inputs.table("definitions", ["lemma", "pos", "definition"]).query("pos == 'n'")
    defined = (
        defined.assign(word=defined["definition"].str.findall("[a-z]+")).explode("word").dropna()
    )
    parts = [
        traits(nouns, defined["lemma"], defined["word"]),
        bridge.nouns.synsets,
        bridge.nouns.synsets @ traits(synsets.index, synsets.index, synsets["lexname"]),
        bridge.nouns.words @ traits(english, english, english.str[-3:]),
        traits(nouns, governed["dependent"], governed["head"] + " " + governed["slot"]),
        traits(nouns, modified["head"], modified["dependent"]),
        traits(nouns, heading["head"], heading["slot"]),
    ]
    cells = csr_array(hstack([unit(csr_array(part)) for part in parts]), dtype=np.float64)
    cells.indices, cells.indptr = cells.indices.astype(np.int32), cells.indptr.astype(np.int32)
    return Eventhood(cells, _distant_labels(inputs, nouns))


def event_uses(words: Vocabulary, cooccurrences: pd.DataFrame) -> pd.DataFrame:
    """How often each noun is used as event nouns are: *pendant la*, *faire une*, *de X par Y*."""
    slot, head = cooccurrences["slot"], cooccurrences["head"]
    governed, heading = (cooccurrences[f"{end}_pos"] == "n" for end in ("dependent", "head"))
    temporal = [preposition for (preposition,) in rules("temporal", "preposition")]
    uses = {
        "in_time": ("dependent", governed & slot.isin(temporal)),
        "with_faire": ("dependent", governed & (slot == "obj") & (head == "faire")),
        "with_de": ("head", heading & (slot == "de")),
        "with_par": ("head", heading & (slot == "par")),
    }
    counts = {
        name: cooccurrences.loc[rows, [end, "count"]].groupby(end)["count"].sum()
        for name, (end, rows) in uses.items()
    }
    table = pd.DataFrame(counts).reindex(words.nouns.index).fillna(0)
    seen = words.nouns["noun_count"]
    return table.div(seen.where(seen > 0) + 10, axis=0).reset_index(drop=True)


def _distant_labels(inputs: Inputs, nouns: pd.Index) -> pd.DataFrame:
    """MorphyNet's nouns by their suffix, and WOLF's pairs by the morphosemantic link between."""
    derived = inputs["morphynet"].query("derived_pos == 'n' and kind == 'suffix'")
    event = derived["affix"].isin(EVENT_SUFFIXES) & (derived["base_pos"] == "v")
    by_suffix = derived.assign(verb=derived["base"], noun=derived["derived"], event=event)
    by_suffix = by_suffix[event | derived["affix"].isin(OTHER_SUFFIXES)]
    wolf = inputs.table("wolf", ["lemma", "synset"])
    linked = inputs.table("morphosemantic", ["verb_synset", "noun_synset", "relation"])
    for side in ("verb", "noun"):
        linked = linked.merge(wolf.set_axis([side, f"{side}_synset"], axis=1))
    # WOLF is noisy: keep the pairs that look related in French too.
    linked = linked[linked["verb"].str[:3] == linked["noun"].str[:3]]
    linked["event"] = linked["relation"] == "event"
    labels = pd.concat([by_suffix, linked])[["verb", "noun", "event"]]
    labels["n"] = nouns.get_indexer(labels["noun"])
    return labels[labels["n"] >= 0].reset_index(drop=True)
