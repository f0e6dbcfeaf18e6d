"""From a word as it occurs in text to the lemmas that it may have, by Lefff."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import count, islice, product
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from treille.core.data import packaged_toml
from treille.core.spelling import fold
from treille.home import Build

if TYPE_CHECKING:
    import pyarrow as pa

_WORDS = packaged_toml(Path(__file__).parent / "data" / "forms.toml")
_LABELS = {"v": "Verb", "nc": "Noun", "adj": "Adjective"}
_SCANS = 20  # of the whole table cost as much as sorting it
_LONGEST = 8  # words in a text
_COMBINATIONS = 64  # of the lemmas of a compound's words
_PIECE = re.compile(r"[^ ']+'?")
_AFTER_VERB = re.compile(
    rf"(?:-(?:{'|'.join(_WORDS['pronouns'])})| (?:{'|'.join(_WORDS['adverbs'])}))+(?= |$)",
    re.IGNORECASE,
)


class Reading(NamedTuple):
    """A text's lemma, if the graph has such a word. `typed` is the inflected part of the text."""

    label: str
    lemma: str
    typed: str
    form: str  # the same part, as it should be spelt
    participle: bool = False
    guessed: bool = False  # from its ending, so the lemma's accents are not known


class SortedRows:
    """The rows of a table by a key, found by bisection: a dict would take ten times the memory."""

    def __init__(self, table: pa.Table, keys: pa.ChunkedArray) -> None:
        import pyarrow.compute as pc

        order = pc.sort_indices(keys)
        self._table, self._keys = (
            table.take(order).combine_chunks(),
            keys.take(order).combine_chunks(),
        )

    def __getitem__(self, key: str) -> pa.Table:
        first = bisect_left(self._keys, key, key=str)
        return self._table.slice(first, bisect_right(self._keys, key, first, key=str) - first)


class Forms:
    """Lefff's table, read at first use. Without one, only regular endings are known."""

    def __init__(self, parquet: bytes = b"") -> None:
        self._parquet = parquet
        self._scans = count()
        self._sorted: SortedRows | None = None
        self._word = lru_cache(4096)(self._read_word)

    def readings(self, text: str) -> Iterator[list[Reading]]:
        """The readings of the whole text, then of what each leading article or pronoun leaves."""
        yield from self._stripped(text, set(_LABELS.values()))
        if (plain := _AFTER_VERB.sub("", text)) != text:
            yield from self._stripped(plain, {"Verb"})

    def _stripped(self, text: str, labels: set[str]) -> Iterator[list[Reading]]:
        pieces = list(_PIECE.finditer(text))
        if len(pieces) > _LONGEST:
            return
        compound_tense = False
        for place, piece in enumerate(pieces):
            rest, key = text[piece.start() :], fold(piece[0])
            found = [r for r in self._inflected(rest) if r.participle or not compound_tense]
            if place:
                found += [Reading(label, rest, rest, rest, guessed=True) for label in labels]
            yield [reading for reading in found if reading.label in labels]
            auxiliary = any(
                r.lemma in _WORDS["auxiliaries"] and piece[0].lower() in (r.form, fold(r.form))
                for r in self._word(piece[0])
            )
            verbal = auxiliary or key in _WORDS["pronouns"] or key in _WORDS["adverbs"]
            labels &= {"Verb"} if verbal else set()
            labels |= {"Noun"} if not place and key in _WORDS["articles"] else set()
            compound_tense |= auxiliary
            if not labels:
                return

    def index(self) -> None:
        """Sort the table by search key, for a job with many look-ups."""
        import pyarrow.compute as pc

        if self._parquet and self._sorted is None:
            letters = pc.utf8_normalize(pc.utf8_lower(self._table["form"]), "NFD")
            keys = pc.replace_substring_regex(letters, r"\p{Mn}", "")
            keys = pc.replace_substring(pc.replace_substring(keys, "œ", "oe"), "æ", "ae")
            self._sorted = SortedRows(self._table, keys)

    def _inflected(self, text: str) -> list[Reading]:
        """A verb inflects its first word (prend en compte), others any word (cartes bleues)."""
        head, *others = parts = re.split("([ -])", text)
        if not others:
            return self._word(text)
        found = [] if " " in text else list(self._word(text))
        found += [
            reading._replace(lemma=reading.lemma + "".join(others), guessed=True)
            for reading in self._word(head)
            if reading.label == "Verb"
        ]
        choices = [dict.fromkeys([part, *(r.lemma for r in self._nominal(part))]) for part in parts]
        for words in islice(product(*choices), 1, _COMBINATIONS):
            lemma = "".join(words)
            found += [Reading(n, lemma, text, text, guessed=True) for n in ("Noun", "Adjective")]
        return found

    def _nominal(self, word: str) -> list[Reading]:
        """In a compound's lemma, an adjective keeps its gender: it only loses its plural."""
        readings = [*self._word(word), *regular(word, "Noun")] if len(word) > 2 else []
        return [reading for reading in readings if reading.label != "Verb"]

    def _read_word(self, word: str) -> list[Reading]:
        found = []
        for form, category, lemma, tags in self._read(fold(word)):
            if category == "adj" and tags.startswith("K"):  # Lefff files it under its verb
                found += [r._replace(typed=word, form=form) for r in regular(form, "Adjective")]
            else:
                found.append(Reading(_LABELS[category], lemma, word, form, tags.startswith("K")))
        return found or [r for label in _WORDS["endings"] for r in regular(word, label)]

    def _read(self, key: str) -> list[tuple[str, ...]]:
        if not self._parquet:
            return []
        import pyarrow.compute as pc

        if self._sorted is None and next(self._scans) >= _SCANS:
            self.index()
        if self._sorted is None:
            pattern = re.sub("[ao]e|.", lambda m: _ANY_ACCENT.get(m[0], "."), key[:100])
            rows = self._table.filter(pc.match_substring_regex(self._table["form"], f"^{pattern}$"))
        else:
            rows = self._sorted[key]
        listed = zip(*rows.to_pydict().values(), strict=True)
        return [row for row in listed if fold(row[0]) == key]

    @cached_property
    def _table(self) -> pa.Table:
        import pyarrow as pa
        import pyarrow.compute as pc
        import pyarrow.parquet as pq

        columns = ["form", "category", "lemma", "tags"]
        table = pq.ParquetFile(pa.BufferReader(self._parquet)).read(columns)
        table = table.cast(pa.schema(dict.fromkeys(columns, pa.string())))
        return table.filter(pc.match_substring_regex(table["category"], f"^({'|'.join(_LABELS)})$"))


# A pattern that is quick to scan for, and finds every form with a key, among a few others.
_ANY_ACCENT = {c: f"[{c}{c.upper()}]" for c in "bdfghjklmpqrstvwxz"} | {"oe": "..?", "ae": "..?"}
_shared = lru_cache(2)(Forms)  # the builds that decisions make all have the same Lefff


def forms_of(build: Build | None) -> Forms:
    """The file is read now, so that it outlives a rebuild."""
    table = build.tables.get("lefff") if build else None
    return _shared(table.read_bytes() if table else b"")


def regular(word: str, label: str) -> list[Reading]:
    """The readings that the word's ending allows."""
    key = fold(word)
    return [
        Reading(label, key.removesuffix(ending) + cited, word, word, "é" in word[-3:], True)
        for cited, endings in _WORDS["endings"][label].items()
        for ending in endings
        if key.endswith(ending) and len(key) > len(ending) + 1
    ]
