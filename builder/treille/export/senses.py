"""The French wordnet of a build, as the wordnet formats see it."""

from collections.abc import Iterator
from typing import NamedTuple

from treille.core.ids import split_id
from treille.core.spelling import with_clitic
from treille.export.view import View
from treille.graph.schema import EDGES

VALIDATED = "ManValOK"  # WOLF's mark for a manually validated sense


class Sense(NamedTuple):
    word: str  # the node's id
    pronominal: bool
    synset: str
    origin: str
    score: float
    sources: list[str]
    validated: bool

    @property
    def form(self) -> str:
        return written_form(self.word, self.pronominal)

    @property
    def pos(self) -> str:
        return self.synset[-1]


def written_form(word: str, pronominal: bool) -> str:
    lemma = split_id(word)[1]
    return with_clitic(lemma) if pronominal else lemma


def senses_of(view: View) -> Iterator[Sense]:
    columns = ("from_id", "pronominal", "to_id", "origin", "score", "sources", "validated")
    return map(Sense._make, view.rows(EDGES["HAS_SENSE"], *columns))
