"""Finding words as people type them, forgiving of case, accents, ligatures and se."""

from bisect import bisect_left
from collections.abc import Callable
from difflib import get_close_matches
from heapq import nsmallest
from threading import Lock

import msgspec

from treille.core.ids import WORD_LABELS, split_id
from treille.core.spelling import fold, normalize, split_pronominal
from treille.graph.rows import Store

LABELS = tuple(WORD_LABELS.values())
_WORDS = f"MATCH (w:{'|'.join(LABELS)}) WHERE NOT w.doubted"


class Word(msgspec.Struct, frozen=True):
    id: str
    label: str
    lemma: str


def _word(identifier: str) -> Word:
    return Word(identifier, *split_id(identifier))


def _lower(text: str) -> str:
    return normalize(text.lower())


class Speller:
    """Asks the store for one word at a time, until a job makes an index in memory worth having."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = Lock()
        self._ids: dict[str, list[str]] | None = None  # by search key
        self._keys: list[str] = []

    def lookup(self, text: str, labels: tuple[str, ...] = LABELS) -> list[Word]:
        """The words spelt closest to the text: exactly, or but for case, or but for accents too."""
        text = text.encode(errors="replace").decode()  # a terminal may give bytes that are no text
        label, lemma = split_id(text)
        if label in labels:
            text, labels = lemma, (label,)
        typed, (verb, pronominal) = normalize(text), split_pronominal(text)
        readings = [(typed, labels)] + [(verb, ("Verb",))] * (pronominal and "Verb" in labels)
        found = [
            (word, spelling)
            for spelling, wanted in readings
            for word in self._with_key(fold(spelling))
            if word.label in wanted
        ]
        forms: tuple[Callable[[str], str], ...] = (str, _lower, fold)
        for form in forms:
            if close := [word for word, spelling in found if form(word.lemma) == form(spelling)]:
                return sorted(close, key=lambda word: (LABELS.index(word.label), word.lemma))
        return []

    def suggest(self, text: str, limit: int) -> list[Word]:
        """The words that the text spells, then the shortest that start with it."""
        ids = self.index()
        verb, pronominal = split_pronominal(text)
        words = self.lookup(text)
        for start, labels in [(fold(text), LABELS)] + [(fold(verb), ("Verb",))] * pronominal:
            first, last = (bisect_left(self._keys, key) for key in (start, start + "\U0010ffff"))
            keys = self._keys[first:last] if start else []
            if labels != LABELS:
                keys = [key for key in keys if any(i.startswith("verb:") for i in ids[key])]
            for key in nsmallest(limit, keys, len):
                words += [word for word in self._with_key(key) if word.label in labels]
        return list(dict.fromkeys(words))[:limit]

    def respell(self, text: str) -> list[str]:
        """Lemmas that look like a text which names no word."""
        self.index()
        key = fold(split_pronominal(text)[0])[:100]
        alike = [other for other in self._keys if other[:2] == key[:2]]
        close = [
            word.lemma
            for other in get_close_matches(key, alike, 4, 0.7)
            for word in self._with_key(other)
        ]
        return list(dict.fromkeys(close))

    def index(self) -> dict[str, list[str]]:
        """Bring every word's key into memory."""
        with self._lock:
            if self._ids is None:
                cypher = self._store.confine(f"{_WORDS} RETURN collect(w.key), collect(w.id)")
                keys, identifiers = self._store.run(cypher).rows[0]
                ids: dict[str, list[str]] = {}
                for key, identifier in zip(keys or (), identifiers or (), strict=True):
                    ids.setdefault(key, []).append(identifier)
                self._keys, self._ids = sorted(ids), ids
            return self._ids

    def _with_key(self, key: str) -> list[Word]:
        if self._ids is not None:
            return [_word(identifier) for identifier in sorted(self._ids.get(key, ()))]
        cypher = self._store.confine(f"{_WORDS} AND w.key = $key RETURN w.id")
        return [_word(identifier) for (identifier,) in self._store.run(cypher, {"key": key}).rows]
