"""Finding words as people type them: inflected, and careless of case, accents, ligatures and se."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from heapq import nlargest
from threading import Lock

import msgspec

from treille.core.ids import PREFIXES, WORD_LABELS, split_id
from treille.core.spelling import fold, normalize, split_pronominal
from treille.graph.forms import Forms, regular
from treille.graph.rows import Store

LABELS = tuple(WORD_LABELS.values())
_WORDS = f"MATCH (w:{'|'.join(LABELS)}) WHERE NOT w.doubted"
_RARER = 20  # times than a lemma, and a form spelt like it is not meant: voiture, from voiturer
_OFFERED = 4
_REFORM = str.maketrans("îû", "iu")
# Spellings of one sound, and letters that have none.
_SOUNDS = {"ph": "f", "e?au": "o", "qu|k": "c", "y": "i", "c(?=[ei])": "s", "z": "s", "en": "an"}
_SOUNDS |= {"(?<!c)h|[- ']": "", r"(.)\1": r"\1"}


class Word(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    lemma: str
    form: str = ""  # the text that found it, if that is not its lemma: donnait


def _lower(text: str) -> str:
    return normalize(text.lower())


def _distance(typed: str, spelt: str) -> int:
    """0 for the same spelling, 1 if case differs, 2 if accents or ligatures do."""
    return 0 if typed == spelt else 1 if _lower(typed) == _lower(spelt) else 2


def _closest(found: Iterable[tuple[int, Word]]) -> tuple[int, list[Word]]:
    found = list(found)
    least = min((distance for distance, _ in found), default=2)
    return least, list(dict.fromkeys(word for distance, word in found if distance == least))


def _sound(key: str) -> str:
    for spelling, sound in _SOUNDS.items():
        key = re.sub(spelling, sound, key)
    return key


class Speller:
    """Asks the store for one word at a time, until a job makes an index in memory worth having."""

    def __init__(self, store: Store, forms: Forms) -> None:
        self._store, self._forms = store, forms
        self._lock = Lock()
        self._indexed = False
        self._keys: list[str] = []  # every word's search key, in order
        self._ids: list[str] = []  # in step with the keys
        self._weights: list[float] = []  # likewise
        self._frequencies: dict[str, float] = {}  # by id

    def lookup(self, text: str, labels: tuple[str, ...] = LABELS) -> list[Word]:
        """The words that have the text as their lemma, then those of which it is a form."""
        text = text.encode(errors="replace").decode()  # a terminal may give bytes that are no text
        if split_id(text)[0] in labels:
            return self.lemmas(text, labels)
        distance, lemmas = self._lemmas(text, labels)
        if any(word.label == "Verb" for word in lemmas) and not distance:
            return lemmas  # an infinitive is no word's form, so Lefff need not be read
        form_distance, forms = self._inflected(normalize(text), labels)
        known = {word.id for word in lemmas}
        forms = [word for word in forms if word.id not in known]
        if form_distance != distance and lemmas:
            return lemmas if distance < form_distance else forms + lemmas
        floor = max(map(self.frequency, lemmas), default=0) / _RARER
        return lemmas + [word for word in forms if self.frequency(word) >= floor]

    def lemmas(self, text: str, labels: tuple[str, ...] = LABELS) -> list[Word]:
        """The words spelt closest to the text: exactly, or but for case, or but for accents too."""
        text = text.encode(errors="replace").decode()
        label, key = split_id(text)
        if label not in labels:
            return self._lemmas(text, labels)[1]
        named = [word for word in self._with_keys([fold(key)], (label,)) if word.id == text]
        return named or self._lemmas(key, (label,))[1]

    def suggest(self, text: str, limit: int, labels: tuple[str, ...] = LABELS) -> list[Word]:
        """The words that the text names, then the commonest that start with it."""
        self.index()
        verb, pronominal = split_pronominal(text)
        words = self.lookup(text, labels) + self._inflected(normalize(text), labels)[1]
        starting = self._starting(fold(text), labels, limit)
        if pronominal and "Verb" in labels:
            starting = self._starting(fold(verb), ("Verb",), limit) + starting
        distinct: dict[str, Word] = {}
        for word in words + starting:
            distinct.setdefault(word.id, word)
        return list(distinct.values())[:limit]

    def respell(self, text: str, labels: tuple[str, ...] = LABELS) -> list[Word]:
        """Words that look or sound like a text, the nearest first, and then the commonest."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        self._index_words()
        key = fold(split_pronominal(text.encode(errors="replace").decode())[0])[:100]
        reach = 1 + (len(key) > 3) + (len(key) > 7)  # slips: a letter changed, or two swapped
        slips: dict[Word, float] = dict.fromkeys(self.lookup(text, labels), -1)
        # A misspelt form is compared by its likely lemma, at the price of half a slip.
        stems = [(r.lemma, 0.5) for label in ("Verb", "Noun") for r in regular(key, label)]
        for typed, price in [(key, 0), *stems] if key else []:
            sound = _sound(typed)
            for other, distance, _ in process.extract(
                typed, self._keys, scorer=OSA.distance, score_cutoff=reach + 1, limit=200
            ):
                cost = price + min(distance, 0.5 + OSA.distance(sound, _sound(other)))
                for word in self._with_keys([other], labels) if cost <= reach else ():
                    slips[word] = min(cost, slips.get(word, cost))
        best = min(slips.values(), default=0)
        close = [word for word, cost in slips.items() if cost <= best + 0.5]
        return sorted(close, key=lambda word: (slips[word], -self.frequency(word)))[:_OFFERED]

    def frequency(self, word: Word) -> float:
        return self._frequencies.get(word.id, 0)

    def index(self) -> None:
        """Bring every word's key into memory, and every form's."""
        self._index_words()
        with self._lock:
            self._forms.index()

    def _index_words(self) -> None:
        with self._lock:
            if not self._indexed:
                cypher = f"{_WORDS} RETURN collect(w.key), collect(w.id), collect(w.frequency)"
                columns = self._store.run(self._store.confine(cypher)).rows[0]
                words = sorted(zip(*(column or () for column in columns), strict=True))
                self._keys, self._ids = [word[0] for word in words], [word[1] for word in words]
                self._weights = [frequency or -len(key) for key, _, frequency in words]
                self._frequencies = {word[1]: word[2] for word in words if word[2]}
                self._indexed = True

    def _lemmas(self, text: str, labels: tuple[str, ...]) -> tuple[int, list[Word]]:
        typed, (verb, pronominal) = normalize(text), split_pronominal(text)
        readings = [(typed, labels)] + [(verb, ("Verb",))] * (pronominal and "Verb" in labels)
        alike = [
            (_distance(spelling, word.lemma), word)
            for spelling, wanted in readings
            for word in self._with_keys([fold(spelling)], wanted)
        ]
        verbs = [word for _, word in alike if word.label == "Verb"]
        distance, words = _closest((far, self._usual(word, verbs)) for far, word in alike)
        return distance, sorted(words, key=lambda word: (LABELS.index(word.label), word.lemma))

    def _usual(self, word: Word, verbs: list[Word]) -> Word:
        """A source that follows the reform of 1990 gives connaître an all but empty twin."""
        plain = word.lemma.translate(_REFORM)
        twins = [verb for verb in verbs if word in verbs and verb.lemma.translate(_REFORM) == plain]
        return max([word, *twins], key=self.frequency)

    def _inflected(self, text: str, labels: tuple[str, ...]) -> tuple[int, list[Word]]:
        """The words that the text is a form of, the commonest first."""
        for readings in self._forms.readings(text):
            keys = [fold(reading.lemma) for reading in readings]
            words = self._with_keys(keys, labels)
            distance, found = _closest(
                (
                    _distance(reading.typed, reading.form),
                    Word(word.id, word.label, word.lemma, text),
                )
                for reading, key in zip(readings, keys, strict=True)
                for word in words
                if word.label == reading.label
                and (fold(word.lemma) == key if reading.guessed else word.lemma == reading.lemma)
            )
            if found:
                return distance, sorted(found, key=lambda word: (-self.frequency(word), word.id))
        return 2, []

    def _starting(self, start: str, labels: tuple[str, ...], limit: int) -> list[Word]:
        """The commonest words that begin so, and of those never met in text, the shortest."""
        first, last = (bisect_left(self._keys, key) for key in (start, start + "\U0010ffff"))
        places: Iterable[int] = range(first, last) if start else ()
        if labels != LABELS:
            prefixes = tuple(PREFIXES[label] for label in labels)
            places = [place for place in places if self._ids[place].startswith(prefixes)]
        best = (self._ids[place] for place in nlargest(limit, places, self._weights.__getitem__))
        return [Word(identifier, *split_id(identifier)) for identifier in best]

    def _with_keys(self, keys: list[str], labels: tuple[str, ...]) -> list[Word]:
        keys = list(dict.fromkeys(keys))
        if self._indexed or not keys:
            spans = (slice(bisect_left(self._keys, k), bisect_right(self._keys, k)) for k in keys)
            ids = [identifier for span in spans for identifier in self._ids[span]]
        else:
            test, value = ("= $key", keys[0]) if len(keys) == 1 else ("IN $key", keys)
            cypher = self._store.confine(f"{_WORDS} AND w.key {test} RETURN w.id, w.frequency")
            found = dict(self._store.run(cypher, {"key": value}).rows)
            self._frequencies |= found
            ids = list(found)
        words = (Word(identifier, *split_id(identifier)) for identifier in sorted(ids))
        return [word for word in words if word.label in labels]
