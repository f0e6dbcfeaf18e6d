"""The artifact classes of the nouns of a text."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from treille.annotation.graph import Tables
from treille.corpus.lexicon import compound_key
from treille.corpus.vocabulary import Vocabulary

GENERAL = "artifact"  # says nothing more of a noun that has another class


class Artifact(NamedTuple):
    classes: list[str]  # the best first
    compound: str  # that the noun owes them to, if any


class Artifacts(NamedTuple):
    tokens: np.ndarray
    place: np.ndarray  # of each token's, among the distinct ones
    distinct: list[Artifact]


class ArtifactNouns:
    def __init__(self, tables: Tables, listed: dict[str, str]) -> None:
        links = tables.rows("edges.IN_ARTIFACT_CLASS", "from_id", "to_id", "score")
        self._classes: dict[str, list[str]] = defaultdict(list)
        for noun, artifact_class, _ in sorted(links, key=lambda link: -link[2]):
            self._classes[noun.partition(":")[2]].append(artifact_class.partition(":")[2])
        # A listed compound hides its head even if it has no class: a boîte de nuit is no box.
        classed = (noun for noun in self._classes if " " in noun or "-" in noun)
        self._compounds = listed | {compound_key(noun): noun for noun in classed}

    def find(self, words: Vocabulary) -> Artifacts:
        names, nouns = words.numbers.names, np.flatnonzero(words.noun)
        longest, first, index = np.unique(
            words.longest[nouns], return_index=True, return_inverse=True
        )
        # A whole list is spelt at once, which is quicker than word by word.
        spelt = "".join(f"{names[n][1:]} \n" for n in longest.tolist()).replace("\t", "")
        keys, simples = compound_key(spelt).split(" \n"), words.simple[nouns[first]].tolist()
        places = np.full(len(longest), -1)
        distinct: list[Artifact] = []
        for place, (whole, simple) in enumerate(zip(longest.tolist(), simples, strict=True)):
            compound = self._compounds.get(keys[place], "") if whole != simple else ""
            if classes := self._classes.get(compound or names[simple][1:]):
                places[place] = len(distinct)
                distinct.append(Artifact([c for c in classes if c != GENERAL] or classes, compound))
        kept = places[index] >= 0
        return Artifacts(nouns[kept], places[index][kept], distinct)
