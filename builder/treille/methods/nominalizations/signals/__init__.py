"""All that is gathered about verbs and nouns before any label is read."""

import pandas as pd
from scipy.sparse import csr_array

from treille.core.matrices import Matrix, incidence
from treille.core.stage import Inputs
from treille.knowledge.vectors import word_vectors
from treille.methods.nominalizations import NominalizationSettings
from treille.methods.nominalizations.contexts import read_contexts
from treille.methods.nominalizations.morphology import verb_forms
from treille.methods.nominalizations.paper import event_indicator, proposals, ranked
from treille.methods.nominalizations.signals.definitions import read_definitions
from treille.methods.nominalizations.signals.eventhood import read_eventhood
from treille.methods.nominalizations.signals.synonyms import read_synonyms
from treille.methods.nominalizations.signals.translations import read_translations
from treille.methods.nominalizations.vocabulary import read_vocabulary


class Signals:
    def __init__(self, inputs: Inputs) -> None:
        settings, triples = inputs.settings(NominalizationSettings), inputs["cooccurrences"]
        self.words = words = read_vocabulary(inputs)
        self.morphynet, self.forms = inputs["morphynet"], verb_forms(inputs)
        self.translations = read_translations(inputs, words)
        self.definitions = read_definitions(inputs, words, self.forms)
        self.contexts = read_contexts(words, triples, inputs["slot_frames"], settings.min_pmi)
        self.synonyms = read_synonyms(inputs, words, self.translations.verbs)
        self.noun_vectors = _noun_vectors(inputs, words.nouns)
        self.eventhood = read_eventhood(
            inputs, words, self.translations, self.definitions, self.noun_vectors
        )
        indicator = event_indicator(words, triples, inputs["entry_frames"])
        nearest = ranked(words, self.contexts, settings.min_occurrences)
        self.paper = proposals(nearest, indicator, settings.min_dice)
        kinds = self.translations.noun_kinds(), self.definitions.noun_kinds(words.nouns.index)
        self._nouns = pd.concat(kinds, axis=1).assign(event_indicator=indicator)

    def added_to(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """The pairs, with the signals that any candidate has."""
        sources = self.words, self.translations, self.definitions, self.contexts
        nouns = self._nouns.iloc[pairs["n"]].set_axis(pairs.index)
        return pd.concat([pairs, *(source.signals(pairs) for source in sources), nouns], axis=1)


def _noun_vectors(inputs: Inputs, nouns: pd.DataFrame) -> Matrix:
    """Sparse, since most nouns are in no text and so have none."""
    seen = nouns.index[nouns["noun_count"] > 0]
    return incidence(nouns.index, seen, seen, seen) @ csr_array(word_vectors(inputs, seen, "n"))
