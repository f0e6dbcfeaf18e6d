"""What the lexicons say of a pair, before any other pair has a score."""

import pandas as pd

from treille.core.matrices import greatest_by
from treille.methods.word_senses.pairs import Pairs, as_signals
from treille.methods.word_senses.resources import Resources
from treille.methods.word_senses.signals import english, languages, traits

GROUPS = (
    *(english.votes, english.readings, english.guesses, english.neighbours, english.glosses),
    *(languages.votes, languages.readings, languages.cognates),
    *(traits.derivations, traits.wordnets, traits.word_traits, traits.synset_traits, traits.syntax),
)
# Also given as a share of the best value that the word reaches in any synset.
COMPARED = (
    *("chance", "forwards", "weight", "backwards", "reading_fit"),
    *("languages", "language_weight", "romance_cognates", "stem_languages"),
)


def lexical_signals(resources: Resources, pairs: Pairs) -> pd.DataFrame:
    signals = pd.concat([as_signals(group(resources, pairs)) for group in GROUPS], axis=1)
    compared = {}
    for name in COMPARED:
        values = signals[name].to_numpy()
        compared[f"{name}_of_best"] = values / (greatest_by(pairs.words, values) + 1e-6)
    return pd.concat([signals, as_signals(compared)], axis=1)
