"""What the other pairs say of a pair, once each has a first score: a belief.

No signal here counts a pair's own belief twice: it is taken out of every sum that would hold it.
"""

import numpy as np
import pandas as pd

from treille.core.matrices import Matrix, Values, binary, matrix, shares, unit
from treille.methods.word_senses.knowledge import Knowledge
from treille.methods.word_senses.pairs import Pairs
from treille.methods.word_senses.princeton import ALIKE, DERIVED, UP
from treille.methods.word_senses.signals import Columns, as_signals

CREDIBLE = 0.25  # lower beliefs are not passed on


def context_signals(knowledge: Knowledge, pairs: Pairs, belief: np.ndarray) -> pd.DataFrame:
    passed = np.where(belief >= CREDIBLE, belief, 0).astype(np.float32)
    beliefs = pairs.matrix(passed)
    columns = _rivals(pairs, belief, passed)
    for group in (_english, _neighbours, _synonyms, _corpus):
        columns |= group(knowledge, pairs, beliefs, passed)
    # Taking a belief back out of a sum leaves a rounding error, on which trees would split.
    return as_signals(columns).round(4)


def _rivals(pairs: Pairs, belief: np.ndarray, passed: Values) -> Columns:
    """How the pair stands among the senses of its word, and among the words of its synset."""
    columns = {"belief": belief}
    for name, keys in (("word", pairs.words), ("synset", pairs.synsets)):
        group = pd.Series(passed).groupby(keys)
        best = columns[f"{name}_best"] = np.maximum(group.transform("max").to_numpy(), belief)
        columns[f"{name}_rank"] = pd.Series(-belief).groupby(keys).rank().to_numpy()
        columns[f"{name}_gap"] = best - belief
        columns[f"{name}_rivals"] = group.transform("sum").to_numpy() - passed
    return columns


def _english(knowledge: Knowledge, pairs: Pairs, beliefs: Matrix, own: Values) -> Columns:
    """The word in the other senses of the synset's words: *capital* shares most of its own."""
    princeton = knowledge.princeton
    shared = beliefs @ princeton.members
    columns = {}
    for name, values in (
        ("parallel", 1 / princeton.senses["polysemy"]),
        ("implied", princeton.senses["chance"]),
    ):
        weights = princeton.membership(values)
        columns[name] = pairs.total(shared, weights) - own * weights.sum(axis=1)[pairs.synsets]
    return columns | {
        "parallel_share": columns["parallel"] / princeton.members.sum(axis=1)[pairs.synsets]
    }


def _neighbours(knowledge: Knowledge, pairs: Pairs, beliefs: Matrix, own: Values) -> Columns:
    """The word, or its family, in the synsets around this one."""
    princeton = knowledge.princeton
    up, alike = princeton.related(*UP), princeton.related(*ALIKE, both_ways=True)
    above = binary(up + princeton.related("SIMILAR_TO"))
    derived = princeton.related(*DERIVED, both_ways=True)
    fields = matrix(
        np.arange(princeton.size),
        pd.factorize(princeton.synsets["lexname"])[0],
        (princeton.size, 64),
    )
    texts = princeton.texts
    others = np.maximum(beliefs.sum(axis=1)[pairs.words] - own, 0) + 0.5
    words = knowledge.french.words
    ending, distinct = pd.factorize(
        words["pos"] + words["key"].str.replace(" .*", "", regex=True).str[-3:]
    )
    endings = matrix(words.index, ending, (len(words), len(distinct)))
    family = knowledge.french.families @ beliefs
    return {
        "in_hypernym": pairs.best(beliefs, up),
        "in_hyponym": pairs.best(beliefs, up.T.tocsr()),
        "in_alike": pairs.best(beliefs, alike),
        "in_sisters": pairs.total(beliefs @ above, shares(above))
        - own * (above.sum(axis=1)[pairs.synsets] > 0),
        "in_field": (pairs.total(beliefs @ fields, fields) - own) / others,
        "ending_field": pairs.total(endings @ shares(endings.T @ beliefs @ fields), fields),
        "in_texts": (pairs.total(beliefs @ texts, texts) - own) / others,
        "family_in_derived": pairs.best(family, derived),
        "family_derived_share": np.where(
            derived.sum(axis=1)[pairs.synsets] > 0, pairs.total(family, shares(derived)), np.nan
        ),
        "voice_belief": pairs.at(knowledge.french.voices @ beliefs),
    }


def _synonyms(knowledge: Knowledge, pairs: Pairs, beliefs: Matrix, own: Values) -> Columns:
    """The word's French synonyms in this synset, and in those around it."""
    princeton, synonyms = knowledge.princeton, knowledge.translations.synonyms
    holders = beliefs.T.tocsr()
    near = princeton.related(*UP, *ALIKE, both_ways=True)
    total, best, _ = pairs.meet(synonyms, holders)
    rivals = np.maximum(holders.sum(axis=1)[pairs.synsets] - own, 0)
    # Words that share other synsets with this one, less the word itself and this very synset.
    shared = beliefs @ holders
    squares = holders.power(2).sum(axis=1)[pairs.synsets]
    fellows = (
        pairs.total(shared, holders)
        - shared.diagonal()[pairs.words] * own
        - own * (squares - own**2)
    )
    senses = np.maximum(beliefs.sum(axis=1)[pairs.words] - own, 0)
    return {
        "synonym_total": total,
        "synonym_best": best,
        "synonym_share": total / (synonyms.sum(axis=1)[pairs.words] + 0.1),
        "synonym_likeness": total / (rivals + 0.1),
        "synonym_near": pairs.total(synonyms @ beliefs, near)
        / (synonyms.sum(axis=1)[pairs.words] + 0.1),
        "fellows": fellows / (rivals + 0.5) / (senses + 0.5),
    }


def _corpus(knowledge: Knowledge, pairs: Pairs, beliefs: Matrix, own: Values) -> Columns:
    """The likeness of the word's contexts to those of the other words of the synset."""
    vectors = unit(knowledge.french.contexts)
    seen = np.diff(vectors.indptr) > 0
    others = (beliefs.T @ seen)[pairs.synsets] - own
    likeness = pairs.total(vectors, beliefs.T.tocsr() @ vectors) - own
    known = seen[pairs.words] & (others > CREDIBLE / 2)
    return {"corpus_likeness": np.where(known, likeness / np.maximum(others, CREDIBLE), np.nan)}
