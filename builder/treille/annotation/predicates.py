"""The predicates of a block, as columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from treille.annotation.readings import Reading
from treille.corpus.tokens import Column


class Predicate(NamedTuple):
    token: int
    lemma: str  # the verb's, even for a noun
    reading: Reading
    score: float  # the chance that its class is right or, if it has none, its sense
    roles: Sequence[str]
    words: Sequence[int]  # the token of each role


@dataclass(frozen=True)
class Predicates:
    """In the order of the text."""

    token: np.ndarray
    lemma: Column
    reading: np.ndarray  # an index into `readings`
    readings: list[Reading]
    score: np.ndarray
    # A row for each role, in the order of the predicates.
    owner: np.ndarray  # an index into the columns above
    role: Column
    word: np.ndarray

    def __iter__(self) -> Iterator[Predicate]:
        bounds = self.owner.searchsorted(np.arange(len(self.token) + 1)).tolist()
        roles, words = [self.role.names[n] for n in self.role.codes.tolist()], self.word.tolist()
        columns = self.token, self.lemma.codes, self.reading, self.score
        rows = zip(*(column.tolist() for column in columns), strict=True)
        for n, (token, lemma, reading, score) in enumerate(rows):
            own = slice(bounds[n], bounds[n + 1])
            name = self.lemma.names[lemma]
            yield Predicate(token, name, self.readings[reading], score, roles[own], words[own])
