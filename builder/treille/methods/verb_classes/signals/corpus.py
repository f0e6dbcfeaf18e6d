"""What running text says: how common a verb is, and whether it is used like a class's verbs."""

import numpy as np

from treille.core.stage import Inputs
from treille.knowledge.frequencies import frequencies_of
from treille.knowledge.vectors import word_vectors
from treille.methods.verb_classes.arrays import Dense, below_best
from treille.methods.verb_classes.signals.meaning import Meaning
from treille.methods.verb_classes.signals.syntax import similarity


def corpus_signals(inputs: Inputs, meaning: Meaning) -> dict[str, Dense]:
    """Each class is pictured by the verbs that translation votes into it."""
    verbs = meaning.readings.verbs
    alike = similarity(word_vectors(inputs, verbs, "v"), meaning.leading_votes**2)
    frequency = np.log1p(frequencies_of(inputs, verbs, "v"))[:, None]
    return {
        "corpus.similarity": alike,
        "corpus.lag": below_best(alike),
        "corpus.frequency": np.broadcast_to(frequency, alike.shape),
    }
