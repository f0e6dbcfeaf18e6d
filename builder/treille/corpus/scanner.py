"""The byte-level loops that read CoNLL-U, compiled by numba for all but the smallest inputs."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

# The columns of `scan`'s table, which has a row for each word or range of words.
COLUMNS = 10
LINE, ID, LAST, HEAD, GLUED, START, FORM_END, END, RELATION, RELATION_END = range(COLUMNS)
# The columns of its table of sentences. TEXT and TEXT_END hold the `# text` comment, if any.
FIRST_ROW, FAULT, FAULT_LINE, TEXT, TEXT_END = range(5)
BAD_COLUMNS, BAD_ID, BAD_HEAD, CYCLE = range(1, 5)
FAULTS = (
    "",
    "a line does not have ten columns separated by tabs, or those of `# global.columns`",
    "the words are not numbered 1, 2, 3...",
    "a HEAD is not the number of a word in the sentence",
    "the heads form a cycle",
)

_TAB, _NEWLINE, _SPACE, _HASH, _DASH, _DOT, _ZERO = b"\t\n #-.0"
_BOM = np.frombuffer("\ufeff".encode(), np.uint8)
_TEXT = np.frombuffer(b"# text = ", np.uint8)
_NO_SPACE = np.frombuffer(b"SpaceAfter=No", np.uint8)

WORTH_COMPILING = 1 << 15  # bytes: Python reads fewer in less time than numba takes to start


def scan(
    data: np.ndarray, rows: np.ndarray, sentences: np.ndarray, tabs: np.ndarray
) -> tuple[int, int]:
    """Fill the two zeroed tables from data that ends with a newline, and return their lengths.

    `tabs` is room for the places of a line's ten.
    """
    row = sentence = position = line = expected = text = text_end = 0
    while position < len(data):
        start = position + 3 * _starts_with(data, position, _BOM)
        end, columns = start, 1
        while data[np.uint64(end)] != _NEWLINE:  # an unsigned index spares a test of its sign
            tabs[np.uint64(min(columns, 10) - 1)] = end
            columns += data[np.uint64(end)] == _TAB
            end += 1
        position, line = end + 1, line + 1
        while end > start and data[end - 1] <= _SPACE:
            end -= 1
        if end == start:
            expected = text = text_end = 0
            continue
        if data[start] == _HASH:
            if _starts_with(data, start, _TEXT):
                text, text_end = start + len(_TEXT), end
            continue
        number, after = _number(data, start)
        if number >= 0 and data[after] == _DOT:  # an empty node is no part of the tree
            continue
        if expected == 0 or (number == 1 and expected > 1):  # joined files may lack a blank line
            sentences[sentence, FIRST_ROW] = row
            sentences[sentence, TEXT], sentences[sentence, TEXT_END] = text, text_end
            sentence, expected, text, text_end = sentence + 1, 1, 0, 0
        last = 0
        if data[after] == _DASH:
            last, after = _number(data, after + 1)
        if columns < 10 or (columns > 10 and tabs[8] + 1 < end and _has_tab(data, tabs[8], end)):
            _blame(sentences, sentence - 1, BAD_COLUMNS, line)
        elif number != expected or after != tabs[0] or (last and last < number):
            _blame(sentences, sentence - 1, BAD_ID, line)
        else:
            head, after = _number(data, tabs[5] + 1)
            rows[row, LINE], rows[row, ID], rows[row, LAST] = line, number, last
            rows[row, HEAD] = head if after == tabs[6] else -1
            rows[row, START], rows[row, FORM_END], rows[row, END] = tabs[0] + 1, tabs[1], tabs[5]
            rows[row, RELATION], rows[row, RELATION_END] = tabs[6] + 1, tabs[7]
            for misc in range(tabs[8] + 1, end - len(_NO_SPACE) + 1):
                rows[row, GLUED] |= _starts_with(data, misc, _NO_SPACE)
            row, expected = row + 1, expected + (last == 0)
    sentences[sentence, FIRST_ROW] = row
    return row, sentence


def check_trees(rows: np.ndarray, sentences: np.ndarray, words: np.ndarray) -> None:
    """Blame the sentences whose heads do not form a tree. `words` is room for the longest."""
    for sentence in range(len(sentences) - 1):
        size = 0
        for row in range(sentences[sentence, FIRST_ROW], sentences[sentence + 1, FIRST_ROW]):
            if rows[row, LAST] == 0:
                size += 1
                words[size, 0], words[size, 1] = row, 0
        for first in range(1, size + 1):  # climb until the root, or a word already climbed from
            word = first
            while word and words[word, 1] == 0:
                row, words[word, 1] = words[word, 0], first
                word = rows[row, HEAD]
                if not 0 <= word <= size:
                    _blame(sentences, sentence, BAD_HEAD, rows[row, LINE])
                    word = 0
                elif word and words[word, 1] == first:
                    _blame(sentences, sentence, CYCLE, rows[row, LINE])


def hash_spans(data: np.ndarray, starts: np.ndarray, ends: np.ndarray, hashes: np.ndarray) -> None:
    """Spans are compared by 64-bit hash, which is never 0."""
    for span in range(len(hashes)):
        hashes[span] = _hash(data, starts[span], ends[span]) | 1


def intern(hashes: np.ndarray, table: np.ndarray, codes: np.ndarray, firsts: np.ndarray) -> int:
    """Number the hashes as they come, note where each comes first, and count the distinct ones.

    `table` is zeroed, and its length is a power of two over the number of hashes.
    """
    mask, distinct = len(table) - 1, 0
    for span in range(len(hashes)):
        place = (hashes[span] >> 32) & mask
        while table[place] and hashes[table[place] - 1] != hashes[span]:
            place = (place + 1) & mask
        if not table[place]:
            table[place], firsts[distinct], codes[span] = span + 1, span, distinct
            distinct += 1
        codes[span] = codes[table[place] - 1]
    return distinct


def write_texts(
    data: np.ndarray, rows: np.ndarray, sentences: np.ndarray, texts: tuple[np.ndarray, ...]
) -> None:
    """Write each sentence's comment, or else its forms, with its offset and its hash."""
    out, offsets, hashes = texts
    offsets[0] = size = 0
    for sentence in range(len(sentences) - 1):
        size = _copy(data, sentences[sentence, TEXT], sentences[sentence, TEXT_END], out, size)
        if size == offsets[sentence]:
            covered, glued = 0, 1
            for row in range(sentences[sentence, FIRST_ROW], sentences[sentence + 1, FIRST_ROW]):
                if rows[row, ID] > covered:  # "du" stands for the "de le" that follows it
                    out[size] = _SPACE
                    size = _copy(data, rows[row, START], rows[row, FORM_END], out, size + 1 - glued)
                    covered, glued = rows[row, LAST], rows[row, GLUED]
        offsets[sentence + 1], hashes[sentence] = size, _hash(out, offsets[sentence], size)


def _starts_with(data: np.ndarray, start: int, prefix: np.ndarray) -> bool:
    """The final newline, which no prefix holds, keeps this within the data."""
    matched = 0
    while matched < len(prefix) and data[start + matched] == prefix[matched]:
        matched += 1
    return matched == len(prefix)


def _has_tab(data: np.ndarray, after: int, end: int) -> bool:
    while end - 1 > after and data[end - 1] != _TAB:
        end -= 1
    return end - 1 > after


def _number(data: np.ndarray, start: int) -> tuple[int, int]:
    """The number written here, or -1, and where it ends."""
    value, end = 0, start
    while _ZERO <= data[end] <= _ZERO + 9 and end - start < 8:
        value, end = 10 * value + int(data[end]) - _ZERO, end + 1
    return (value if end > start else -1), end


def _blame(sentences: np.ndarray, sentence: int, fault: int, line: int) -> None:
    if sentences[sentence, FAULT] == 0:
        sentences[sentence, FAULT], sentences[sentence, FAULT_LINE] = fault, line


def _hash(data: np.ndarray, start: int, end: int) -> int:
    """Eight bytes at a time, which the compiler reads as one word."""
    value, whole = _mix(np.uint64(end - start)), end - (end - start) % 8
    for position in range(start, whole, 8):
        word = np.uint64(0)
        for byte in range(8):
            word |= np.uint64(data[np.uint64(position) + np.uint64(byte)]) << np.uint64(8 * byte)
        value = _mix(value ^ word)
    word = np.uint64(0)
    for position in range(whole, end):
        word = word << np.uint64(8) | np.uint64(data[np.uint64(position)])
    return np.int64(_mix(_mix(value) ^ word))  # type: ignore[return-value]


def _mix(value: np.uint64) -> np.uint64:
    """The finaliser of SplitMix64: each bit of the value changes half of those of the result."""
    value = (value ^ value >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ value >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return value ^ value >> np.uint64(31)


def _copy(data: np.ndarray, start: int, end: int, out: np.ndarray, size: int) -> int:
    for position in range(start, end):
        out[np.uint64(size + position - start)] = data[np.uint64(position)]
    return size + end - start


class Loops(NamedTuple):
    scan: Callable[..., tuple[int, int]]
    check_trees: Callable[..., None]
    hash_spans: Callable[..., None]
    intern: Callable[..., int]
    write_texts: Callable[..., None]


_LOOPS: list[Any] = [scan, check_trees, hash_spans, intern, write_texts]
INTERPRETED = Loops(*map(np.errstate(over="ignore"), _LOOPS))  # hashes overflow by design


def loops(size: int) -> Loops:
    """The loops for data of this many bytes."""
    if size > WORTH_COMPILING or "numba" in sys.modules:
        return _compiled()
    return INTERPRETED


@cache
def _compiled() -> Loops:
    from numba.extending import register_jitable

    from treille.core.kernels import OPTIONS, kernel

    for helper in (_starts_with, _has_tab, _number, _blame, _hash, _mix, _copy):
        register_jitable(forceinline=True, **OPTIONS)(helper)
    return Loops(*map(kernel, _LOOPS))
