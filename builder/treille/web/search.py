"""Search as you type: words first, then the classes, grids and frames of that name."""

from collections import Counter
from itertools import islice

import pyarrow.compute as pc

from treille.core.ids import split_id
from treille.core.spelling import fold, normalize, split_pronominal
from treille.graph.api import Graph
from treille.review.index import GraphIndex
from treille.web.models import Node
from treille.web.views import Views

NAMED = ("VerbnetClass", "ArtifactClass", "Grid", "Frame", "Feature")
SHORTLIST = 4  # times as many words as are asked for are ranked
ROOM_FOR_NAMES = 3  # at the end of a list that words would fill


class Finder:
    def __init__(self, graph: Graph, views: Views) -> None:
        self.graph, self.views = graph, views
        self._names = {
            label: {name: fold(split_id(name)[1]) for name in self._ids(label)}
            for label in (*NAMED, "Construction")
        }
        self._weights = _weights(views.index)
        graph.suggest("a", 1)  # so that the first visitor does not wait for its index

    def search(self, text: str, label: str | None, limit: int) -> list[Node]:
        """The nodes that a text may name, of any label or of one."""
        text = text.strip()
        if not fold(text):
            return []
        if self.views.offers(text) and label in (None, split_id(text)[0]):
            found = [text]
        elif label == "Synset":
            found = self._synsets(text)
        elif label in self._names:
            found = self._named(text, label)
        elif label:
            found = [word for word in self._words(text, 3 * limit) if split_id(word)[0] == label]
        else:
            named = [name for label in NAMED for name in self._named(text, label)]
            room = min(len(named), ROOM_FOR_NAMES, limit // 2)
            found = self._words(text, limit)[: limit - room] + named
        return self.views.nodes(found[:limit])

    def _ids(self, label: str) -> list[str]:
        return self.views.index.table(label)["id"].to_pylist()

    def _words(self, text: str, limit: int) -> list[str]:
        """The words spelt most like the text, then the best described of those that begin so."""
        spelt = (normalize(text), split_pronominal(text)[0])
        lowered, keys = tuple(map(str.lower, spelt)), tuple(map(fold, spelt))
        # The store may lack the word of a new decision, or still hold that of one undone.
        decided = self.views.desk.outcome().words.added
        found = [name for key, ids in decided.items() if key.startswith(keys) for name in ids]
        found += [word.id for word in self.graph.suggest(text, SHORTLIST * limit)]

        def rank(name: str) -> tuple[bool, bool, float]:
            lemma = split_id(name)[1]
            return (
                lemma.lower() not in lowered,
                fold(lemma) not in keys,
                -self._weights.get(name, 0),
            )

        return list(
            islice(filter(self.views.offers, sorted(dict.fromkeys(found), key=rank)), limit)
        )

    def _named(self, text: str, label: str) -> list[str]:
        """Names that begin with the text, the shortest first."""
        typed, names = fold(text), self._names[label]
        found = [name for name, key in names.items() if key.startswith(typed)]
        return sorted(found, key=len)

    def _synsets(self, text: str) -> list[str]:
        """The synsets of a French word, then those of an English one."""
        french = [
            link.key.to_id
            for word in self.graph.lookup(text)
            for link in self.views.desk.links("HAS_SENSE", "from_id", word.id)
            if link.accepted
        ]
        return list(dict.fromkeys(french + self._english(text.lower())))

    def _english(self, word: str) -> list[str]:
        synsets = self.views.index.table("Synset")
        same = pc.equal(pc.utf8_lower(pc.list_flatten(synsets["english"])), word)
        return (
            synsets["id"].take(pc.list_parent_indices(synsets["english"]).filter(same)).to_pylist()
        )


def _weights(index: GraphIndex) -> dict[str, float]:
    """How much the graph says of each word."""
    senses = index.table("HAS_SENSE")
    senses = senses.select(["from_id", "score"]).filter(senses["accepted"])
    weights: dict[str, float] = dict(Counter(index.table("HAS_ENTRY")["from_id"].to_pylist()))
    for word, score in zip(*senses.to_pydict().values(), strict=True):
        weights[word] = weights.get(word, 0) + score
    return weights
