"""The artifact classes of the nouns of a text."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from treille.annotation.graph import Tables
from treille.corpus.lexicon import compound_key
from treille.corpus.vocabulary import CANDIDATE, Vocabulary

GENERAL = "artifact"  # says nothing more of a noun that has another class


class ArtifactNouns:
    def __init__(self, tables: Tables, listed: dict[str, str]) -> None:
        links = tables.rows("edges.IN_ARTIFACT_CLASS", "from_id", "to_id", "score")
        self._classes: dict[str, list[str]] = defaultdict(list)
        for noun, artifact_class, _ in sorted(links, key=lambda link: -link[2]):
            self._classes[noun.partition(":")[2]].append(artifact_class.partition(":")[2])
        # A listed compound hides its head even if it has no class: a boîte de nuit is no box.
        classed = (noun for noun in self._classes if " " in noun or "-" in noun)
        self._compounds = listed | {compound_key(noun): noun for noun in classed}

    def find(self, words: Vocabulary) -> Iterator[tuple[int, list[str], str]]:
        """Each noun that has classes, best first, with the compound that it owes them to."""
        names = words.numbers.names
        compounds = [
            self._compounds.get(compound_key(name[1:].replace("\t", "")), "")
            if name.startswith(CANDIDATE)
            else ""
            for name in names
        ]
        classed = np.array([name[1:] in self._classes for name in names])
        listed = np.array([compound in self._classes for compound in compounds])
        nouns = np.flatnonzero(words.noun & (classed[words.simple] | listed[words.longest]))
        columns = (column.tolist() for column in (nouns, words.longest[nouns], words.simple[nouns]))
        for token, longest, simple in zip(*columns, strict=True):
            compound = compounds[longest]
            if classes := self._classes.get(compound or names[simple][1:]):
                yield token, [name for name in classes if name != GENERAL] or classes, compound
