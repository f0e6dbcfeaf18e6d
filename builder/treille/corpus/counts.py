"""Counted triples. Sums of them do not depend on how the corpus was split, or in what order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treille.core.kernels import kernel
from treille.corpus.examples import NO_EXAMPLE

EXAMPLES = 3  # for a triple
_WORD_BITS, _SLOT_BITS = 27, 9
_FIRST_MERGE = 1 << 20  # rows


def key_of(head: np.ndarray, slot: np.ndarray, dependent: np.ndarray) -> np.ndarray:
    return (head.astype(np.int64) << _SLOT_BITS | slot) << _WORD_BITS | dependent


@dataclass(frozen=True)
class Counts:
    words: pa.Array
    keys: np.ndarray  # a head, a slot and a dependent in one integer
    count: np.ndarray
    flagged: np.ndarray
    examples: np.ndarray  # a column for each key: its best sentences' ranks, then NO_EXAMPLE

    @property
    def head(self) -> np.ndarray:
        return self.keys >> _WORD_BITS + _SLOT_BITS

    @property
    def slot(self) -> np.ndarray:
        return self.keys >> _WORD_BITS & (1 << _SLOT_BITS) - 1

    @property
    def dependent(self) -> np.ndarray:
        return self.keys & (1 << _WORD_BITS) - 1

    def where(self, kept: np.ndarray) -> "Counts":
        rows = np.flatnonzero(kept) if kept.dtype == bool else kept
        columns = self.keys, self.count, self.flagged, self.examples
        return Counts(self.words, *(column.take(rows, axis=-1) for column in columns))

    def renamed(self, words: pa.Array, heads: np.ndarray, dependents: np.ndarray) -> "Counts":
        """The same rows over other words, given each old word's new number in either place."""
        keys = key_of(heads[self.head], self.slot, dependents[self.dependent])
        return Counts(words, keys, self.count, self.flagged, self.examples)


def summed(words: pa.Array, parts: Sequence[Counts]) -> Counts:
    """One row for each distinct key of parts that number these words alike."""
    group, keys = pd.factorize(np.concatenate([part.keys for part in parts]))
    count, flagged = np.zeros((2, len(keys)), np.int64)
    examples = np.full((EXAMPLES, len(keys)), NO_EXAMPLE)
    ends = np.cumsum([len(part.keys) for part in parts])
    for part, rows in zip(parts, np.split(group, ends[:-1]), strict=True):
        np.add.at(count, rows, part.count)
        np.add.at(flagged, rows, part.flagged)
        for ranks in part.examples:
            keep_best(examples, rows, ranks)
    return Counts(words, keys, count, flagged, examples)


def merged(parts: Iterable[Counts]) -> Counts:
    """The sum of counts that each have their own words. It holds about twice its result at most."""
    none = np.zeros(0, np.int64)
    held, rows = (
        [Counts(pa.array([], pa.large_string()), none, none, none, none.reshape(EXAMPLES, 0))],
        0,
    )
    for part in parts:
        held.append(part)
        rows += len(part.keys)
        if rows > max(_FIRST_MERGE, len(held[0].keys)):
            held, rows = [_merge(held)], 0
    return _merge(held) if len(held) > 1 else held[0]


def _merge(parts: list[Counts]) -> Counts:
    encoded = pc.dictionary_encode(pa.concat_arrays([part.words for part in parts]))
    ends = np.cumsum([len(part.words) for part in parts])
    numbers = np.split(encoded.indices.to_numpy(), ends[:-1])
    words = encoded.dictionary
    return summed(words, [p.renamed(words, n, n) for p, n in zip(parts, numbers, strict=True)])


@kernel
def keep_best(examples: np.ndarray, rows: np.ndarray, ranks: np.ndarray) -> None:
    """Insert each rank among its row's examples, which stay sorted and distinct."""
    for position in range(len(rows)):
        row, rank = rows[position], ranks[position]
        for place in range(len(examples)):
            if rank == NO_EXAMPLE or rank == examples[place, row]:
                break
            if rank < examples[place, row]:
                examples[place, row], rank = rank, examples[place, row]
