"""Verbs and nouns as the complements that they take in the corpus (Gábor et al., section 3.2)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.matrices import Codes, Matrix, matrix, products
from treille.knowledge.contexts import ppmi
from treille.methods.nominalizations.morphology import RULES
from treille.methods.nominalizations.vocabulary import Vocabulary

LEMMA_WEIGHT = 20  # a complement with a lemma, against a clause or an infinitive
FEWEST_CLAUSES = 2  # in a frame; the PMI of a frame seen once is high by accident
CLAUSES = ("ccomp", "xcomp")
NOT_COMPLEMENTS = ("amod", "conj", "tel que", "est un", "obj dans")


@dataclass(frozen=True)
class Contexts:
    """A context is a verb's relation and the lemma that fills it; a noun's slots map to those."""

    verb_rows: pd.DataFrame  # cooccurrences, with `word`, `relation` and `context` numbers
    noun_rows: pd.DataFrame
    verbs: Matrix  # the weight of each context that the paper keeps for the verb
    nouns: Matrix  # 1 for each context that the noun matches
    noun_sizes: NDArray[np.float64]
    verb_pmi: Matrix  # all contexts, weighted by association, in rows of length one
    noun_pmi: Matrix

    def dice(self, verbs: Codes, nouns: Codes, shared: NDArray | None = None) -> NDArray:
        """The paper's similarity. `shared` is the weight of the common contexts, if known."""
        if shared is None:
            shared = products(self.verbs, self.nouns, verbs, nouns)
        sizes = self.verbs.sum(axis=1)[verbs] + self.noun_sizes[nouns]
        return np.minimum(2 * shared / np.maximum(sizes, 1), 1)

    def signals(self, pairs: pd.DataFrame) -> pd.DataFrame:
        verbs, nouns = pairs["v"].to_numpy(), pairs["n"].to_numpy()
        cosine = products(self.verb_pmi, self.noun_pmi, verbs, nouns)
        return pd.DataFrame({"dice": self.dice(verbs, nouns), "cosine": cosine}, pairs.index)


def read_contexts(
    words: Vocabulary, cooccurrences: pd.DataFrame, slot_frames: pd.DataFrame, min_pmi: float
) -> Contexts:
    rows = cooccurrences[
        ~cooccurrences["slot"].isin(NOT_COMPLEMENTS)
        & ((cooccurrences["dependent_pos"] == "n") | cooccurrences["slot"].isin(CLAUSES))
    ]
    rows = rows.assign(weight=np.where(rows["slot"].isin(CLAUSES), 1, LEMMA_WEIGHT))
    verbs, nouns = (
        _of(rows[rows["head_pos"] == pos], side.index)
        for pos, side in (("v", words.verbs), ("n", words.nouns))
    )
    sizes = np.bincount(nouns["word"], nouns["weight"], len(words.nouns)).astype(float)
    mapping = pd.DataFrame(RULES["relations"], columns=["slot", "relation"])
    verbs = verbs.assign(relation=verbs["slot"])
    nouns = pd.concat([nouns.assign(relation=nouns["slot"]), nouns.merge(mapping, on="slot")])
    verbs["context"], names = pd.factorize(verbs["relation"] + " " + verbs["dependent"])
    nouns["context"] = names.get_indexer(nouns["relation"] + " " + nouns["dependent"])
    nouns = nouns[nouns["context"] >= 0].reset_index(drop=True)

    def cells(side: pd.DataFrame, rows: pd.DataFrame, weight: str) -> Matrix:
        return matrix(rows["word"], rows["context"], (len(side), len(names)), rows[weight])

    kept = verbs.merge(significant_relations(slot_frames, min_pmi), on=["head", "slot"])
    noun_counts = cells(words.nouns, nouns, "count")
    return Contexts(
        verbs,
        nouns,
        cells(words.verbs, kept.drop_duplicates(["word", "context"]), "weight"),
        noun_counts.sign(),
        sizes,
        ppmi(cells(words.verbs, verbs, "count")),
        ppmi(noun_counts),
    )


def significant_relations(slot_frames: pd.DataFrame, min_pmi: float) -> pd.DataFrame:
    """The slots (`head`, `slot`) of the frames that a verb takes more often than chance.

    A verb with an object among them is transitive, and loses its subject: a noun's *de* then
    stands for the object alone.
    """
    frames = slot_frames.assign(frame=["|".join(sorted(set(s))) for s in slot_frames["slots"]])
    counts = frames.groupby(["verb", "frame"])["count"].sum()
    expected = counts.groupby("verb").transform("sum") * counts.groupby("frame").transform("sum")
    pmi = np.log(counts * counts.sum() / expected)
    kept = counts[(pmi > min_pmi) & (counts >= FEWEST_CLAUSES)].reset_index()
    slots = pd.DataFrame({"head": kept["verb"], "slot": kept["frame"].astype("str").str.split("|")})
    slots = slots.explode("slot").drop_duplicates().astype("str")
    transitive = (slots["slot"] == "obj").groupby(slots["head"]).transform("any")
    return slots[~(transitive & (slots["slot"] == "subj"))]


def _of(rows: pd.DataFrame, lemmas: pd.Index) -> pd.DataFrame:
    rows = rows.assign(word=lemmas.get_indexer(rows["head"]))
    return rows[rows["word"] >= 0].reset_index(drop=True)
