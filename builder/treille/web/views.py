"""Nodes and their edges as the pages show them, with the latest decisions laid over the build."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial
from itertools import product

import msgspec
import numpy as np
import pyarrow as pa

from treille.core.frames import arguments_of, roles_of
from treille.core.ids import WORD_LABELS, node_id, split_id
from treille.core.spelling import with_clitic
from treille.graph.schema import EDGES, LINKS, NODES, SENSE_LINKS
from treille.review import Desk, Link
from treille.review.apply import Outcome
from treille.review.captions import captions
from treille.review.lookups import Record
from treille.web.listing import WHOLE, Listing
from treille.web.models import (
    Argument,
    Direction,
    Held,
    LinkName,
    Neighbour,
    Node,
    Page,
    Reason,
    Relation,
    ScoredLink,
    Sense,
)
from treille.web.ordering import ENDS, first, ranks

SYNONYMS = 8

RELATIONS: dict[str, list[tuple[str, Direction]]] = {
    label: [(name, "out") for name, edge in EDGES.items() if label in edge.starts]
    + [(name, "in") for name, edge in EDGES.items() if label in edge.ends]
    for label in NODES
}
# What says most of a neighbour, by its label.
_BEYOND = {"Entry": "ALLOWS_FRAME", "Concept": "HAS_INTENT", "VerbnetClass": "HAS_GRID"}


class Views:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.index = desk, desk.index
        self._nodes: dict[str, Node] = {}
        self._ranks = cache(partial(ranks, self.index))
        self._encoded = lru_cache(1024)(self._encode)
        self._encoded_under: Outcome | None = None
        self._doubted_words = cache(self._read_doubted_words)
        self._multiword_verbs = cache(self._read_multiword_verbs)
        self._beyond = lru_cache(4096)(self._step)

    def warm(self) -> None:
        """Read and index everything now, so that no request waits for it."""
        kinds = NODES | EDGES
        with ThreadPoolExecutor(1) as reader:  # reading leaves Python's lock to the indexing
            for name, _ in zip(kinds, reader.map(self.index.table, kinds), strict=True):
                for column in kinds[name].keys:
                    self.index.finder(name, column)
        for type, direction in product(EDGES, ENDS):
            self._ranks(type, direction)
        for label in ("Frame", "Construction", "VerbnetClass"):  # on the page of most verbs
            self.nodes(self.index.table(label)["id"].to_pylist())
        self._doubted_words()
        self._multiword_verbs()
        pa.default_memory_pool().release_unused()

    def nodes(self, ids: Iterable[str]) -> list[Node]:
        wanted = list(ids)
        if new := [name for name in wanted if name not in self._nodes]:
            for name, caption in captions(new, self.index).items():
                label = split_id(name)[0]
                self._nodes[name] = Node(name, label, *caption, self._arguments(label, name))
            constructions = (name for name in new if split_id(name)[0] == "Construction")
            for name, construction in self.index.nodes(constructions).items():
                self._nodes[name].semantics = construction["semantics"]
        return [self._nodes[name] for name in wanted]

    def knows(self, identifier: str) -> bool:
        """Whether this is a node, or a word that only candidates or decisions name."""
        return (
            self.index.has(identifier)
            or identifier in self.desk.outcome().by_node
            or any(self.index.places(t, end, identifier) for t in LINKS for end in ENDS["out"])
        )

    def offers(self, identifier: str) -> bool:
        """Whether a search may give this node: a word needs more than doubted senses."""
        if any(link.accepted for link in self.desk.outcome().by_node.get(identifier, ())):
            return True
        return self.index.has(identifier) and identifier not in self._doubted_words()

    def encoded_page(self, identifier: str, limit: int | None = None) -> bytes | None:
        """A page as JSON. The latest are remembered until the next decision."""
        if (outcome := self.desk.outcome()) is not self._encoded_under:
            self._encoded.cache_clear()
            self._encoded_under = outcome
        return self._encoded(identifier, limit)

    def _encode(self, identifier: str, limit: int | None) -> bytes | None:
        page = self.page(identifier, limit)
        return msgspec.json.encode(page) if page else None

    def page(self, identifier: str, limit: int | None) -> Page | None:
        """All that is known of a node, if anything."""
        if not self.knows(identifier):
            return None
        label, key = split_id(identifier)
        relations = [
            relation
            for type, direction in RELATIONS[label]
            for relation in self.relations(
                identifier, type, direction, slice(limit or first(type, direction))
            )
        ]
        properties = self.index.nodes([identifier]).get(identifier, {})
        words = [node_id(name, key) for name in WORD_LABELS.values()]
        others = [word for word in words if word != identifier] if identifier in words else []
        homographs = self.nodes(filter(self.offers, others))
        page = Page(self.nodes([identifier])[0], properties, homographs, relations)
        if label == "Construction":
            classes = [
                edge["to_id"] for edge in self.index.edges("OF_CLASS", "from_id", identifier)
            ]
            properties["english"] = [
                v for k in self.index.nodes(classes).values() for v in k["english"]
            ]
        if label == "Verb":
            self._add_senses(page)
            page.multiword_verbs = self.nodes(self._multiword_verbs().get(identifier, ()))
        return page

    def _add_senses(self, page: Page) -> None:
        """Share out the verb's links among its senses, where they keep the verb's order."""
        verb = page.node.id
        ids = [edge["to_id"] for edge in self.index.edges("HAS_VERB_SENSE", "from_id", verb)]
        ends: dict[str, dict[str, list[Node]]] = {sense: {} for sense in ids}
        for type, kind in SENSE_LINKS.items() if ids else ():
            links = self._believed(type, verb)
            untied = dict(links)
            for sense in ids:
                own = self._believed(kind.name, sense)
                ends[sense][type] = self.nodes(end[0] for end in links if end in own)
                untied = {end: link for end, link in untied.items() if end not in own}
            if untied:
                neighbours = self.ends(list(untied.values()), "out")
                self.look_beyond(neighbours)
                page.untied.append(Relation(type, "out", False, len(untied), neighbours))
        for sense in sorted(self.index.nodes(ids).values(), key=lambda sense: sense["rank"]):
            lemma, own_ends = sense.pop("lemma"), ends[sense["id"]]
            page.senses.append(
                Sense(
                    **sense,
                    word=with_clitic(lemma) if sense["pronominal"] else lemma,
                    classes=own_ends["MEMBER_OF"],
                    synsets=own_ends["HAS_SENSE"],
                    nouns=own_ends["NOMINALIZED_AS"],
                )
            )

    def _as_the_verb_ranks(self, sense: str, synsets: list[Link]) -> list[Link]:
        verbs = (edge["from_id"] for edge in self.index.edges("HAS_VERB_SENSE", "to_id", sense))
        ends = [end for verb in verbs for end in self._believed("HAS_SENSE", verb)]
        ranks = {end: rank for rank, end in enumerate(ends)}
        return sorted(synsets, key=lambda link: ranks.get((link.to_id, link.pronominal), len(ends)))

    def _believed(self, type: str, start: str) -> dict[tuple[str, bool], Link]:
        links = self.desk.links(type, "from_id", start)
        return {(link.to_id, link.pronominal): link for link in links if link.accepted}

    def _read_multiword_verbs(self) -> dict[str, list[str]]:
        """Those that have a sense, by their first word."""
        found: dict[str, list[str]] = {}
        for verb in self.index.table("HAS_VERB_SENSE")["from_id"].unique().to_pylist():
            if " " in verb:
                found.setdefault(verb.partition(" ")[0], []).append(verb)
        return found

    def relations(
        self,
        identifier: str,
        type: str,
        direction: Direction,
        part: slice,
        listing: Listing = WHOLE,
    ) -> list[Relation]:
        """A node's edges of one type: those of the graph, then those left out, if it has any."""
        found = []
        kind = EDGES[type]
        if kind.scored:
            links = self.desk.links(kind.doubts or type, ENDS[direction][0], identifier)
            links = [link for link in links if (link.edge or link.type) == type]
            if (type, direction) == ("IN_SYNSET", "out"):
                links = self._as_the_verb_ranks(identifier, links)
            far = (getattr(link.key, ENDS[direction][1]) for link in links)
            links = list(listing.apply(links, lambda: self.nodes(far)))
            for left_out in (False, True):
                if own := [link for link in links if link.accepted != left_out]:
                    neighbours = self.ends(own[part], direction)
                    found.append(Relation(type, direction, left_out, len(own), neighbours))
        elif places := self._listed(identifier, type, direction, listing):
            neighbours = self.neighbours(type, direction, places[part])
            found.append(Relation(type, direction, False, len(places), neighbours))
        for relation in found:
            self.look_beyond(relation.neighbours)
        return found

    def places(self, identifier: str, type: str, direction: Direction) -> list[int]:
        """The rows of a node's edges of one type, the most telling first."""
        places = self.index.places(type, ENDS[direction][0], identifier)
        order = self._ranks(type, direction)
        if order is None or len(places) < 2:
            return places
        rows = np.array(places)
        return rows[np.argsort(order[rows], kind="stable")].tolist()

    def neighbours(self, type: str, direction: Direction, places: list[int]) -> list[Neighbour]:
        edges = self.index.records(type, places)
        nodes = self.nodes(edge[ENDS[direction][1]] for edge in edges)
        return [Neighbour(node, _properties(edge)) for node, edge in zip(nodes, edges, strict=True)]

    def ends(self, links: Sequence[Link], direction: Direction) -> list[Neighbour]:
        nodes = self.nodes(getattr(link.key, ENDS[direction][1]) for link in links)
        return [Neighbour(n, link=self.link(link)) for n, link in zip(nodes, links, strict=True)]

    def link(self, link: Link) -> ScoredLink:
        evidence = [Reason(e.kind, e.text, e.source, self.nodes(e.ids)) for e in link.evidence]
        latest = self.desk.outcome().latest.get(link.key)
        return ScoredLink(
            *(LinkName(*link.key), link.key.word, link.status, link.origin, link.score),
            *(link.method, link.sources, evidence, link.details),
            Held.of(latest) if latest else None,
        )

    def look_beyond(self, neighbours: Iterable[Neighbour]) -> None:
        for neighbour in neighbours:
            if neighbour.node.label == "Synset":
                neighbour.beyond = self._synonyms(neighbour.node.id)
            elif neighbour.node.label in _BEYOND:
                neighbour.beyond = self._beyond(neighbour.node.id, _BEYOND[neighbour.node.label])

    def _listed(self, identifier: str, type: str, way: Direction, listing: Listing) -> list[int]:
        places, far = self.places(identifier, type, way), self.index.table(type)[ENDS[way][1]]
        return list(
            places and listing.apply(places, lambda: self.nodes(far.take(places).to_pylist()))
        )

    def _read_doubted_words(self) -> set[str]:
        tables = map(self.index.table, WORD_LABELS.values())
        return {
            word for table in tables for word in table["id"].filter(table["doubted"]).to_pylist()
        }

    def _synonyms(self, synset: str) -> list[Neighbour]:
        links = self.desk.links("HAS_SENSE", "to_id", synset)[:SYNONYMS]
        keys = [link.key for link in links if link.accepted]
        words = zip(self.nodes(key.from_id for key in keys), keys, strict=True)
        return [Neighbour(node, {"word": key.word}) for node, key in words]

    def _step(self, identifier: str, type: str) -> list[Neighbour]:
        return self.neighbours(type, "out", self.places(identifier, type, "out"))

    def _arguments(self, label: str, identifier: str) -> list[Argument]:
        if label not in ("Frame", "Construction") or not self.index.has(identifier):
            return []
        frames = [edge["to_id"] for edge in self.index.edges("USES_FRAME", "from_id", identifier)]
        pattern = split_id(frames[0] if frames else identifier)[1]
        roles = roles_of(pattern, self.index.nodes([identifier])[identifier].get("linking", ""))
        return [Argument(*a, role) for a, role in zip(arguments_of(pattern), roles, strict=True)]


def _properties(edge: Record) -> Record:
    return {name: value for name, value in edge.items() if name not in ENDS["out"]}
