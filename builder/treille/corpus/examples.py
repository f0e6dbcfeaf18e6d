"""Ranking sentences as examples, by their content alone, so that no split changes the choice."""

import numpy as np
import pyarrow.compute as pc

from treille.corpus.tokens import Tokens

NO_EXAMPLE = np.iinfo(np.int64).max
LONGEST = 300  # characters
_IDEAL = (7, 16)  # tokens
_HASH_BITS = 56
_SENTENCE = r"^\p{Lu}\P{Lu}.*[.!?]$"
_CLUTTER = r"[^\pL\pM ,.'’!?-]"

# What a fault costs an example, where a missing word or a name costs 1. Set by judgement.
_FRAGMENT, _VERBLESS, _CLUTTERED, _DISFLUENCY = 8, 5, 4, 2
_NO_TREEBANK = 3  # a treebank's parse is right, and its text may be published
_WORST = 126  # the penalty must fit above the hash, and stay under NO_EXAMPLE


def ranks(tokens: Tokens, treebank: bool) -> np.ndarray:
    """A number for each sentence, then for nobody's. The lowest is the best example."""

    def per_sentence(counted: np.ndarray) -> np.ndarray:
        return np.bincount(tokens.sentence[counted], minlength=len(tokens.texts) + 1)[:-1]

    def matching(pattern: str) -> np.ndarray:
        return pc.match_substring_regex(tokens.texts, pattern).to_numpy(zero_copy_only=False)

    length = per_sentence(tokens.index)
    finite = tokens.inflection.among("finite", "vous") | tokens.tag.among("AUX")
    penalty = (
        np.maximum(_IDEAL[0] - length, 0)
        + np.maximum(length - _IDEAL[1] + 2, 0) // 3
        + _FRAGMENT * ~matching(_SENTENCE)
        + _CLUTTERED * matching(_CLUTTER)
        + _VERBLESS * (per_sentence(finite) == 0)
        + per_sentence(tokens.relation.among("dep", "reparandum", "discourse")) * _DISFLUENCY
        + per_sentence(tokens.tag.among("PROPN", "X"))
        + _NO_TREEBANK * (not treebank)
    )
    rank = np.minimum(penalty, _WORST) << _HASH_BITS | tokens.text_hashes & (1 << _HASH_BITS) - 1
    rank[pc.utf8_length(tokens.texts).to_numpy() > LONGEST] = NO_EXAMPLE
    return np.append(rank, NO_EXAMPLE)
