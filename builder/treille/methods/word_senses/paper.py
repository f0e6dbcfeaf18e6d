"""Gábor et al. (2012): synsets reached through a nominalization, with the paper's two filters.

The paper goes from a verb's nominalization to verb synsets. We also go the other way.

If just one of the synsets reached is empty, the verb fills it. Otherwise a maximum-entropy
classifier, trained on WOLF, ranks them by the nominalization's weight and the verb's lowest Dice
index with the words within three steps of the synset.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from treille.core.ids import word_id
from treille.core.matrices import (
    Codes,
    Values,
    binary,
    cells_at,
    codes,
    known_among,
    matrix,
    product_terms,
    products,
    scaled,
    strongest,
)
from treille.core.stage import Inputs
from treille.graph.scratch import ScratchGraph
from treille.knowledge.contexts import context_vectors
from treille.knowledge.french import WORD
from treille.learning.model import Model

if TYPE_CHECKING:
    from treille.methods.word_senses.resources import Resources

STEPS = 3  # of hypernymy or hyponymy, within which a synset's bag of words is gathered
CONTEXTS = 60  # the most telling contexts of each word, over which Dice is taken
CLASSIFIER = Model(
    "maximum entropy",
    weights={"nominweight": 1, "semweight": 1, "product": 1},
    bias=-1,
    learner=make_pipeline(StandardScaler(), LogisticRegression()),
)


def derivation_paths(
    inputs: Inputs, nominalizations: pd.DataFrame, wolf: pd.DataFrame
) -> pd.DataFrame:
    """Each path from a word to a synset that it may fill, from the enrichment queries.

    The columns are the candidate (lemma, pos, pronominal, synset), whether the synset is `empty`,
    and the path: `verb`, `noun`, and `via`, the other word's synset.
    """
    relations = inputs["synset_relations"]
    derivations = relations[relations["type"] == "DERIVATION"]
    synsets = inputs.table("synsets", ["id", "pos"])
    synsets = synsets[known_among(synsets["id"], derivations["from_id"])]
    senses = wolf[known_among(wolf["synset"], synsets["id"])]
    senses = senses.assign(
        from_id=word_id(senses["pos"], senses["lemma"]), to_id=senses["synset"], origin="source"
    )
    tables = {"Synset": synsets, "DERIVATION": derivations, "HAS_SENSE": senses}
    tables["NOMINALIZED_AS"] = nominalizations.drop(columns=["evidence", "sources"])
    with ScratchGraph(tables) as graph:
        verbs, nouns = graph.query("derived_verb_senses"), graph.query("derived_noun_senses")
    paths = pd.concat(
        [
            verbs.assign(lemma=verbs["verb"], pos="v"),
            nouns.assign(lemma=nouns["noun"], pos="n", pronominal=False),
        ],
        ignore_index=True,
    )
    flags = {"pronominal": bool, "empty": bool}
    paths = paths.astype(dict.fromkeys(paths, "str") | flags)
    events = inputs["morphosemantic"].query("relation in ('event', 'state')")
    steps = pd.concat(
        [
            events["verb_synset"] + events["noun_synset"],
            events["noun_synset"] + events["verb_synset"],
        ]
    )
    return paths.assign(event=codes(paths["via"] + paths["synset"], steps) >= 0)


def weigh_paths(resources: Resources) -> pd.DataFrame:
    """One row a candidate, with the paper's rule, `single_empty`, and its classifier's `weight`."""
    links = resources.nominalizations.groupby(["verb", "noun"], as_index=False)["weight"].max()
    paths = resources.paths[resources.french.find(resources.paths) >= 0]
    by_pair = paths.merge(links).groupby([*WORD, "synset"], as_index=False)
    found = by_pair.agg(empty=("empty", "first"), nominweight=("weight", "max"))
    found["single_empty"] = found["empty"] & (found.groupby(WORD)["empty"].transform("sum") == 1)
    words, synsets = resources.french.find(found), resources.english.find(found["synset"])
    found["semweight"] = _lowest_similarity(resources, words, synsets)
    found["product"] = found["nominweight"] * found["semweight"]
    # As in the paper, a filled synset is a good example if WOLF has the word there, else a bad one.
    stated = cells_at(resources.wolf, words, synsets) > 0
    signals = found[list(CLASSIFIER.weights)]
    found["weight"] = 0.0
    for pos in "vn":
        own = found["pos"] == pos
        taught = own & ~found["empty"]
        scorer = CLASSIFIER.fit(signals[taught], stated[taught], found["lemma"][taught])
        found.loc[own, "weight"] = scorer(signals[own])
    return found


def _lowest_similarity(resources: Resources, words: Codes, synsets: Codes) -> Values:
    """The lowest Dice index between each word and the other words around its synset."""
    french, english, wolf = resources.french, resources.english, resources.wolf
    contexts = context_vectors(resources.inputs, *(french.words[name] for name in WORD))
    contexts = binary(strongest(contexts, CONTEXTS))
    sizes = contexts.sum(axis=1)
    asked = sizes[words] > 0
    step = english.related("HYPERNYM", both_ways=True)
    reached = binary(matrix(synsets[asked], synsets[asked], step.shape))
    for _ in range(STEPS):
        reached = binary(reached + reached @ step)
    bags = binary(reached @ scaled(wolf, sizes > 0).T)
    shared = (
        scaled(contexts, np.isin(np.arange(french.size), words))
        @ scaled(contexts, bags.sum(axis=0) > 0).T
    ).tocoo()
    # The largest inverse is the lowest index; a word of the bag that shares nothing makes it 0.
    inverse = (
        (sizes[shared.row] + sizes[shared.col]) / (2 * shared.data) * (shared.row != shared.col)
    )
    inverses = matrix(shared.row, shared.col, shared.shape, inverse)
    others = bags.sum(axis=1)[synsets] - cells_at(bags, synsets, words)
    whole = (products(binary(inverses), bags, words, synsets) == others) & (others > 0)
    return whole / np.maximum(product_terms(inverses, bags, words, synsets)[1], 1)
