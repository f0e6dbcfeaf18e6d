"""The review desk: the links that wait for a verdict, and the means to give one."""

from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from treille.core.ids import split_id
from treille.core.spelling import fold, split_pronominal
from treille.errors import TreilleError
from treille.graph.links import Key, Link, word_order
from treille.graph.schema import EDGES
from treille.graph.tables import is_doubted
from treille.home import Home
from treille.review.apply import Outcome, apply_decisions, can_end
from treille.review.decisions import Decision, DecisionLog, Verdict
from treille.review.index import GraphIndex, by_search_key, index_build
from treille.review.keys import link_key, link_type

QueueName: TypeAlias = Literal["candidates", "doubtful"]
DOUBTFUL = 0.8  # a link of the graph that scores less is worth a second look


class Queue(NamedTuple):
    total: int  # waiting, whatever the limit
    links: list[Link]


class Desk:
    """A home's current build, seen through its decisions as they are now on disk."""

    def __init__(self, home: Home | Path | str | None = None) -> None:
        self.home = Home(home)
        self.build = self.home.current()
        self.index: GraphIndex = index_build(self.build)
        self.log = DecisionLog(self.home.decisions)
        self._applied: tuple[object, Outcome] = ((), apply_decisions((), self.index))
        self._order = cache(self._sort)
        self._words = cache(self._link_words)

    def outcome(self) -> Outcome:
        """The links that decisions change or add, and the decisions whose target has gone."""
        log, applied = self.log.read(), self._applied
        if log is not applied[0]:
            self._applied = applied = log, apply_decisions(log, self.index)
        return applied[1]

    def link(self, key: Key) -> Link | None:
        found = self.index.find(key)
        return self.outcome().links.get(key) or (found[1] if found else None)

    def links(self, type: str, column: str, identifier: str) -> list[Link]:
        """The links of any status with this node as `from_id`, or as `to_id`, the best first."""
        proposed = self.index.links(type, self.index.places(type, column, identifier))
        decided = [
            link
            for link in self.outcome().by_node.get(identifier, ())
            if link.type == type and getattr(link, column) == identifier
        ]
        links = {link.key: link for link in proposed + decided}.values()
        if column == "to_id":
            return sorted(links, key=lambda link: (not link.accepted, -link.score, link.key))
        ordered = sorted(links, key=word_order)
        if not EDGES[type].ranked_by:
            return ordered
        return [replace(link, rank=n * link.accepted) for n, link in enumerate(ordered, 1)]

    def degrees(self, type: str) -> Counter[str]:
        """How many of the graph's edges of a type end at each node."""
        kind = EDGES[type]
        table = self.index.table(kind.doubts or type)
        ends = table["to_id"]
        if kind.scored:
            ends = ends.filter(is_doubted(table) if kind.doubts else table["accepted"])
        counted = (part.to_pylist() for part in ends.value_counts().flatten())
        degrees = Counter(dict(zip(*counted, strict=True)))
        for key, link in self.outcome().links.items():
            if key.type == (kind.doubts or type):
                before = self.index.find(key)
                degrees[key.to_id] += (link.edge == type) - bool(before and before[1].edge == type)
        return degrees

    def queue(
        self,
        type: str,
        queue: QueueName = "candidates",
        word: str | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> Queue:
        """Undecided links: `candidates` left out of the graph, the likeliest first, or `doubtful`
        ones, doubted senses included, the least likely first. `word` keeps one word's, however
        it is typed.
        """
        if queue not in ("candidates", "doubtful"):
            raise TreilleError(f"There is no queue {queue!r}. Ask for candidates or doubtful.")
        type = link_type(type)
        waiting = self._order(type, queue)
        if word:
            ids = self._words(type).get(fold(split_pronominal(word)[0]), ())
            own = {place for found in ids for place in self.index.places(type, "from_id", found)}
            waiting = {place: None for place in waiting if place in own}
        found = (self.index.find(key) for key in self.outcome().links if key.type == type)
        decided = {row[0] for row in found if row and row[0] in waiting}
        left = (place for place in waiting if place not in decided)
        places = list(islice(left, offset, None if limit is None else offset + limit))
        return Queue(len(waiting) - len(decided), self.index.links(type, places))

    def accept(self, type: str, word: str, target: str, note: str = "") -> Key:
        """Put a proposed or a doubted link in the graph, or confirm one that is there."""
        return self.decide(link_key(type, word, target), "accept", note)

    def reject(self, type: str, word: str, target: str, note: str = "") -> Key:
        """Keep a link out of the graph, even one that a source states."""
        return self.decide(link_key(type, word, target), "reject", note)

    def add(self, type: str, word: str, target: str, note: str = "") -> Key:
        """Accept a link whether or not anything proposed it. The word may be new.

        To add one that is spelt much like a known word, give its id: `noun:Pierre`.
        """
        key = link_key(type, word, target)
        literal = split_id(word)[0] != "Synset" or split_id(target)[0] == "Noun"
        return self._record(self.outcome().words.spelt(key, literal), "accept", note, new=True)

    def decide(self, key: Key, verdict: Verdict, note: str = "", new: bool = False) -> Key:
        """Record a verdict, and give the key as the graph spells it.

        So that a slip adds nothing, only a `new` link may be unknown.
        """
        return self._record(self.outcome().words.spelt(key), verdict, note, new)

    def undo(self, key: Key | None = None) -> list[Decision]:
        """Take back the latest step (a decision, or a sheet), or the latest decision on a link."""
        outcome, logged = self.outcome(), [decision.key for decision in self.log.read()]
        if key and key not in logged:  # the log may spell it otherwise
            meant = outcome.words.spelt(key)
            key = next((k for k in reversed(logged) if outcome.keys.get(k) == meant), meant)
        return self.log.undo(key)

    def _record(self, key: Key, verdict: Verdict, note: str, new: bool) -> Key:
        if not can_end(key.to_id, self.index):
            raise TreilleError(f"There is no {split_id(key.to_id)[0]} {key.to_id}. Check its name.")
        if not (self.link(key) or (new and verdict == "accept")):
            raise TreilleError(f"There is no link {key}. Check its spelling and its se, or add it.")
        self.log.append([Decision(key, verdict, note)])
        return key

    def _sort(self, type: str, queue: QueueName) -> dict[int, None]:
        """The rows of a queue before any decision, as an ordered set."""
        table = self.index.table(type)
        score, accepted = table["score"].to_numpy(), table["accepted"].to_numpy()
        doubtful = queue == "doubtful"
        doubted = is_doubted(table).to_numpy()
        weak = doubted | accepted & (score < DOUBTFUL)
        places = np.flatnonzero(weak if doubtful else ~accepted & ~doubted)
        order = np.argsort(score[places] if doubtful else -score[places], kind="stable")
        return dict.fromkeys(places[order].tolist())

    def _link_words(self, type: str) -> dict[str, list[str]]:
        """The words of a type's links, by search key. A candidate's word may not be a node."""
        return by_search_key(self.index.table(type)["from_id"].unique().to_pylist())
