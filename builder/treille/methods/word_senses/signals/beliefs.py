"""What the other pairs say of a pair, once each has a first score: a belief.

No signal here counts a pair's own belief twice: it is taken out of every sum that would hold it.
"""

import numpy as np
import pandas as pd

from treille.core.matrices import (
    Codes,
    Matrix,
    Values,
    binary,
    cells_at,
    greatest_by,
    matrix,
    ratio,
    row_products,
    scaled,
    shares,
    without,
)
from treille.knowledge.english import ALIKE, DERIVED, UP
from treille.knowledge.vectors import word_vectors
from treille.methods.word_senses.pairs import Columns, Pairs, as_signals
from treille.methods.word_senses.resources import Resources

CREDIBLE = 0.25  # lower beliefs are not passed on


def belief_signals(resources: Resources, pairs: Pairs, belief: np.ndarray) -> pd.DataFrame:
    passed = np.where(belief >= CREDIBLE, belief, 0).astype(np.float32)
    beliefs = pairs.matrix(passed)
    columns = _rivals(pairs, belief, passed)
    for group in (_english, _colexified, _neighbours, _synonyms, _definitions, _corpus):
        columns |= group(resources, pairs, beliefs, passed)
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


def _english(resources: Resources, pairs: Pairs, beliefs: Matrix, own: Values) -> Columns:
    """The word in the other senses of the synset's words: *capital* shares most of its own."""
    english = resources.english
    shared = beliefs @ english.members
    columns = {}
    for name, values in (
        ("parallel", 1 / english.senses["polysemy"]),
        ("implied", english.senses["prior"]),
    ):
        weights = english.membership(values)
        columns[name] = pairs.total(shared, weights) - own * weights.sum(axis=1)[pairs.synsets]
    return columns | {
        "parallel_share": columns["parallel"] / english.members.sum(axis=1)[pairs.synsets]
    }


def _colexified(resources: Resources, pairs: Pairs, beliefs: Matrix, own: Values) -> Columns:
    """The word in the other senses of the synset's foreign words.

    Senses that Italian and Catalan express by one word tend to share a word in French too.
    """
    members = resources.languages.members
    polysemy, shared = members.sum(axis=0), beliefs @ members
    columns = {}
    for name, weights in (("colexified", 1), ("equivalence", ratio(1, polysemy - 1))):
        weighted = scaled(members, columns=weights)
        total = pairs.total(shared, weighted) - own * weighted.sum(axis=1)[pairs.synsets]
        words = binary(weighted).sum(axis=1)[pairs.synsets]
        columns[name] = np.where(words > 0, ratio(total, words), np.nan)
    return columns


def _neighbours(resources: Resources, pairs: Pairs, beliefs: Matrix, own: Values) -> Columns:
    """The word, or its family, in the synsets around this one."""
    english = resources.english
    up, alike = english.related(*UP), english.related(*ALIKE, both_ways=True)
    above = binary(up + english.related("SIMILAR_TO"))
    derived = english.related(*DERIVED, both_ways=True)
    fields, texts = english.fields, resources.glosses.texts
    others = np.maximum(beliefs.sum(axis=1)[pairs.words] - own, 0) + 0.5
    words = resources.french.words
    ending, distinct = pd.factorize(
        words["pos"] + words["key"].str.replace(" .*", "", regex=True).str[-3:]
    )
    endings = matrix(words.index, ending, (len(words), len(distinct)))
    family = resources.families @ beliefs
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
        "voice_belief": pairs.at(resources.french.voices @ beliefs),
    }


def _synonyms(resources: Resources, pairs: Pairs, beliefs: Matrix, own: Values) -> Columns:
    """The word's French synonyms in this synset, and in those around it."""
    english, synonyms = resources.english, resources.translations.synonyms
    holders = beliefs.T.tocsr()
    near = english.related(*UP, *ALIKE, both_ways=True)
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
        "synonym_of_rivals": total / (rivals + 0.1),
        "synonym_near": pairs.total(synonyms @ beliefs, near)
        / (synonyms.sum(axis=1)[pairs.words] + 0.1),
        "fellows": fellows / (rivals + 0.5) / (senses + 0.5),
    }


def _corpus(resources: Resources, pairs: Pairs, beliefs: Matrix, own: Values) -> Columns:
    """The mean cosine of the word's vector with those of the synset's other words, and of the
    words around the synset."""
    english, (seen, vectors) = resources.english, _vectors(resources)
    rows = np.flatnonzero(np.isin(pairs.words, seen))
    words = np.searchsorted(seen, pairs.words[rows])
    synsets, places = np.unique(pairs.synsets[rows], return_inverse=True)
    holders, up = beliefs[seen].T.tocsr(), english.related(*UP)
    near = english.related(*UP, *ALIKE, both_ways=True)[synsets]
    near += without(
        shares(up[synsets] @ up.T), matrix(np.arange(len(synsets)), synsets, near.shape)
    )
    columns = {}
    for name, weights in (("in_synset", holders[synsets]), ("around", near @ holders)):
        itself = cells_at(weights, places, words)
        others = weights.sum(axis=1)[places] - itself
        total = row_products(vectors, weights @ vectors, words, places) - itself
        columns[f"similarity_{name}"] = cosine = np.full(len(pairs), np.nan)
        cosine[rows] = np.where(others > CREDIBLE / 2, total / np.maximum(others, 1e-3), np.nan)
        columns[f"similarity_{name}_gap"] = greatest_by(pairs.words, cosine) - cosine
    return columns


def _vectors(resources: Resources) -> tuple[Codes, Values]:
    """The words that have a vector, which few do, and their vectors."""
    words = resources.french.words[resources.frequency > 0]
    vectors = word_vectors(resources.inputs, words["lemma"], words["pos"])
    placed = vectors.any(axis=1)
    return words.index.to_numpy()[placed], vectors[placed]


def _definitions(resources: Resources, pairs: Pairs, beliefs: Matrix, own: Values) -> Columns:
    """The words that define the word, or share its translations, in and above the synset."""
    languages, up = resources.languages, resources.english.related(*UP, "SIMILAR_TO")
    defining = languages.synonyms_given @ beliefs
    total, best, _ = pairs.meet(languages.synonyms, beliefs.T.tocsr())
    return {
        "defining_in_synset": pairs.at(defining),
        "defining_in_hypernym": pairs.best(defining, up + up @ up / 2),
        "foreign_synonym_share": total / (languages.synonyms.sum(axis=1)[pairs.words] + 0.1),
        "foreign_synonym_best": best,
    }
