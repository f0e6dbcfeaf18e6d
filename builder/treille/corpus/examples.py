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


def ranks(tokens: Tokens, treebank: bool) -> np.ndarray:
    """A number for each sentence, then for nobody's. The lowest is the best example."""

    def per_sentence(counted: np.ndarray) -> np.ndarray:
        return np.bincount(tokens.sentence[counted], minlength=len(tokens.texts) + 1)[:-1]

    length = per_sentence(tokens.index)
    finite = tokens.inflection.among("finite", "vous") | tokens.tag.among("AUX")
    penalty = (
        np.maximum(_IDEAL[0] - length, 0)
        + np.maximum(length - _IDEAL[1] + 2, 0) // 3
        + 8 * ~pc.match_substring_regex(tokens.texts, _SENTENCE).to_numpy(zero_copy_only=False)
        + 4 * pc.match_substring_regex(tokens.texts, _CLUTTER).to_numpy(zero_copy_only=False)
        + 5 * (per_sentence(finite) == 0)
        + per_sentence(tokens.relation.among("dep", "reparandum", "discourse")) * 2
        + per_sentence(tokens.tag.among("PROPN", "X"))
        + 3 * (not treebank)  # a treebank's parse is right, and its text may be published
    )
    rank = np.minimum(penalty, 126) << _HASH_BITS | tokens.text_hashes & (1 << _HASH_BITS) - 1
    rank[pc.utf8_length(tokens.texts).to_numpy() > LONGEST] = NO_EXAMPLE
    return np.append(rank, NO_EXAMPLE)
