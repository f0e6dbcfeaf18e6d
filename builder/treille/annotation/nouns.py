"""The artifact classes of the nouns of a text."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from treille.core.ids import split_id
from treille.core.stage import Inputs
from treille.corpus.packing import compound_keys
from treille.corpus.vocabulary import CANDIDATE, Vocabulary

GENERAL = "artifact"  # says nothing more of a noun that has another class


class ArtifactNouns:
    def __init__(self, inputs: Inputs, listed: list[str]) -> None:
        links = inputs.table("edges.IN_ARTIFACT_CLASS", ["from_id", "to_id", "score"])
        links = links.sort_values("score", ascending=False, kind="stable")
        self._classes: dict[str, list[str]] = defaultdict(list)
        for noun, artifact_class in zip(links["from_id"], links["to_id"], strict=True):
            self._classes[split_id(noun)[1]].append(split_id(artifact_class)[1])
        # A listed compound hides its head even if it has no class: a boîte de nuit is no box.
        compounds = [*listed, *(noun for noun in self._classes if " " in noun or "-" in noun)]
        self._compounds = dict(zip(_keys(compounds), compounds, strict=True))

    def find(self, words: Vocabulary) -> Iterator[tuple[int, list[str], str]]:
        """Each noun that has classes, best first, with the compound that it owes them to."""
        names = words.numbers.names
        keys = _keys([name[1:].replace("\t", "") for name in names])
        for token in np.flatnonzero(words.noun).tolist():
            word = words.longest[token]
            compound = self._compounds.get(keys[word], "") if names[word][0] == CANDIDATE else ""
            if classes := self._classes.get(compound or names[words.simple[token]][1:]):
                yield token, [name for name in classes if name != GENERAL] or classes, compound


def _keys(compounds: list[str]) -> list[str]:
    return compound_keys(pd.Series(compounds, dtype="str")).tolist()
