"""The ⟨word, synset⟩ pairs that get a score."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treille.core.matrices import (
    Codes,
    Matrix,
    Values,
    cells_at,
    matrix,
    product_terms,
)
from treille.methods.word_senses.resources import Resources

Columns: TypeAlias = dict[str, np.ndarray]  # signals by name, with a value for each pair


@dataclass(frozen=True)
class Pairs:
    """Rows of the French and of the English matrices, sorted by word."""

    words: Codes
    synsets: Codes
    shape: tuple[int, int]

    @classmethod
    def of(cls, cells: Matrix) -> "Pairs":
        cells.sum_duplicates()
        words, synsets = cells.nonzero()
        return cls(words.astype(np.int64), synsets.astype(np.int64), cells.shape)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, chosen: np.ndarray) -> "Pairs":
        return Pairs(self.words[chosen], self.synsets[chosen], self.shape)

    def matrix(self, values: ArrayLike) -> Matrix:
        return matrix(self.words, self.synsets, self.shape, values)

    def at(self, cells: Matrix) -> Values:
        return cells_at(cells, self.words, self.synsets)

    def meet(self, by_word: Matrix, by_synset: Matrix) -> tuple[Values, Values, Codes]:
        """The sum, the largest and the place of what each word shares with its synset."""
        return product_terms(by_word, by_synset, self.words, self.synsets)

    def total(self, by_word: Matrix, by_synset: Matrix) -> Values:
        return self.meet(by_word, by_synset)[0]

    def best(self, by_word: Matrix, by_synset: Matrix) -> Values:
        return self.meet(by_word, by_synset)[1]

    def table(self, resources: Resources) -> pd.DataFrame:
        words = resources.french.words[["lemma", "pos", "pronominal"]].take(self.words)
        synsets = resources.english.synsets["id"].take(self.synsets)
        return words.reset_index(drop=True).assign(synset=synsets.reset_index(drop=True))


def as_signals(columns: Columns) -> pd.DataFrame:
    """A table held in one block, whose rows are quick to pick."""
    block = np.stack(list(columns.values()), dtype=np.float32, casting="unsafe")
    return pd.DataFrame(block.T, columns=list(columns), copy=False)
