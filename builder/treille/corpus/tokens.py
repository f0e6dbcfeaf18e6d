"""A block of CoNLL-U as columns, with a row for each word of its well-formed sentences.

Rules are written on whole columns. The last row is a blank word, `nobody`, which is the head of
every root and the answer to every search that fails, so that columns can index each other freely.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from treille.corpus import scanner
from treille.corpus.lexicon import Lexicon, Word
from treille.corpus.reading import Block


class Fault(NamedTuple):
    """Why a sentence was skipped."""

    line: int
    problem: str


class Column:
    """A string for each token, stored as a number."""

    def __init__(self, values: Sequence[str], index: np.ndarray) -> None:
        self.numbers = {name: number for number, name in enumerate(dict.fromkeys(values))}
        self.names = list(self.numbers)
        self.codes = np.fromiter(map(self.numbers.__getitem__, values), np.intp, len(values))[index]

    def __getitem__(self, token: int) -> str:
        return self.names[self.codes[token]]

    def among(self, *names: str) -> np.ndarray:
        """Which tokens have one of these strings."""
        table = np.zeros(len(self.names), bool)
        table[[self.numbers[name] for name in names if name in self.numbers]] = True
        return table[self.codes]

    def translate(self, numbers: dict[str, int]) -> np.ndarray:
        """The number of each token's string, or 0."""
        table = np.zeros(len(self.names), np.intp)
        for name in numbers.keys() & self.numbers.keys():
            table[self.numbers[name]] = numbers[name]
        return table[self.codes]


class Tokens:
    def __init__(self, block: Block, lexicon: Lexicon) -> None:
        block.text()  # refuses what is not UTF-8
        data = np.frombuffer(block.content + b"\n", np.uint8)
        rows, sentences = _scan(data)
        sound = sentences[:-1, scanner.FAULT] == 0
        self.faults = [
            Fault(block.line + line - 1, scanner.FAULTS[fault])
            for fault, line in sentences[:-1][~sound][
                :, [scanner.FAULT, scanner.FAULT_LINE]
            ].tolist()
        ]
        self.texts, self.text_hashes = _texts(data, rows, sentences)
        sentence = np.repeat(np.arange(len(sound)), np.diff(sentences[:, scanner.FIRST_ROW]))
        kept = np.flatnonzero(sound[sentence] & (rows[:, scanner.LAST] == 0))
        self.sentence_count = int(sound.sum())
        self.sentence = np.append(sentence[kept], len(sound))  # an index into `texts`
        self.nobody = len(kept)
        self.index = np.arange(len(kept) + 1)
        self._read(data, rows[kept], lexicon)
        self.line += block.line - 1

    def _read(self, data: np.ndarray, rows: np.ndarray, lexicon: Lexicon) -> None:
        self.line, self.number, head, glued = (
            np.append(rows[:, column], 0)
            for column in (scanner.LINE, scanner.ID, scanner.HEAD, scanner.GLUED)
        )
        self.head = np.where(head > 0, self.index + head - self.number, self.nobody)
        self.glued = glued > 0  # no space follows
        self.next = np.minimum(self.index + 1, self.nobody)
        self.next[self.number[self.next] <= 1] = self.nobody
        self.previous = np.where(self.number > 1, self.index - 1, self.nobody)

        labels, index = _intern(data, rows, scanner.RELATION, scanner.RELATION_END)
        self.label = Column([*labels, ""], index)  # nsubj:pass
        self.relation = Column([label.partition(":")[0] for label in [*labels, ""]], index)  # nsubj
        analyses, index = _intern(data, rows, scanner.START, scanner.END)
        words = [*map(lexicon.word, analyses), Word("", "", "", "", "")]
        self.spelling, self.plain, self.lemma, self.tag, self.inflection = (
            Column(values, index) for values in zip(*words, strict=True)
        )

    def child(self, wanted: np.ndarray) -> np.ndarray:
        """Each token's first dependent among those wanted, or nobody."""
        found, dependents = np.full(len(self.index), self.nobody), np.flatnonzero(wanted)
        np.minimum.at(found, self.head[dependents], dependents)
        found[self.nobody] = self.nobody
        return found

    def has(self, wanted: np.ndarray) -> np.ndarray:
        """Which tokens have a dependent among those wanted."""
        found = np.zeros(len(self.index), bool)
        found[self.head[np.flatnonzero(wanted)]] = True
        found[self.nobody] = False
        return found


def _scan(data: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    lines = np.count_nonzero(data == ord("\n")) + 1
    rows, sentences = np.zeros((lines, scanner.COLUMNS), np.int32), np.zeros((lines, 5), np.int32)
    row_count, sentence_count = scanner.scan(data, rows, sentences)
    rows, sentences = rows[:row_count], sentences[: sentence_count + 1]
    scanner.check_trees(rows, sentences, np.empty((lines, 2), np.int32))
    return rows, sentences


def _texts(
    data: np.ndarray, rows: np.ndarray, sentences: np.ndarray
) -> tuple[pa.Array, np.ndarray]:
    out = np.empty(len(data), np.uint8)
    offsets, hashes = scanner.write_texts(data, rows, sentences, out)
    texts = pa.LargeStringArray.from_buffers(len(hashes), pa.py_buffer(offsets), pa.py_buffer(out))
    return texts, hashes


def _intern(
    data: np.ndarray, rows: np.ndarray, start: int, end: int
) -> tuple[list[str], np.ndarray]:
    """The distinct spans between two columns, and each row's number among them, then nobody's."""
    table = np.zeros((1 << (2 * len(rows)).bit_length(), 2), np.int64)
    out = np.empty(len(data), np.uint8)
    starts, ends = (np.ascontiguousarray(rows[:, column]) for column in (start, end))
    codes, size = scanner.intern(data, starts, ends, table, out)
    spans = out[:size].tobytes().decode().split("\n")[:-1]
    return spans, np.append(codes, len(spans))
