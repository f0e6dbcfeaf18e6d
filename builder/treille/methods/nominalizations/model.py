"""From candidates to scores: one model for derived nouns, then one for the others."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.ensemble import VotingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MaxAbsScaler, StandardScaler

from treille.core.stage import Inputs
from treille.core.tabular import read_table
from treille.learning.model import Model, boosted_trees
from treille.methods.nominalizations import NominalSettings
from treille.methods.nominalizations.contexts import Contexts, read_contexts
from treille.methods.nominalizations.derived import derived_candidates
from treille.methods.nominalizations.english import Bridge, read_bridge
from treille.methods.nominalizations.eventhood import Eventhood, event_uses, read_eventhood
from treille.methods.nominalizations.kin import with_kin
from treille.methods.nominalizations.morphology import DATA
from treille.methods.nominalizations.paper import event_indicator, ranked, tickets
from treille.methods.nominalizations.synonyms import read_synonyms
from treille.methods.nominalizations.unrelated import Neighbourhood
from treille.methods.nominalizations.vocabulary import Vocabulary, read_vocabulary

DESCRIPTIVE = ["v", "n", "w", "verb", "noun", "stem", "stem_kind", "suffix"]  # not signals
NOBODY = pd.Index([], dtype="str")


def _learner() -> VotingClassifier:
    """Small trees and a linear model. With a few thousand labels their mean beats either."""
    trees = boosted_trees(
        learning_rate=0.07, max_depth=5, min_samples_leaf=10, max_features=0.3, max_bins=32
    )
    linear = make_pipeline(
        SimpleImputer(add_indicator=True, keep_empty_features=True),
        MaxAbsScaler(),
        FunctionTransformer(_compressed),
        StandardScaler(),
        LogisticRegression(C=0.06, max_iter=500),
    )
    return VotingClassifier([("trees", trees), ("linear", linear)], voting="soft")


def _compressed(signals: NDArray[np.float64]) -> NDArray[np.float64]:
    """Counts and path weights have long tails, which would rule a linear model."""
    return np.arcsinh(20 * signals)


DERIVED = Model(
    "derivation",
    {"regular": 3, "exact": 1, "by_word": 4, "by_synset": 2, "means_event": 1.5, "means_thing": -2},
    bias=-2.5,
    learner=_learner(),
)
UNRELATED = Model(
    "meaning",
    {"by_word": 2.5, "by_synset": 1.5, "by_synonym": 1.5, "cosine": 2, "antonym": -5},
    bias=-2,
    learner=_learner(),
)


@dataclass(frozen=True)
class Study:
    """All that is gathered about verbs and nouns before any label is read."""

    words: Vocabulary
    bridge: Bridge
    contexts: Contexts
    eventhood: Eventhood
    near: Neighbourhood
    nouns: pd.DataFrame  # signals of each noun
    derived: pd.DataFrame  # the morphological candidates, with their signals

    def score(self, held_out: pd.Index = NOBODY) -> pd.DataFrame:
        """Every candidate with its `score`, learned with no label of the verbs held out."""
        labels = read_labels()
        labels = labels[~labels["verb"].isin(held_out.tolist())]
        eventhood = self.eventhood.scores(held_out)
        # *Arrosage* is right unless something speaks against it, and *marche* the other way round.
        kinds = (self.derived["regular"], ~self.derived["regular"])
        derived = pd.concat(_scored(DERIVED, self.derived[k], eventhood, labels) for k in kinds)
        others = self.near.candidates(derived, eventhood)
        others = _with_signals(others, self.words, self.bridge, self.contexts, self.nouns)
        others = _scored(UNRELATED, others, eventhood, labels)
        return pd.concat(
            [derived.assign(morphological=True), others.assign(morphological=False)],
            ignore_index=True,
        )


def study(inputs: Inputs) -> Study:
    settings = inputs.settings(NominalSettings)
    words = read_vocabulary(inputs)
    bridge = read_bridge(inputs, words)
    cooccurrences = inputs["cooccurrences"]
    contexts = read_contexts(words, cooccurrences, inputs["slot_frames"], settings.min_pmi)
    indicator = event_indicator(words, cooccurrences, inputs["entry_frames"])
    nouns = bridge.noun_kinds().assign(event_indicator=indicator)
    nouns = nouns.join(event_uses(words, cooccurrences))
    derived, participants = derived_candidates(inputs, words, bridge)
    proposed = tickets(
        ranked(words, contexts, settings.min_occurrences), indicator, settings.min_dice
    )
    synonyms = read_synonyms(inputs, words, bridge, contexts)
    return Study(
        words,
        bridge,
        contexts,
        read_eventhood(inputs, words, bridge, cooccurrences),
        Neighbourhood(words, bridge, synonyms, proposed, participants),
        nouns,
        with_kin(_with_signals(derived, words, bridge, contexts, nouns), bridge, synonyms),
    )


def read_labels(path: Path = DATA / "labels.tsv") -> pd.DataFrame:
    """Pairs drawn at random, and whether a language model judged each `right`."""
    columns = ["verb", "noun", "right"]
    rows = [row.cells for row in read_table(path, columns)]
    labels = pd.DataFrame(rows, columns=columns, dtype="str")
    return labels.assign(right=labels["right"] == "yes")


def _with_signals(
    pairs: pd.DataFrame, words: Vocabulary, bridge: Bridge, contexts: Contexts, nouns: pd.DataFrame
) -> pd.DataFrame:
    parts = [source.signals(pairs) for source in (words, bridge, contexts)]
    return pd.concat([pairs, *parts, nouns.iloc[pairs["n"]].set_axis(pairs.index)], axis=1)


def _scored(
    model: Model, pairs: pd.DataFrame, eventhood: NDArray[np.float64], labels: pd.DataFrame
) -> pd.DataFrame:
    pairs = pairs.assign(eventhood=eventhood[pairs["n"]])
    signals = pairs.drop(columns=DESCRIPTIVE, errors="ignore").astype(float)
    judged = pairs[["verb", "noun"]].reset_index().merge(labels)
    scorer = model.fit(signals.loc[judged["index"]], judged["right"], judged["verb"])
    return pairs.assign(score=scorer(signals), method=scorer.method)
