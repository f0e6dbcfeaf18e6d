"""Sparse context vectors: words by their dependency contexts in the build's corpus, as PPMI.

A context is a slot and the word at its other end: *seau* has "object of *remplir*", and *remplir*
has "with the object *seau*".
"""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from treille.core.matrices import Matrix, Names, cells_at, codes, matrix, unit
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.knowledge.french import WORD
from treille.knowledge.frequencies import word_keys
from treille.sources.statistics import CONTEXT, SOURCE, read_noun_contexts

DAMPING = 0.75  # the power of a count, so that no set phrase outweighs a word's other uses
RARE_CONTEXT = 5  # a context with this many (damped) uses weighs half
_TRIPLE = ["head", "head_pos", "pronominal", "slot", "dependent", "dependent_pos", "count", "bare"]


def weigh_contexts(inputs: Inputs, tally: Tally) -> Tables:
    """The contexts that two words or more of one part of speech share, and their uses.

    `contexts` has a `slot`, and the word (`lemma`, `pos`, `pronominal`) that `is_head` of it or is
    its dependent. `word_contexts` has a word, a `context` (a row number of the former), their
    `count`, their `weight`, and an `example` (an id of `sentences`, or -1).
    """
    uses = _uses(inputs.table("cooccurrences", _TRIPLE).assign(example=_first_examples(inputs)))
    key = [f"context_{column}" for column in CONTEXT]
    column = uses.groupby(["pos", *key], sort=False).ngroup().to_numpy()
    shared = np.bincount(column)[column] > 1
    uses = uses[shared].assign(context=pd.factorize(column[shared])[0].astype(np.int32))
    contexts = uses.drop_duplicates("context")[key].set_axis(CONTEXT, axis=1)
    uses = uses[[*WORD, "context", "count", "example"]].assign(weight=np.float32(0))
    for _, part in uses.groupby("pos"):
        words = part.groupby(WORD, sort=False).ngroup()
        uses.loc[part.index, "weight"] = _ppmi(words, part["context"], part["count"])
    tally.count("contexts", "dependency contexts", len(contexts))
    return {
        "contexts": contexts.reset_index(drop=True),
        "word_contexts": uses.reset_index(drop=True),
    }


def context_vectors(
    inputs: Inputs, lemmas: Names, pos: Names | str, pronominal: Names | None = None
) -> Matrix:
    """A unit row for each distinct word, or an empty one. Its columns are the rows of `contexts`.

    Without `pronominal`, a verb's pronominal uses are merged with its others. Words of two parts
    of speech share no column.
    """
    uses = inputs.table("word_contexts", [*WORD, "context", "weight"])
    wanted, known = word_keys(lemmas, pos), word_keys(uses["lemma"], uses["pos"])
    if pronominal is not None:
        wanted = wanted.mask(np.asarray(pronominal, bool), "se " + wanted)
        known = known.mask(uses["pronominal"], "se " + known)
    shape = len(wanted), int(uses["context"].to_numpy().max(initial=0)) + 1
    return unit(matrix(codes(known, wanted), uses["context"], shape, uses["weight"]))


def noun_contexts(inputs: Inputs, lemmas: Names) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The contexts of some distinct nouns, in the shipped statistics and the build's text together.

    The two tables are like `contexts` and `word_contexts`, but a `noun` is its place in `lemmas`.
    """
    contexts, own = inputs["contexts"], inputs["word_contexts"].query("pos == 'n'")
    shipped = own[:0]
    if folder := inputs.source(SOURCE):
        shipped_contexts, shipped = read_noun_contexts(folder)
        shipped["context"] += len(contexts)
        contexts = pd.concat([contexts, shipped_contexts], ignore_index=True)
    merged = contexts.groupby(CONTEXT, sort=False).ngroup().to_numpy()
    contexts = contexts.drop_duplicates(ignore_index=True)

    def cells(uses: pd.DataFrame, values: pd.Series) -> Matrix:
        shape = len(lemmas), len(contexts)
        return matrix(codes(uses["lemma"], lemmas), merged[uses["context"]], shape, values)

    counts = cells(own, own["count"]) + cells(shipped, shipped["count"])
    nouns, columns = counts.nonzero()
    uses = {
        "noun": nouns,
        "context": columns,
        "count": cells_at(counts, nouns, columns).astype(np.int32),
        "weight": cells_at(ppmi(counts), nouns, columns),
        "example": cells_at(cells(own, own["example"] + 1), nouns, columns).astype(np.int32) - 1,
    }
    return contexts, pd.DataFrame(uses)


def ppmi(counts: Matrix) -> Matrix:
    """The same weighting, in unit rows, for a method that counts contexts in its own way."""
    cells = counts.tocoo()
    return unit(matrix(cells.row, cells.col, counts.shape, _ppmi(cells.row, cells.col, cells.data)))


def _ppmi(words: NDArray, contexts: NDArray, counts: NDArray) -> NDArray[np.float32]:
    """Positive pointwise mutual information, discounted for low counts (Pantel and Lin 2002)."""
    count = np.asarray(counts, float) ** DAMPING
    of_word, of_context = (np.bincount(side, count)[side] for side in (words, contexts))
    pmi = np.log(count * count.sum() / (of_word * of_context)).clip(0)
    discount = count / (count + 1) * of_context / (of_context + RARE_CONTEXT)
    return (pmi * discount).astype(np.float32)


def _uses(triples: pd.DataFrame) -> pd.DataFrame:
    """Each triple as a use of its head, and as a use of its dependent."""
    # An object without a determiner is part of a fixed expression: prendre feu, faire route.
    count = triples["count"] - triples["bare"] * (triples["slot"] == "obj")
    triples = triples.assign(count=count)[count > 0]
    head = triples[["head", "head_pos", "pronominal"]].set_axis(WORD, axis=1)
    dependent = triples[["dependent", "dependent_pos"]].assign(pronominal=False)
    dependent = dependent.set_axis(WORD, axis=1)

    def side(words: pd.DataFrame, others: pd.DataFrame, is_head: bool) -> pd.DataFrame:
        contexts = others.assign(slot=triples["slot"], is_head=is_head).add_prefix("context_")
        return pd.concat([words, contexts, triples[["count", "example"]]], axis=1)

    # Names, pronouns and clauses have no part of speech. Coordinations already go both ways.
    is_word = (triples["dependent_pos"] != "") & (triples["slot"] != "conj")
    sides = side(head, dependent, False), side(dependent, head, True)[is_word]
    return pd.concat(sides, ignore_index=True)


def _first_examples(inputs: Inputs) -> NDArray[np.int32]:
    """The best sentence of each triple, or -1. Pandas would make an array for every row."""
    examples = inputs.arrow("cooccurrences", ["examples"])["examples"]
    examples = examples.cast(pa.list_(pa.int64()))
    lengths = pc.list_value_length(examples).to_numpy()
    flat = np.append(pc.list_flatten(examples).to_numpy(), -1).astype(np.int32)
    return flat[np.where(lengths > 0, np.cumsum(lengths) - lengths, -1)]
