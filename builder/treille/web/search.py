"""Search as you type: what a text names, then the words and names that it begins."""

from collections.abc import Iterable

import pyarrow.compute as pc

from treille.core.ids import node_id, split_id
from treille.core.spelling import fold, normalize, split_pronominal
from treille.graph.api import Graph
from treille.graph.forms import SortedRows
from treille.graph.schema import NODES
from treille.graph.spelling import LABELS
from treille.web.models import Match, Node
from treille.web.views import Views

# The labels that are offered from the first letters of a name. Others need the whole of it.
NAMED = ("VerbnetClass", "ArtifactClass", "Grid", "Frame", "Feature")
TITLED = ("Construction", "VerbSense")  # pages show no id of theirs, but a title: "prendre 2"
ROOM_FOR_OTHERS = 3  # at the end of a list that words would fill


class Finder:
    def __init__(self, graph: Graph, views: Views) -> None:
        self.graph, self.views = graph, views
        synsets = views.index.table("Synset")
        owners = synsets.select(["id"]).take(pc.list_parent_indices(synsets["english"]))
        self._english = SortedRows(owners, pc.utf8_lower(pc.list_flatten(synsets["english"])))
        self._interlingual = views.index.finder("Synset", "ili")
        self._titled: dict[str, list[str]] = {}
        for label in TITLED:
            for node in views.nodes(views.index.table(label)["id"].to_pylist()):
                self._titled.setdefault(fold(node.title), []).append(node.id)
        self.search("a", None, 1)  # so that the first visitor does not wait for the indexes

    def search(self, text: str, label: str | None, limit: int) -> list[Match]:
        """The nodes that a text may name, of any label or of one. True matches come first."""
        text = text.strip()
        if not fold(text):
            return []
        if self.views.offers(text) and label in (None, split_id(text)[0]):
            return self._matches({text: ""}, [], limit)
        labels = (label,) if label else tuple(NODES)
        exact, words = self._words(text, tuple(own for own in labels if own in LABELS), limit)
        names, others = self.graph.names, []
        for own in (own for own in labels if own not in LABELS):
            whole = self._named(text, own)
            if exact and not label:  # a French word is not taken for the class of that name
                others += whole
            else:
                exact |= dict.fromkeys(whole, "")
            if label or own in NAMED:
                others += [node_id(own, name) for name in names.suggest(own, text, limit)]
        if label == "Synset":
            others += self._senses(text)
        if "Synset" in labels:
            others += self._english[normalize(text).lower()]["id"].to_pylist()
            same = self.views.index.records("Synset", self._interlingual(text))
            exact |= {synset["id"]: "" for synset in same}
        others = [other for other in others if other not in exact]
        room = limit - len(exact) - min(len(others), ROOM_FOR_OTHERS, limit // 2)
        return self._matches(exact, words[: max(room, 0)] + others, limit)

    def respell(self, text: str, label: str | None) -> list[Node]:
        """Nodes whose name is like a text that names none."""
        labels = tuple(own for own in LABELS if label in (None, own))
        found = [word.id for word in self.graph.speller.respell(text, labels)] if labels else []
        for own in NAMED if not label else () if labels else (label,):
            found += [node_id(own, name) for name in self.graph.names.nearest(own, text)]
        return self.views.nodes(filter(self.views.offers, found))

    def _named(self, text: str, label: str) -> list[str]:
        if label in TITLED:
            return [i for i in self._titled.get(fold(text), ()) if split_id(i)[0] == label]
        if label == "Entry":  # "ladl 36DT 12"
            entry = node_id(label, ":".join(text.split()))
            return [entry] if self.views.index.has(entry) else []
        return [node_id(label, name) for name in self.graph.names.find(label, text)]

    def _matches(self, exact: dict[str, str], others: Iterable[str], limit: int) -> list[Match]:
        ids = list(dict.fromkeys([*exact, *others]))[:limit]
        return [
            Match(**vars(node), exact=node.id in exact, form=exact.get(node.id, ""))
            for node in self.views.nodes(ids)
        ]

    def _words(
        self, text: str, labels: tuple[str, ...], limit: int
    ) -> tuple[dict[str, str], list[str]]:
        """The words that the text names, each with its form; then others, the commonest first."""
        if not labels:
            return {}, []
        speller = self.graph.speller
        named = sorted(
            speller.lookup(text, labels), key=lambda w: (bool(w.form), -speller.frequency(w))
        )
        exact = {word.id: word.form for word in named}
        # The store may lack the word of a new decision, or still hold that of one undone.
        keys = (fold(text), fold(split_pronominal(text)[0]))
        others = []
        for key, ids in self.views.desk.outcome().words.added.items():
            own = [i for i in ids if split_id(i)[0] in labels] if key.startswith(keys) else []
            exact |= dict.fromkeys(own if key in keys and not exact else (), "")
            others += own
        others += [word.id for word in speller.suggest(text, limit + len(exact), labels)]
        offers = self.views.offers
        return (
            {word: form for word, form in exact.items() if offers(word)},
            [word for word in dict.fromkeys(others) if word not in exact and offers(word)],
        )

    def _senses(self, text: str) -> list[str]:
        return [
            link.key.to_id
            for word in self.graph.lookup(text)
            for link in self.views.desk.links("HAS_SENSE", "from_id", word.id)
            if link.accepted
        ]
