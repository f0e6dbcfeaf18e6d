"""The values of a library query's parameters, from what people type."""

from collections.abc import Mapping
from typing import Any

from treille.graph.library import Parameter, Query
from treille.graph.names import POS, Names
from treille.graph.rows import QueryError
from treille.graph.spelling import LABELS, Speller, Word

_WORD_KINDS = {"Word": LABELS} | {label: (label,) for label in LABELS}
_CALLED = {
    "VerbnetClass": "class",
    "ArtifactClass": "artifact class",
    "VerbSense": "verb sense",
    "prepositions": "preposition",
    "alternations": "alternation",
    POS: "part of speech",
}
_WHERE_FROM = {
    "Synset": " An id reads 02958343-n, and `word_synsets` gives those of a word.",
    "Concept": " `verb_concepts` gives the ids of a verb's concepts.",
}
_QUOTES = ('""', "''", "“”", "«»")


class Arguments:
    """One call's values. What names nothing stays as it is, and so matches nothing."""

    def __init__(
        self, query: Query, given: Mapping[str, Any], speller: Speller, names: Names
    ) -> None:
        self._speller, self._names = speller, names
        # A doubted word is often another's form, and is then meant as it is written.
        self._literal = "DOUBTED_SENSE" in query.cypher
        self._usage = query.usage
        self._notes: list[str] = []
        self._unknown: list[tuple[str, str]] = []  # a kind and a text
        self.values = {
            name: self._value(query.parameters[name], value) if name in query.parameters else value
            for name, value in given.items()
        }

    def notes(self, found_rows: bool) -> list[str]:
        """How the values were read, and which of them name nothing."""
        unknown = [] if found_rows and self._literal else self._unknown
        return self._notes + [self._missing(kind, text) for kind, text in unknown]

    def _value(self, parameter: Parameter, value: Any) -> Any:
        if isinstance(value, str):
            value = _unquoted(value)
        if not parameter.kind or value == "":
            return value
        if parameter.type == "strings":
            items = parameter.convert(value)
            return [self._name(parameter.kind, _unquoted(item)) for item in items]
        if not isinstance(value, str):
            return value
        if parameter.type == "Word":
            return [word.id for word in self._words("Word", value)] or value
        return self._name(parameter.kind, value)

    def _name(self, kind: str, text: str) -> str:
        if kind in _WORD_KINDS:
            names = list(dict.fromkeys(word.lemma for word in self._words(kind, text)))
        elif not (names := self._names.find(kind, text)):
            self._unknown.append((kind, text))
        if len(names) > 1:
            raise QueryError(f"'{text}' could be {_either(names)}. Write the one that you mean.")
        return names[0] if names else text

    def _words(self, kind: str, text: str) -> list[Word]:
        words = self._speller.lemmas(text, _WORD_KINDS[kind])
        if not words and not self._literal:
            words = self._speller.lookup(text, _WORD_KINDS[kind])
            if lemmas := list(dict.fromkeys(word.lemma for word in words)):
                self._notes.append(f"'{text}' is a form of {_either(lemmas)}.")
        if not words:
            self._unknown.append((kind, text))
        return words

    def _missing(self, kind: str, text: str) -> str:
        if kind in _WORD_KINDS:
            close = [word.lemma for word in self._speller.respell(text, _WORD_KINDS[kind])]
        else:
            close = self._names.nearest(kind, text)
        offer = f" Did you mean {_either(list(dict.fromkeys(close)))}?" if close else ""
        called = _CALLED.get(kind, kind.lower())
        advice = offer or _WHERE_FROM.get(kind, f" For example: {self._usage}")
        return f"The graph has no {called} '{text}'.{advice}"


def suggested(kind: str, text: str, limit: int, speller: Speller, names: Names) -> list[str]:
    """Values for a field of this kind, from the start of one."""
    if kind in _WORD_KINDS:
        words = speller.suggest(text, limit, _WORD_KINDS[kind])
        return list(dict.fromkeys(word.lemma for word in words))
    return names.suggest(kind, text, limit)


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] + text[-1] in _QUOTES else text


def _either(names: list[str]) -> str:
    return " or ".join(names)
