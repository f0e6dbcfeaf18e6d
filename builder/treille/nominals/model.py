"""From candidates to scores: one model for derived nouns, then one for the others."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.nominals import NominalSettings
from treille.nominals.contexts import Contexts, read_contexts
from treille.nominals.derived import derived_candidates
from treille.nominals.english import Bridge, read_bridge
from treille.nominals.eventhood import Eventhood, read_eventhood
from treille.nominals.morphology import rules
from treille.nominals.paper import event_indicator, ranked, tickets
from treille.nominals.unrelated import Neighbourhood, synonyms
from treille.nominals.vocabulary import Vocabulary, read_vocabulary
from treille.scoring import Model, boosted_trees
from treille.stage import Inputs

DESCRIPTIVE = ["v", "n", "w", "verb", "noun", "stem", "stem_kind", "suffix"]  # not signals
NOBODY = pd.Index([], dtype="str")

_TREES = {
    "max_iter": 100,
    "learning_rate": 0.07,
    "max_depth": 4,
    "max_features": 0.3,
    "max_bins": 32,
}
DERIVED = Model(
    "derivation",
    {"regular": 3, "by_word": 4, "by_synset": 2, "means_event": 1.5, "means_thing": -2},
    bias=-1.5,
    learner=boosted_trees(**_TREES),
)
UNRELATED = Model(
    "meaning",
    {"by_word": 2.5, "by_synset": 1.5, "by_synonym": 1.5, "cosine": 2, "antonym": -5},
    bias=-2,
    learner=boosted_trees(**_TREES),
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
        labels = model_labels()
        labels = labels[~labels["verb"].isin(held_out.tolist())]
        eventhood = self.eventhood.scores(held_out)
        derived = _scored(DERIVED, self.derived, eventhood, labels)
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
    derived, participants = derived_candidates(inputs, words, bridge)
    proposed = tickets(
        ranked(words, contexts, settings.min_occurrences), indicator, settings.min_dice
    )
    return Study(
        words,
        bridge,
        contexts,
        read_eventhood(inputs, words, bridge, cooccurrences),
        Neighbourhood(words, bridge, synonyms(words, bridge), proposed, participants),
        nouns,
        _with_signals(derived, words, bridge, contexts, nouns),
    )


def model_labels() -> pd.DataFrame:
    """Candidates drawn at random, and whether a language model judged each `right`."""
    labels = pd.DataFrame(
        rules("labels", "verb", "noun", "right"), columns=["verb", "noun", "right"]
    )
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
    signals = [name for name in pairs if name not in DESCRIPTIVE]
    judged = pairs.merge(labels, on=["verb", "noun"])
    scorer = model.fit(judged[signals], judged["right"], judged["verb"])
    return pairs.assign(score=scorer(pairs[signals]), method=scorer.method)
