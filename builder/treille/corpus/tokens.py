"""A block of CoNLL-U as columns, with a row for each word of its well-formed sentences.

Rules are written on whole columns. The last row is a blank word, `nobody`, which is the head of
every root and the answer to every search that fails, so that columns can index each other freely.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from treille.corpus import scanner
from treille.corpus.columns import standardized
from treille.corpus.lexicon import GOLD, Lexicon
from treille.corpus.reading import Block, newlines
from treille.corpus.readings import Numbering, Spans


class Fault(NamedTuple):
    """Why a sentence was skipped."""

    line: int
    problem: str


class Column(NamedTuple):
    """A string for each token, stored as a number."""

    numbers: Numbering
    codes: np.ndarray

    @property
    def names(self) -> list[str]:
        return self.numbers.names

    def at(self, token: int) -> str:
        return self.names[self.codes[token]]

    def among(self, *names: str) -> np.ndarray:
        """Which tokens have one of these strings."""
        codes = [self.numbers[name] for name in names if name in self.numbers]
        if len(codes) == 1:
            return self.codes == codes[0]
        table = np.zeros(len(self.names), bool)
        table[codes] = True
        return table.take(self.codes)

    def translate(self, values: dict[str, int]) -> np.ndarray:
        """The value of each token's string, or 0."""
        known = {
            self.numbers[name]: value for name, value in values.items() if name in self.numbers
        }
        table = np.zeros(len(self.names), np.intp)
        table[list(known)] = list(known.values())
        return table.take(self.codes)


class Tokens:
    def __init__(self, block: Block, lexicon: Lexicon, gold: bool = False) -> None:
        block.check()
        content = standardized(block.content, block.columns)
        data = np.frombuffer(content if content.endswith(b"\n") else content + b"\n", np.uint8)
        rows, sentences = _scan(data)
        sound = sentences[:-1, scanner.FAULT] == 0
        self.faults = [
            Fault(block.line + line - 1, scanner.FAULTS[fault])
            for fault, line in sentences[:-1][~sound][
                :, [scanner.FAULT, scanner.FAULT_LINE]
            ].tolist()
        ]
        self._scanned = data, rows, sentences
        sentence = np.repeat(np.arange(len(sound)), np.diff(sentences[:, scanner.FIRST_ROW]))
        kept = np.flatnonzero(sound[sentence] & (rows[:, scanner.LAST] == 0))
        self.sentence_count = int(sound.sum())
        self.sentence = np.append(sentence[kept], len(sound))  # an index into `texts`
        self.nobody = len(kept)
        self.index = np.arange(len(kept) + 1)
        rows = rows if len(kept) == len(rows) else rows.take(kept, axis=0)
        self._read_tree(data, rows)
        self._read_words(*_intern(data, rows, scanner.START, scanner.END), lexicon, gold)
        self.line += block.line - 1

    @property
    def texts(self) -> pa.Array:
        return self._written[0]

    @property
    def text_hashes(self) -> np.ndarray:
        return self._written[1]

    @cached_property
    def _written(self) -> tuple[pa.Array, np.ndarray]:
        return _texts(*self._scanned)

    def _read_tree(self, data: np.ndarray, rows: np.ndarray) -> None:
        self.line, self.number, head, glued = (
            np.append(rows[:, column], np.int32(0))
            for column in (scanner.LINE, scanner.ID, scanner.HEAD, scanner.GLUED)
        )
        self.head = np.where(head > 0, self.index + head - self.number, self.nobody)
        self.glued = glued > 0  # no space follows
        self.next = np.minimum(self.index + 1, self.nobody)
        self.next[self.number[self.next] <= 1] = self.nobody
        self.previous = np.where(self.number > 1, self.index - 1, self.nobody)

        spans, index = _intern(data, rows, scanner.RELATION, scanner.RELATION_END)
        labels = spans.texts()
        self.label = _column(labels, index)  # nsubj:pass
        self.relation = _column([label.partition(":")[0] for label in labels], index)  # nsubj

    def _read_words(self, analyses: Spans, index: np.ndarray, lexicon: Lexicon, gold: bool) -> None:
        readings = lexicon.readings
        codes = readings.encode(analyses, GOLD if gold else "").take(index, axis=1)
        columns = map(Column, readings.fields, codes)
        self.spelling, self.plain, self.lemma, self.tag, self.inflection = columns
        if gold:
            return
        # The parser's tree corrects its tags: "une poêle" is no adjective, nor "marins" a noun.
        article = self.has(self.relation.among("det") & self.tag.among("DET"))
        hints = {
            "NOUN": article & self.tag.among("ADJ", "VERB", "ADV", "X"),
            "ADJ": ~article & self.tag.among("NOUN") & self.relation.among("amod"),
            "VERB": self._missed_verbs(),
        }
        for hint, hinted in hints.items():
            doubtful, position = np.unique(index[hinted], return_inverse=True)
            codes[:, hinted] = readings.encode(analyses.take(doubtful), hint)[:, position]

    def _missed_verbs(self) -> np.ndarray:
        """The parser finds no verb in "le vase s'est cassé", "l'oiseau vole." or "il dort."."""
        participle = self.tag.among("ADJ") & self.has(self.label.among("aux:tense", "aux:pass"))
        stop = self.has(self.spelling.among("."))
        subject = self.relation.among("root") & self.tag.among("NOUN", "PROPN") & stop
        subject &= ~self.has(self.relation.among("cop", "nsubj"))
        follows = subject[self.head] & (self.head == self.previous)
        named = self.relation.among("flat") & self.tag.among("NOUN", "ADJ")
        follows &= named | (self.relation.among("amod") & ~self.tag.among("ADJ"))
        clause = self.has(self.relation.among("nsubj")) & self.tag.among("NOUN", "PROPN") & stop
        clause &= ~self.has(self.relation.among("cop", "aux", "det", "case"))
        return participle | follows | clause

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
    lines = newlines(data) + 1
    rows, sentences = np.zeros((lines, scanner.COLUMNS), np.int32), np.zeros((lines, 5), np.int32)
    loops = scanner.loops(len(data))
    row_count, sentence_count = loops.scan(data, rows, sentences, np.empty(10, np.int64))
    rows, sentences = rows[:row_count], sentences[: sentence_count + 1]
    loops.check_trees(rows, sentences, np.empty((lines, 2), np.int32))
    return rows, sentences


def _texts(
    data: np.ndarray, rows: np.ndarray, sentences: np.ndarray
) -> tuple[pa.Array, np.ndarray]:
    out = np.empty(len(data), np.uint8)
    offsets, hashes = np.empty(len(sentences), np.int64), np.empty(len(sentences) - 1, np.int64)
    scanner.loops(len(data)).write_texts(data, rows, sentences, (out, offsets, hashes))
    texts = pa.LargeStringArray.from_buffers(len(hashes), pa.py_buffer(offsets), pa.py_buffer(out))
    return texts, hashes


def _intern(data: np.ndarray, rows: np.ndarray, start: int, end: int) -> tuple[Spans, np.ndarray]:
    """The distinct spans between two columns, and each row's number among them, then nobody's."""
    loops, size = scanner.loops(len(data)), len(rows)
    hashes, codes, firsts = np.empty((3, size + 1), np.int64)
    loops.hash_spans(data, rows[:, start], rows[:, end], hashes[:size])
    table = np.zeros(1 << size.bit_length(), np.int32)
    codes[size] = distinct = loops.intern(hashes[:size], table, codes, firsts)
    columns = hashes, rows[:, start], rows[:, end]
    return Spans(data, *(np.append(column[firsts[:distinct]], 0) for column in columns)), codes


def _column(values: list[str], index: np.ndarray) -> Column:
    numbers = Numbering()
    return Column(numbers, numbers.encode(values)[index])
