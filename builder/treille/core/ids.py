"""Node ids: stable, readable and unique across labels (`verb:donner`, `class:give-13.1`).

A synset keeps its WordNet id (`00001740-v`), with no prefix.
"""

from typing import Any, TypeVar, cast

Key = TypeVar("Key", bound=Any)  # a string, or a pandas Series of strings

WORD_LABELS = {"v": "Verb", "n": "Noun", "a": "Adjective", "r": "Adverb"}
PREFIXES = {
    **{label: f"{label.lower()}:" for label in WORD_LABELS.values()},
    "VerbSense": "sense:",
    "Entry": "entry:",
    "Frame": "frame:",
    "Feature": "feature:",
    "Concept": "concept:",
    "VerbnetClass": "class:",
    "Grid": "grid:",
    "Construction": "construction:",
    "ArtifactClass": "artifact:",
    "Synset": "",
}
_LABELS = {prefix: label for label, prefix in PREFIXES.items()}


def node_id(label: str, key: Key) -> Key:
    """The id of the node, or of each node, with this label and key."""
    return cast("Key", PREFIXES[label] + key)


def word_id(pos: Key, lemma: Key) -> Key:
    """The id of a word, or of each word, from its WordNet part of speech (v, n, a, r)."""
    if isinstance(pos, str):
        return node_id(WORD_LABELS[pos], lemma)
    prefixes = {letter: PREFIXES[label] for letter, label in WORD_LABELS.items()}
    return pos.map(prefixes).astype("str") + lemma


def split_id(identifier: str) -> tuple[str, str]:
    """The label and the key of an id: "verb:donner" gives ("Verb", "donner")."""
    prefix, colon, key = identifier.partition(":")
    label = _LABELS.get(prefix + colon)
    return (label, key) if label else ("Synset", identifier)
