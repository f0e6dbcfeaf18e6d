"""Whether a noun names an event or a state, learned from distant labels and without its suffix.

*Arrosage* and *arrosoir* show how event nouns and other nouns are translated, defined and used.
That carries over to *chute* and *marteau*, whose form tells nothing.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import hstack
from sklearn.linear_model import LogisticRegression

from treille.core.matrices import Matrix, codes, incidence, unit
from treille.core.stage import Inputs
from treille.knowledge.contexts import context_vectors
from treille.learning.folds import folds
from treille.learning.model import FEWEST_LABELS
from treille.methods.nominalizations.morphology import RULES
from treille.methods.nominalizations.signals.definitions import Definitions
from treille.methods.nominalizations.signals.translations import Translations
from treille.methods.nominalizations.vocabulary import Vocabulary

FOLDS = 3


@dataclass(frozen=True)
class Eventhood:
    traits: Matrix  # of each noun
    fold: NDArray[np.int64]  # of each noun
    labels: pd.DataFrame  # verb, n, event

    def scores(self, held_out: pd.Index) -> NDArray[np.float64]:
        """Log odds for each noun, from a model that saw neither it nor the verbs held out."""
        known = np.diff(self.traits.indptr) > 0
        hidden = self.labels["n"][self.labels["verb"].isin(held_out.tolist())]
        labels = self.labels[~self.labels["n"].isin(hidden)].groupby("n")["event"].mean()
        labels = labels[known[labels.index] & (labels != 0.5)] > 0.5
        scores = np.full(len(known), np.nan)
        if min(labels.sum(), (~labels).sum()) >= FEWEST_LABELS:
            for k in range(FOLDS):
                seen = labels[self.fold[labels.index] != k]
                model = LogisticRegression(solver="liblinear", dual=True, random_state=0)
                model.fit(self.traits[seen.index], seen)
                scored = known & (self.fold == k)
                scores[scored] = model.decision_function(self.traits[scored])
        return scores


def read_eventhood(
    inputs: Inputs,
    words: Vocabulary,
    translations: Translations,
    definitions: Definitions,
    vectors: Matrix,
) -> Eventhood:
    nouns, synsets = words.nouns.index, translations.english.synsets
    glossed = inputs.table("definitions", ["lemma", "pos", "definition"]).query("pos == 'n'")
    glossed["words"] = glossed["definition"].str.findall("[a-z]+")
    english = inputs.table("translations", ["lemma", "pos", "english"]).query("pos == 'n'")
    lexnames = incidence(synsets["id"], synsets["id"], None, synsets["lexname"])

    def vocabulary(table: pd.DataFrame) -> Matrix:
        table = table[["lemma", "words"]].explode("words").dropna().astype("str")
        return incidence(nouns, table["lemma"], None, table["words"]).sqrt()

    parts = [
        vocabulary(glossed),
        vocabulary(definitions.nouns),
        vocabulary(english.assign(words=english["english"].str[-3:])),
        translations.nouns.synsets,
        translations.nouns.synsets @ lexnames,
        context_vectors(inputs, nouns, "n"),
        vectors,
    ]
    cells = hstack([unit(part) for part in parts], format="csr")
    cells.indices, cells.indptr = cells.indices.astype(np.int32), cells.indptr.astype(np.int32)
    return Eventhood(cells, folds(nouns, FOLDS), _distant_labels(inputs, nouns))


def _distant_labels(inputs: Inputs, nouns: pd.Index) -> pd.DataFrame:
    """MorphyNet's nouns by their suffix, and WOLF's pairs by the morphosemantic link between."""
    derived, affixes = inputs["morphynet"], RULES["morphynet"]
    derived = derived.query("derived_pos == 'n' and kind == 'suffix'")
    event = derived["affix"].isin(affixes["event"]) & (derived["base_pos"] == "v")
    by_suffix = derived.assign(verb=derived["base"], noun=derived["derived"], event=event)
    by_suffix = by_suffix[event | derived["affix"].isin(affixes["other"])]
    wolf = inputs.table("wolf", ["lemma", "synset"])
    linked = inputs.table("morphosemantic", ["verb_synset", "noun_synset", "relation"])
    for side in ("verb", "noun"):
        linked = linked.merge(wolf.set_axis([side, f"{side}_synset"], axis=1))
    # WOLF is noisy: keep the pairs that look related in French too.
    linked = linked[linked["verb"].str[:3] == linked["noun"].str[:3]]
    linked["event"] = linked["relation"].isin(["event", "state"])
    labels = pd.concat([by_suffix, linked], ignore_index=True)
    labels["n"] = codes(labels["noun"], nouns)
    return labels.loc[labels["n"] >= 0, ["verb", "n", "event"]]
