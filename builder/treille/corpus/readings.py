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


class Spans(NamedTuple):
    """Distinct pieces of a text, which their hashes tell apart. That of the blank is 0."""

    data: np.ndarray
    hashes: np.ndarray
    starts: np.ndarray
    ends: np.ndarray

    def take(self, places: np.ndarray) -> "Spans":
        return Spans(self.data, self.hashes[places], self.starts[places], self.ends[places])

    def texts(self) -> list[str]:
        data, bounds = self.data.data, zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        return [str(data[start:end], "utf-8") for start, end in bounds]


class Readings:
    def __init__(self, read: Callable[[str, str], Word]) -> None:
        self.fields = [Numbering() for _ in Word._fields]
        self._read = read
        # For each hint, the sorted hashes of the analyses met, and a row of numbers for each.
        self._known: dict[str, tuple[np.ndarray, np.ndarray]] = {}
        self._lock = threading.Lock()

    def encode(self, analyses: Spans, hint: str) -> np.ndarray:
        """A row for each field of Word, with its number for each analysis, even a blank."""
        order = np.argsort(analyses.hashes)
        wanted = analyses.hashes[order]
        with self._lock:
            blank = np.zeros(1, np.int64), np.zeros((1, len(self.fields)), np.int32)
            hashes, codes = self._known.get(hint, blank)
            places = np.searchsorted(hashes, wanted)
            new = hashes.take(places, mode="clip") != wanted
            if new.any():
                rows = self._numbered(analyses.take(order[new]).texts(), hint)
                hashes = np.insert(hashes, places[new], wanted[new])
                codes = np.insert(codes, places[new], rows, axis=0)
                self._known[hint] = hashes, codes
        found = np.empty((len(self.fields), len(order)), np.intp)
        found[:, order] = codes[places + np.cumsum(new) - new].T
        return found

    def _numbered(self, analyses: list[str], hint: str) -> np.ndarray:
        """They are read in the lexicon's order, which is much faster."""
        words = {analysis: self._read(analysis, hint) for analysis in sorted(analyses)}
        columns = zip(*map(words.__getitem__, analyses), strict=True)
        return np.column_stack([*map(Numbering.encode, self.fields, columns)])
