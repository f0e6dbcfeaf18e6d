"""Dense word vectors: the shipped ones of a large corpus, moved by the build's own text.

Nouns, verbs and adjectives each have their own space: a cosine compares words of one kind only.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.extmath import randomized_svd

from treille.core.matrices import Matrix, Names, Values, codes, names_of, ratio, scaled
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.knowledge.contexts import context_vectors
from treille.knowledge.frequencies import word_keys
from treille.sources.statistics import SOURCE, read_counts, read_vectors

PARTS_OF_SPEECH = ("n", "v", "a")
DIMENSIONS = 128
FEWEST_WORDS = 3  # that a context must have, to take part
FEWEST_CONTEXTS = 2  # that a word must have, to get a vector from the build's text
WELL_ATTESTED = 50  # contexts; a word with this many weighs half in choosing the axes
RIDGE = 1e-3


def embed_words(inputs: Inputs, tally: Tally) -> Tables:
    """`word_vectors`: each `lemma` and `pos`, and its unit `vector`, as the bytes of float16s."""
    folder, own = inputs.source(SOURCE), inputs.table("word_counts", ["lemma", "pos", "count"])
    shipped, vectors = own[:0], np.zeros((0, DIMENSIONS), np.float32)
    if folder:
        shipped, vectors = read_vectors(folder)
        shipped = shipped.merge(read_counts(folder)[0], how="left")
        tally.count(SOURCE, "word vectors", len(shipped))
    parts = []
    for pos in PARTS_OF_SPEECH:
        seen, known = own[own["pos"] == pos], shipped[shipped["pos"] == pos]
        lemmas = names_of(seen["lemma"], known["lemma"])
        given = np.zeros((len(lemmas), vectors.shape[1]), np.float32)
        given[codes(known["lemma"], lemmas)] = unit_rows(vectors[known.index])
        contexts = shared_contexts(context_vectors(inputs, lemmas, pos))
        induced = induce(contexts, given) if len(known) else reduce(contexts)
        blend = unit_rows(given * _counts(known, lemmas) + induced * _counts(seen, lemmas))
        cells = pd.Series([row.tobytes() for row in blend.astype(np.float16)], dtype=object)
        parts.append(
            pd.DataFrame({"lemma": lemmas, "pos": pos, "vector": cells})[blend.any(axis=1)]
        )
    return {"word_vectors": pd.concat(parts, ignore_index=True)}


def word_vectors(inputs: Inputs, lemmas: Names, pos: Names | str) -> Values:
    """A unit row for each word, or a row of zeros. Those of rare words are the least reliable."""
    table = inputs["word_vectors"]
    if table.empty:
        return np.zeros((len(lemmas), DIMENSIONS), np.float32)
    vectors = np.frombuffer(b"".join(table["vector"]), np.float16).reshape(len(table), -1)
    rows = codes(word_keys(lemmas, pos), word_keys(table["lemma"], table["pos"]))
    return vectors[rows].astype(np.float32) * (rows >= 0)[:, None]


def shared_contexts(contexts: Matrix) -> Matrix:
    """Without the contexts and the words that are too rare to place."""
    contexts = contexts[:, np.flatnonzero((contexts > 0).sum(axis=0) >= FEWEST_WORDS)]
    return scaled(contexts, (contexts > 0).sum(axis=1) >= FEWEST_CONTEXTS)


def reduce(contexts: Matrix, iterations: int = 2) -> Values:
    """Truncated SVD. Well-attested words choose the axes, and all are projected on them."""
    support = np.diff(contexts.indptr)
    if min(np.count_nonzero(support), contexts.shape[1]) <= DIMENSIONS:
        return np.zeros((contexts.shape[0], DIMENSIONS), np.float32)
    trusted = scaled(contexts, np.sqrt(support / (support + WELL_ATTESTED)))
    _, strengths, axes = randomized_svd(trusted, DIMENSIONS, n_iter=iterations, random_state=0)
    return unit_rows(contexts @ axes.T * ratio(1, np.sqrt(strengths)))


def induce(contexts: Matrix, given: Values) -> Values:
    """Vectors in the space of the given ones, from contexts alone (à la carte: Khodak et al. 2018).

    A context is the mean of its other words' given vectors, and a word the sum of its contexts.
    A linear map, fitted on the words that have a given vector, takes that sum to the vector.
    """
    known = np.asarray(given.any(axis=1))
    centred = (given - given[known].mean(axis=0)) * known[:, None]
    cells = scaled(contexts, columns=ratio(1, (contexts > 0).sum(axis=0)))
    own_part = (cells * contexts).sum(axis=1)
    summed = unit_rows(cells @ (contexts.T @ centred) - own_part[:, None] * centred)
    support = np.diff(contexts.indptr)
    weighted = summed * (known * support / (support + WELL_ATTESTED))[:, None].astype(np.float32)
    ridge = (RIDGE * known.sum()) * np.eye(given.shape[1])
    linear_map = np.linalg.solve(weighted.T @ summed + ridge, weighted.T @ given)
    return unit_rows(summed @ linear_map.astype(np.float32))


def unit_rows(vectors: NDArray) -> Values:
    return ratio(vectors, np.linalg.norm(vectors, axis=1, keepdims=True))


def _counts(words: pd.DataFrame, lemmas: pd.Index) -> Values:
    """As a column."""
    return words.set_index("lemma")[["count"]].reindex(lemmas).fillna(0).to_numpy(np.float32)
