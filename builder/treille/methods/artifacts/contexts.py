"""What the corpus says of a noun: the predicates that take it, and the nouns beside it."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.extmath import randomized_svd

from treille.core.matrices import codes, matrix
from treille.methods.artifacts.groups import TINY, unit_weights

DIMENSIONS = 96
FEWEST_NOUNS = 5  # that a predicate must take, to have a part in the embedding
RELATIONS = ["conj", "tel que", "est un"]
PREDICATE = ["word", "pos", "pronominal", "slot", "governs"]


def read_predicates(nouns: pd.Index, triples: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The predicates, each a word with a slot, and their uses with each noun.

    A predicate `governs` its noun (remplir + obj, plein + amod), or is only its complement
    (bouteille de vin), which helps to compare nouns but is no predicate in the paper's sense.
    """
    # An object without a determiner is part of a fixed expression: prendre feu, faire route.
    count = triples["count"] - triples["bare"] * (triples["slot"] == "obj")
    triples = triples.assign(count=count)[(count > 0) & ~triples["slot"].isin(RELATIONS)]
    below = triples[triples["dependent_pos"] == "n"]
    above = triples[triples["head_pos"] == "n"]
    sides = [
        _side(nouns, below, "dependent", "head").assign(governs=True),
        _side(nouns, above, "head", "dependent").assign(governs=above["slot"] == "amod"),
    ]
    uses = pd.concat(sides, ignore_index=True).query("noun >= 0")
    groups = uses.groupby(PREDICATE, sort=False)
    uses = uses.assign(predicate=groups.ngroup())
    predicates = uses.drop_duplicates("predicate")[PREDICATE].assign(
        total=np.bincount(uses["predicate"], uses["count"]),
        nouns=np.bincount(uses["predicate"]),
    )
    shared = predicates["nouns"].to_numpy() >= 2
    uses = uses.loc[shared[uses["predicate"]], ["noun", "predicate", "count", "example"]]
    uses["predicate"] = (np.cumsum(shared) - 1).astype(np.int32)[uses["predicate"]]
    uses = uses.iloc[np.argsort(uses["noun"].to_numpy(), kind="stable")]
    return predicates[shared].reset_index(drop=True), uses.assign(weight=_association(uses))


def _side(nouns: pd.Index, triples: pd.DataFrame, noun: str, word: str) -> pd.DataFrame:
    return triples[["pronominal", "slot", "count", "example"]].assign(
        noun=codes(triples[noun], nouns), word=triples[word], pos=triples[f"{word}_pos"]
    )


def _association(uses: pd.DataFrame) -> NDArray[np.float32]:
    """Positive PMI of damped counts, discounted where they are low, as unit rows."""
    count = uses["count"].to_numpy(float) ** 0.75
    of_noun = np.bincount(uses["noun"], count)[uses["noun"]]
    of_predicate = np.bincount(uses["predicate"], count)[uses["predicate"]]
    pmi = np.log(count * count.sum() / (of_noun * of_predicate)).clip(0)
    discount = count / (count + 1) * of_predicate / (of_predicate + 5)
    return unit_weights(uses["noun"], pmi * discount)


def embed(size: int, predicates: pd.DataFrame, uses: pd.DataFrame) -> pd.DataFrame:
    """A unit vector for each noun, by SVD of its predicates: near nouns need share none."""
    uses = uses[predicates["nouns"].to_numpy()[uses["predicate"]] >= FEWEST_NOUNS]
    seen, rows = np.unique(uses["noun"], return_inverse=True)
    kept, columns = np.unique(uses["predicate"], return_inverse=True)
    vectors = np.zeros((size, DIMENSIONS), np.float32)
    if min(len(seen), len(kept)) > DIMENSIONS:
        profiles = matrix(rows, columns, (len(seen), len(kept)), uses["weight"])
        # The axes are drawn from well-attested nouns; the others are only projected on them.
        support = np.bincount(rows)
        trusted = matrix(
            rows, columns, profiles.shape, uses["weight"] * np.sqrt(support / (support + 50))[rows]
        )
        _, strengths, axes = randomized_svd(trusted, DIMENSIONS, n_iter=2, random_state=0)
        vectors[seen] = profiles @ axes.T / np.sqrt(strengths + TINY)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + TINY
    return pd.DataFrame(vectors.round(3)).add_prefix("axis ")


def read_relations(nouns: pd.Index, triples: pd.DataFrame) -> pd.DataFrame:
    """Pairs of nouns: coordinated, or `other` being said to be the kind of `noun`."""
    pairs = triples[
        triples["slot"].isin(RELATIONS)
        & (triples["head_pos"] == "n")
        & (triples["dependent_pos"] == "n")
    ]
    return (
        pairs[["count", "example"]]
        .assign(
            noun=codes(pairs["dependent"], nouns),
            other=codes(pairs["head"], nouns),
            coordinated=pairs["slot"] == "conj",
        )
        .query("noun >= 0 and other >= 0 and noun != other")
    )
