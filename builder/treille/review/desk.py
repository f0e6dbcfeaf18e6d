"""The review desk: the links that wait for a verdict, and the means to give one."""

import getpass
import os
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from treille.core.ids import split_id
from treille.core.spelling import fold
from treille.errors import TreilleError
from treille.graph.links import Key, Link, word_order
from treille.graph.schema import EDGES
from treille.graph.tables import is_doubted
from treille.home import Home
from treille.review.apply import Outcome, apply_decisions, can_end, outcome_for
from treille.review.decisions import Decision, Verdict, clean_author, clean_note, standing
from treille.review.index import GraphIndex
from treille.review.keys import link_key, link_type, words_of
from treille.review.log import DecisionLog, History
from treille.review.lookups import BuildFiles, FileLookups, tie_key
from treille.review.queues import Queue, QueueName, Queues
from treille.review.senses import with_sense
from treille.review.spelling import KnownWords

FEW_ROWS = 200  # after more, it is faster to apply the whole log again


class StaleView(TreilleError):
    """The link has been decided since the one who decides last saw it."""

    def __init__(self, newer: Decision) -> None:
        super().__init__(f"Already decided: {newer}")
        self.newer = newer


class Recorded(NamedTuple):
    decision: Decision
    new: bool  # or else it was already there, and nothing was written


class Desk:
    """A home's current build, seen through its decisions as they are now on disk.

    The `author` of its decisions is by default TREILLE_AUTHOR, or else the user's login.
    """

    def __init__(self, home: Home | Path | str | None = None, author: str | None = None) -> None:
        self.home = Home(home)
        self.author = clean_author(author or os.environ.get("TREILLE_AUTHOR") or _login())
        self.build = self.home.current()
        files = BuildFiles(self.build)
        self.index, self.lookups = GraphIndex(files.whole), FileLookups(files)
        self.log = DecisionLog(self.home.decisions)
        self._queues = Queues(self.index)
        self._applied = History(), apply_decisions((), self.index)

    def outcome(self) -> Outcome:
        """The links that decisions change or add, and the decisions whose target has gone."""
        history, (before, outcome) = self.log.history(), self._applied
        if history is not before:
            rows = history.after(before)
            if rows is None or len(rows) > FEW_ROWS:
                outcome = apply_decisions(history.standing, self.index)
            else:
                outcome = outcome.replaced(*self.change(before, history, rows))
            self._applied = history, outcome
        return outcome

    def change(
        self, before: History, after: History, rows: Iterable[Decision]
    ) -> tuple[Outcome, Outcome]:
        """The outcome for the words of some rows, before they were added and after."""
        words = {row.key.from_id for row in rows}
        return outcome_for(words, before, self.lookups), outcome_for(words, after, self.lookups)

    def link(self, key: Key) -> Link | None:
        return self.outcome().links.get(key) or self.lookups.link(key)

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
            return sorted(
                links, key=lambda x: (not x.accepted, -x.score, fold(x.key.from_id), x.key)
            )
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
                before = self.index.link(key)
                degrees[key.to_id] += (link.edge == type) - bool(before and before.edge == type)
        return degrees

    def queue(
        self,
        type: str,
        queue: QueueName = "candidates",
        word: str | None = None,
        limit: int | None = None,
        offset: int = 0,
        *,
        target: str | None = None,
        after: Key | None = None,
    ) -> Queue:
        """Undecided links: `candidates` left out of the graph, the likeliest first, or `doubtful`
        ones, doubted senses included, the least likely first.

        `word` and `target` keep those of one word or target, however it is typed; a `word` that
        has no link is tried as a target. `after` keeps those that follow a link, decided or not.
        """
        if queue not in ("candidates", "doubtful"):
            raise TreilleError(f"There is no queue {queue!r}. Ask for candidates or doubtful.")
        type = link_type(type)
        rows = self._queues.waiting(type, queue, self.outcome().links, word, target, after)
        return Queue(len(rows), self.index.links(type, rows[offset:][:limit].tolist()))

    def accept(self, type: str, word: str, target: str, note: str = "", sense: str = "") -> Key:
        """Put a proposed or a doubted link in the graph, or confirm one that is there."""
        return self.decide(link_key(type, word, target), "accept", note, sense=sense).decision.key

    def reject(self, type: str, word: str, target: str, note: str = "", sense: str = "") -> Key:
        """Keep a link out of the graph, even one that a source states."""
        return self.decide(link_key(type, word, target), "reject", note, sense=sense).decision.key

    def add(self, type: str, word: str, target: str, note: str = "", sense: str = "") -> Key:
        """Accept a link whether or not anything proposed it. The word may be new.

        To add one that is spelt much like a known word, give its id: `noun:Pierre`.
        """
        key, literal = link_key(type, word, target), names_an_id(word, target)
        return self.decide(key, "accept", note, True, sense=sense, literal=literal).decision.key

    def decide(
        self,
        key: Key,
        verdict: Verdict,
        note: str = "",
        new: bool = False,
        *,
        sense: str = "",
        seen: str | None = None,
        author: str = "",
        literal: bool = False,
        previewed: bool = False,
    ) -> Recorded:
        """Record a verdict on a word's link, or on that of one `sense`: its rank, label or id.

        So that a slip adds nothing, only a `new` link may be unknown. `seen` is the id of the last
        decision on the link that the author saw, or "" for none: a newer one raises StaleView.
        """
        author, note = clean_author(author) or self.author, clean_note(note)
        already: list[Decision] = []

        def step(history: History) -> list[Decision]:
            spelt, named = with_sense(self.spelt(key, history, literal), sense, self.lookups)
            outcome = outcome_for([spelt.from_id], history, self.lookups)
            decision = Decision(spelt, verdict, note, author=author, sense=named)
            if not previewed:  # or else it is the next build that will have it
                self._require_link(decision, outcome, new and verdict == "accept")
            held = self.held(decision, outcome)
            if held and self.repeats(decision, held):
                already.append(held)
                return []
            if held and seen not in (None, held.id):
                raise StaleView(held)
            return [decision]

        written = self.log.append(step)
        return Recorded((written or already)[0], bool(written))

    def spelt(self, key: Key, history: History, literal: bool = False) -> Key:
        """The key with its words as the graph, or an earlier decision, spells them."""
        words = KnownWords(self.lookups)
        unknown = [word for word in words_of(key) if not self.lookups.knows(word)]
        for decision in standing(history.about(unknown)):
            if decision.verdict == "accept":
                with suppress(TreilleError):  # a misspelt row adds no word
                    words.add(words.spelt(decision.key, not decision.typed))
        return words.spelt(key, literal)

    def held(self, decision: Decision, outcome: Outcome) -> Decision | None:
        """The latest decision that bears on the link of this one."""
        held = outcome.latest.get(decision.key)
        if not decision.sense:
            return held
        on_word = held if held and not held.sense else None
        return outcome.latest.get(tie_key(decision.key, decision.sense), on_word)

    def repeats(self, decision: Decision, held: Decision) -> bool:
        sense = held.sense and self.lookups.sense_named(held.sense, decision.key.from_id)
        same = (held.verdict, sense) == (decision.verdict, decision.sense)
        return same and decision.note in ("", held.note)

    def undo(
        self, what: Key | str | None = None, sense: str = "", author: str = ""
    ) -> list[Decision]:
        """Take back a decision, given its id or its link; or else the author's latest step.

        Gives the decisions taken back: none, if this id was already undone.
        """
        author, undone = clean_author(author) or self.author, list[Decision]()

        def step(history: History) -> list[Decision]:
            if isinstance(what, str):
                undone.extend(standing(_named(history, what)))
            elif what:
                undone.append(self._latest_on(what, sense, history))
            else:
                undone.extend(self._latest_step(history, author))
            return [decision.reversal("undo", author) for decision in undone]

        self.log.append(step)
        return undone

    def redo(self, identifier: str | None = None, author: str = "") -> list[Decision]:
        """Restore an undone decision, given its id; or else those of the author's latest undo."""
        author, redone = clean_author(author) or self.author, list[Decision]()

        def step(history: History) -> list[Decision]:
            rows = _named(history, identifier) if identifier else history.rows
            held = set(standing(rows))
            undone = {row.id: row for row in rows if not row.refers and row not in held}
            undos = [r for r in rows if r.verdict == "undo" and r.refers in undone]
            if not identifier:
                undos = _last_together([row for row in undos if row.author == author], "redo")
            redone.extend(dict.fromkeys(undone[row.refers] for row in undos))
            return [decision.reversal("redo", author) for decision in redone]

        self.log.append(step)
        return redone

    def _require_link(self, decision: Decision, outcome: Outcome, new: bool) -> None:
        key = decision.key
        if not can_end(key.to_id, self.lookups):
            raise TreilleError(f"There is no {split_id(key.to_id)[0]} {key.to_id}. Check its name.")
        if decision.sense and decision.verdict == "reject":  # any sense may take its verb's link
            key = tie_key(key, decision.sense)
        if not (new or key in outcome.links or self.lookups.link(key)):
            raise TreilleError(
                f"There is no link {decision.link}. Check its spelling and its se, or add it."
            )

    def _latest_on(self, key: Key, sense: str, history: History) -> Decision:
        about = standing(history.about([key.from_id]))
        if all(decision.key != key for decision in about):  # the log may spell it otherwise
            key = self.spelt(key, history)
        key, sense = with_sense(key, sense, self.lookups)
        meant = outcome_for([key.from_id], history, self.lookups).keys
        for decision in reversed(about):
            own = self.lookups.sense_named(decision.sense, key.from_id) if sense else ""
            if key in (decision.key, meant.get(decision.key)) and own == sense:
                return decision
        raise TreilleError(f"There is no decision to undo on {key}.")

    def _latest_step(self, history: History, author: str) -> list[Decision]:
        """A decision, a sheet or an imported log. A row with no author is anyone's."""
        if merged := self.log.just_merged(history):
            return [decision for decision in history.standing if decision.id in merged]
        return _last_together([d for d in history.standing if d.author in (author, "")], "undo")


def names_an_id(word: str, target: str) -> bool:
    """Whether a word is given by its id, and so is to be spelt as it is."""
    return split_id(word)[0] != "Synset" or split_id(target)[0] == "Noun"


def _named(history: History, identifier: str) -> list[Decision]:
    if rows := history.named(identifier.strip().lower()):
        return rows
    raise TreilleError(f"No decision has the id {identifier[:40]!r}. See `treille review log`.")


def _last_together(rows: list[Decision], action: str) -> list[Decision]:
    if not rows:
        raise TreilleError(f"There is no decision to {action} under your name.")
    return [row for row in rows if (row.time, row.author) == (rows[-1].time, rows[-1].author)]


def _login() -> str:
    with suppress(KeyError, OSError):  # a container's user may have no name
        return getpass.getuser()
    return ""
