"""Finding what is not a word, as people type it: `13.1`, `SUJ NP`, `Road transport`, `jusqu’à`."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache

from treille.core.ids import PREFIXES, WORD_LABELS, node_id, split_id
from treille.core.spelling import fold
from treille.graph.rows import Store

# The sets of values that a parameter may be `among`, beside the labels.
VOCABULARIES = {
    "prepositions": "MATCH (:Entry)-[a:ALLOWS_FRAME]->(:Frame) UNWIND a.prepositions AS value",
    "alternations": "MATCH (:Construction)-[a:ALTERNATES_WITH]->() WITH a.kind AS value",
}
POS = "parts_of_speech"
_OFFERED = 4
_SYNSET = re.compile(r"(?:eng-30-)?(\d{4,8})(?:[- ]?([nvarsb]))?")
_CONCEPT = re.compile(r"(?:concept[: ] ?)?([0-9a-f]{5,})")
_SUBCLASS = re.compile(r"(?<=\d)(?:-\d+)+$")
_LONG_NAMES = ("Entry", "Construction", "VerbSense")  # too many to search by their inner words


@lru_cache(64)  # a search asks each label for the same text
def _words(text: str) -> list[str]:
    """The letters and the numbers of a name. A class's number keeps its dots."""
    return re.findall(r"\d+(?:\.\d+)*|[^\W\d_]+", fold(text))


def _keys(kind: str, name: str) -> list[str]:
    """What a name has in common with each way of typing it. The first is the fullest."""
    if kind == "VerbnetClass":
        name = _SUBCLASS.sub("", name.strip())
    words = _words(re.sub(r"(?i)\b(a|de|p)-obj", r"\1obj", name))
    if kind == "Frame":  # its arguments come in any order
        words = sorted(" ".join(words[start : start + 2]) for start in range(0, len(words), 2))
    keys = [" ".join(sorted(words) if kind == "Grid" else words)]
    if kind == "VerbnetClass":
        keys += [" ".join(words[:-1]), *words[-1:]]
    if kind == POS:
        keys.append(WORD_LABELS.get(name, name).lower())
    return keys


class _Vocabulary:
    def __init__(self, kind: str, names: Iterable[str]) -> None:
        self.names = sorted(names, key=lambda name: (len(name), name))
        self.by_key: dict[str, list[str]] = {}
        starts = []
        for rank, name in enumerate(self.names):
            for key in dict.fromkeys(_keys(kind, name)):
                self.by_key.setdefault(key, []).append(name)
            words = _words(name)
            for place in range(1 if kind in _LONG_NAMES else len(words)):
                starts.append((" ".join(words[place:]), place > 0, rank))
        self._starts = sorted(starts)

    def starting(self, start: str, inside: bool) -> list[str]:
        """Names that begin so, the shortest first; then those with a later word that does."""
        first, last = (bisect_left(self._starts, (s,)) for s in (start, start + "\U0010ffff"))
        found = sorted(row[1:] for row in self._starts[first:last])
        return [self.names[rank] for later, rank in found if inside or not later]


class Names:
    """A `kind` is a label, one of VOCABULARIES, or POS. A node's name is its id's key."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._vocabulary = cache(self._read)

    def find(self, kind: str, text: str) -> list[str]:
        """The names that the text stands for. There are several only if it is ambiguous."""
        text = text.encode(errors="replace").decode().strip().removeprefix(PREFIXES.get(kind, ""))
        if kind == "Synset":
            return self._synsets(text.lower())
        if kind == "Concept":
            return self._concepts(text.lower())
        found = self._vocabulary(kind).by_key.get(_keys(kind, text)[0], [])
        if not found and kind == "VerbnetClass" and re.search(r"\D-\d+\.\d+$", text):
            return self.find(kind, text.rpartition(".")[0])  # Verbenet's subclass order-60.1
        return [text] if text in found else list(found)

    def suggest(self, kind: str, text: str, limit: int) -> list[str]:
        """The names that the text stands for, then those that it begins."""
        found = self.find(kind, text)
        if kind not in ("Synset", "Concept"):
            if not text.strip():
                found = sorted(self._vocabulary(kind).names, key=fold)
            elif start := " ".join(_words(text)):
                found += self._vocabulary(kind).starting(start, inside=len(start) > 2)
        return list(dict.fromkeys(found))[:limit]

    def nearest(self, kind: str, text: str) -> list[str]:
        """Names to offer for a text that stands for none."""
        from rapidfuzz import fuzz, process

        if kind in ("Synset", "Concept"):
            return []
        vocabulary = self._vocabulary(kind)
        if kind == POS:
            return vocabulary.names
        key, keys = _keys(kind, text[:200])[0], list(vocabulary.by_key)
        close = process.extract(key, keys, scorer=fuzz.ratio, limit=_OFFERED, score_cutoff=70)
        found = [name for other, _, _ in close for name in vocabulary.by_key[other]]
        return list(dict.fromkeys(self.suggest(kind, text, _OFFERED) + found))[:_OFFERED]

    def _read(self, kind: str) -> _Vocabulary:
        if kind == POS:
            return _Vocabulary(kind, WORD_LABELS)
        if kind in VOCABULARIES:
            return _Vocabulary(kind, self._ask(f"{VOCABULARIES[kind]} RETURN DISTINCT value"))
        ids = self._ask(f"MATCH (n:{kind}) RETURN n.id")
        return _Vocabulary(kind, (split_id(identifier)[1] for identifier in ids))

    def _synsets(self, text: str) -> list[str]:
        if not (match := _SYNSET.fullmatch(text)):
            return []
        letters = {"s": "a", "b": "r"}.get(match[2], match[2]) or WORD_LABELS
        cypher = "MATCH (s:Synset {id: $id}) RETURN s.id"
        return [i for pos in letters for i in self._ask(cypher, id=f"{match[1]:0>8}-{pos}")]

    def _concepts(self, text: str) -> list[str]:
        if not (match := _CONCEPT.fullmatch(text)):
            return []
        cypher = "MATCH (c:Concept) WHERE c.id STARTS WITH $start RETURN c.id ORDER BY c.id"
        return [split_id(i)[1] for i in self._ask(cypher, start=node_id("Concept", match[1]))]

    def _ask(self, cypher: str, **values: str) -> list[str]:
        return [value for (value,) in self._store.run(self._store.confine(cypher), values).rows]
