"""The review desk: the links that wait for a verdict, and the means to give one."""

from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from treille.core.ids import split_id
from treille.core.spelling import fold, split_pronominal
from treille.errors import TreilleError
from treille.graph.schema import LINKS
from treille.home import Home
from treille.review.atlas import Atlas, Link, build_atlas
from treille.review.decisions import Decision, DecisionLog, Verdict
from treille.review.keys import Key, link_key, link_type
from treille.review.rulings import Rulings, can_end, rule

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
        self.atlas: Atlas = build_atlas(self.build)
        self.log = DecisionLog(self.home.decisions)
        self._ruled: tuple[object, Rulings] = ((), Rulings())
        self._order = cache(self._sort)
        self._words = cache(self._fold_words)

    def rulings(self) -> Rulings:
        """The links that decisions change or add, and the decisions whose target has gone."""
        log, ruled = self.log.read(), self._ruled
        if log is not ruled[0]:
            self._ruled = ruled = log, rule(log, self.atlas)
        return ruled[1]

    def link(self, key: Key) -> Link | None:
        found = self.atlas.find(key)
        return self.rulings().links.get(key) or (found[1] if found else None)

    def links(self, type: str, column: str, identifier: str) -> list[Link]:
        """The links of any status with this node as `from_id`, or as `to_id`, the best first."""
        proposed = self.atlas.links(type, self.atlas.places(type, column, identifier))
        ruled = [
            link
            for link in self.rulings().by_node.get(identifier, ())
            if link.key.type == type and getattr(link.key, column) == identifier
        ]
        links = {link.key: link for link in proposed + ruled}
        return sorted(links.values(), key=lambda link: (not link.accepted, -link.score, link.key))

    def degrees(self, type: str) -> Counter[str]:
        """How many of the graph's edges of a type end at each node."""
        table = self.atlas.table(type)
        ends = table["to_id"].filter(table["accepted"]) if type in LINKS else table["to_id"]
        counted = (part.to_pylist() for part in ends.value_counts().flatten())
        degrees = Counter(dict(zip(*counted, strict=True)))
        for key, link in self.rulings().links.items():
            if key.type == type:
                before = self.atlas.find(key)
                degrees[key.to_id] += link.accepted - bool(before and before[1].accepted)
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
        links of the graph, the least likely first. `word` keeps one word's, however it is typed.
        """
        if queue not in ("candidates", "doubtful"):
            raise TreilleError(f"There is no queue {queue!r}. Ask for candidates or doubtful.")
        type = link_type(type)
        waiting = self._order(type, queue)
        if word:
            ids = self._words(type).get(fold(split_pronominal(word)[0]), ())
            own = {place for found in ids for place in self.atlas.places(type, "from_id", found)}
            waiting = {place: None for place in waiting if place in own}
        found = (self.atlas.find(key) for key in self.rulings().links if key.type == type)
        decided = {row[0] for row in found if row and row[0] in waiting}
        left = (place for place in waiting if place not in decided)
        places = list(islice(left, offset, None if limit is None else offset + limit))
        return Queue(len(waiting) - len(decided), self.atlas.links(type, places))

    def accept(self, type: str, word: str, target: str, note: str = "") -> None:
        """Put a proposed link in the graph, or confirm one that is there."""
        self.decide(link_key(type, word, target), "accept", note)

    def reject(self, type: str, word: str, target: str, note: str = "") -> None:
        """Keep a link out of the graph, even one that a source states."""
        self.decide(link_key(type, word, target), "reject", note)

    def add(self, type: str, word: str, target: str, note: str = "") -> None:
        """Accept a link whether or not anything proposed it. The word may be new."""
        self.decide(link_key(type, word, target), "accept", note, new=True)

    def decide(self, key: Key, verdict: Verdict, note: str = "", new: bool = False) -> None:
        """Record a verdict. So that a slip adds nothing, only a `new` link may be unknown."""
        if not can_end(key.to_id, self.atlas):
            raise TreilleError(f"There is no {split_id(key.to_id)[0]} {key.to_id}. Check its name.")
        if not (self.link(key) or (new and verdict == "accept")):
            raise TreilleError(f"There is no link {key}. Check its spelling and its se, or add it.")
        self.log.append([Decision(key, verdict, note)])

    def undo(self, key: Key | None = None) -> list[Decision]:
        """Take back the latest step (a decision, or a sheet), or the latest decision on a link."""
        return self.log.undo(key)

    def _sort(self, type: str, queue: QueueName) -> dict[int, None]:
        """The rows of a queue before any decision, as an ordered set."""
        import numpy as np

        table = self.atlas.table(type)
        score, accepted = table["score"].to_numpy(), table["accepted"].to_numpy()
        doubtful = queue == "doubtful"
        places = np.flatnonzero(accepted & (score < DOUBTFUL) if doubtful else ~accepted)
        order = np.argsort(score[places] if doubtful else -score[places], kind="stable")
        return dict.fromkeys(places[order].tolist())

    def _fold_words(self, type: str) -> dict[str, list[str]]:
        """The words of a type's links, by search key. A candidate's word may not be a node."""
        words: dict[str, list[str]] = {}
        for identifier in self.atlas.table(type)["from_id"].unique().to_pylist():
            words.setdefault(fold(split_id(identifier)[1]), []).append(identifier)
        return words
