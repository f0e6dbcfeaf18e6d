"""A worker's memory of the forms that it has read, so that each is looked up once."""

import threading
from collections.abc import Callable, Sequence
from itertools import count, repeat
from typing import NamedTuple

import numpy as np


class Word(NamedTuple):
    """A form, as one analysis of it reads once repaired."""

    spelling: str  # in lower case
    plain: str  # without elision or contraction: "de" for d' and du
    lemma: str  # "" unless this is a noun, verb, adjective or adverb that is worth counting
    tag: str  # UPOS
    inflection: str  # infinitive, participle, gerund, vous (in -ez), finite, plural or ""


class Numbering(dict[str, int]):
    """Numbers strings as they come. The empty string is 0."""

    def __init__(self) -> None:
        super().__init__({"": 0})
        self.names = [""]

    def number(self, name: str) -> int:
        return int(self.encode([name])[0])

    def encode(self, names: Sequence[str]) -> np.ndarray:
        codes = np.fromiter(map(self.get, names, repeat(-1)), np.intp, len(names))
        missing = np.flatnonzero(codes < 0)
        unseen = [names[position] for position in missing.tolist()]
        first, new = len(self.names), dict.fromkeys(unseen)
        self.names += new
        self.update(zip(new, count(first)))
        codes[missing] = [*map(self.__getitem__, unseen)]
        return codes


class Readings:
    def __init__(self, read: Callable[[str, str], Word]) -> None:
        self.fields = [Numbering() for _ in Word._fields]
        self._read = read
        self._known: dict[str, tuple[Numbering, np.ndarray]] = {}
        self._lock = threading.Lock()  # a Dask worker runs several threads

    def encode(self, analyses: Sequence[str], hint: str) -> np.ndarray:
        """A row for each field of Word, with its number for each analysis, even a blank."""
        with self._lock:
            blank = Numbering(), np.zeros((len(self.fields), 1), np.intp)
            seen, codes = self._known.get(hint, blank)
            index = seen.encode(analyses)
            if new := [self._read(analysis, hint) for analysis in seen.names[codes.shape[1] :]]:
                columns = map(Numbering.encode, self.fields, zip(*new, strict=True))
                codes = np.hstack([codes, np.stack([*columns])])
            self._known[hint] = seen, codes
            return codes[:, index]
