"""What decisions do to links. The build, the store and the explorer all ask here, so they agree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from treille.core.ids import WORD_LABELS, split_id
from treille.core.links import Evidence
from treille.errors import TreilleError
from treille.graph.links import Key, Link, read_link
from treille.review.decisions import Decision, in_order, standing
from treille.review.keys import word_key, words_of
from treille.review.log import History
from treille.review.lookups import Lookups, tie_key
from treille.review.spelling import KnownWords

K = TypeVar("K")
V = TypeVar("V")


@dataclass
class Outcome:
    """What a log of decisions comes to."""

    words: KnownWords  # those of the build, and those that the decisions add
    links: dict[Key, Link] = field(default_factory=dict)  # those that decisions change or add
    latest: dict[Key, Decision] = field(default_factory=dict)  # the last that bears on each link
    orphans: list[Decision] = field(default_factory=list)  # whose target is not in this build
    keys: dict[Key, Key] = field(default_factory=dict)  # the link that each logged key names
    misspelt: list[str] = field(default_factory=list)  # why some of the orphans name no word

    @cached_property
    def by_node(self) -> dict[str, list[Link]]:
        found: dict[str, list[Link]] = {}
        for link in self.links.values():
            found.setdefault(link.from_id, []).append(link)
            found.setdefault(link.to_id, []).append(link)
        return found

    def replaced(self, old: Outcome, new: Outcome) -> Outcome:
        """This outcome, once that of a few words has gone from `old` to `new`."""
        gone = set(old.orphans)
        added = _swapped(self.words.added, old.words.added, new.words.added)
        return Outcome(
            KnownWords(self.words.index, added),
            _swapped(self.links, old.links, new.links),
            _swapped(self.latest, old.latest, new.latest),
            in_order([*(d for d in self.orphans if d not in gone), *new.orphans]),
            _swapped(self.keys, old.keys, new.keys),
        )


def _swapped(whole: dict[K, V], old: Iterable[K], new: dict[K, V]) -> dict[K, V]:
    kept = dict(whole)
    for key in old:
        kept.pop(key, None)
    kept.update(new)
    return kept


def outcome_for(words: Iterable[str], history: History, index: Lookups) -> Outcome:
    """The outcome for the links of some words, which no decision on another's can change."""
    keys = set(map(word_key, words))
    about = standing(history.about(keys))
    own = [decision for decision in about if word_key(decision.key.from_id) in keys]
    new_words = {word for d in own for word in words_of(d.key) if not index.knows(word)}
    known = KnownWords(index)
    for other in (*about, *standing(history.about(set(map(word_key, new_words)) - keys))):
        if other.verdict == "accept" and word_key(other.key.from_id) not in keys:
            known.add(other.key)
    return apply_decisions(own, index, known)


def apply_decisions(
    decisions: Iterable[Decision], index: Lookups, words: KnownWords | None = None
) -> Outcome:
    """Apply the latest decision on each link, be it a word's or a verb sense's."""
    outcome = Outcome(words or KnownWords(index))
    held: dict[Key, dict[str, Decision]] = {}  # by sense, with "" for the word; the latest last
    ever_accepted = set()
    for decision in decisions:
        try:
            key = outcome.words.spelt(decision.key, literal=not decision.typed)
        except TreilleError as error:
            outcome.orphans.append(decision)
            outcome.misspelt.append(str(error))
            continue
        outcome.keys[decision.key] = key
        sense = decision.sense and index.sense_named(decision.sense, key.from_id)
        if sense is None:
            outcome.orphans.append(decision)
            continue
        held.setdefault(key, {}).pop(sense, None)
        held[key][sense] = decision
        if decision.verdict == "accept":
            ever_accepted |= {key, tie_key(key, sense) if sense else key}
            outcome.words.add(key)
    rules = _Rules(outcome, index, ever_accepted)
    for key, verdicts in held.items():
        rules.decide(key, verdicts)
    for key in held:
        if key.type == "MEMBER_OF":
            rules.withdraw_licences(key)
    outcome.orphans = in_order(outcome.orphans)
    return outcome


def can_end(identifier: str, index: Lookups) -> bool:
    """A link may bring a new word into the graph, but no other node."""
    return split_id(identifier)[0] in WORD_LABELS.values() or index.has(identifier)


class _Rules:
    """Keeps a word's links, its senses' links and its licences in agreement."""

    def __init__(self, outcome: Outcome, index: Lookups, ever_accepted: set[Key]) -> None:
        self.outcome, self.links, self.index = outcome, outcome.links, index
        self.ever_accepted = ever_accepted

    def decide(self, key: Key, verdicts: dict[str, Decision]) -> None:
        own, order = verdicts.get(""), list(verdicts.values())
        self.outcome.latest[key] = order[-1]
        word = self._proposed_or_added(key)
        if word is None:
            self.outcome.orphans += verdicts.values()
            return
        ties = {tie.from_id: tie for tie in self.index.ties(key)}
        accepting = own if own and own.verdict == "accept" else None
        for sense in filter(None, {**ties, **verdicts}):
            tie = ties.get(sense) or self._proposed_or_added(tie_key(key, sense))
            if tie is None:
                self.outcome.orphans.append(verdicts[sense])
                continue
            ties[sense], decision = tie, verdicts.get(sense)
            if bearing := [d for d in order if d in (own, decision)]:
                self.outcome.latest[tie.key] = bearing[-1]
            if own and own.verdict == "reject" and bearing[-1] is own:
                self.links[tie.key] = _withdrawn(tie, "with the verb's link")
            elif decision:
                self.links[tie.key] = _reviewed(tie, decision)
                accepting = accepting or (decision if decision.verdict == "accept" else None)
            elif own and not word.accepted and own.verdict == "accept":
                self.links[tie.key] = _reviewed(tie, own)
        if holding := accepting or own:
            self.links[key] = _reviewed(word, holding)
        else:
            self._withdraw_with_last_sense(word, ties.values())

    def withdraw_licences(self, membership: Key) -> None:
        """A verb, or one of its senses, that leaves a class loses its constructions there."""
        senses = [tie.from_id for tie in self.index.ties(membership) if self._has_left(tie.key)]
        verb_has_left = self._has_left(membership)
        if not senses and not verb_has_left:
            return
        why = "with the verb's membership" if verb_has_left else "with the sense's membership"
        for licence in self._resting_on(membership):
            ties = self.index.ties(licence.key)
            lost = verb_has_left and licence.key not in self.links
            if lost:
                self.links[licence.key] = _withdrawn(licence, why, membership.to_id)
            for tie in ties:
                if lost or tie.from_id in senses:
                    self.links.setdefault(tie.key, _withdrawn(tie, why, membership.to_id))
            if licence.key not in self.links:
                self._withdraw_with_last_sense(licence, ties)

    def _proposed_or_added(self, key: Key) -> Link | None:
        proposed = self.index.link(key)
        if proposed or key not in self.ever_accepted or not can_end(key.to_id, self.index):
            return proposed
        added = key._asdict() | {"origin": "reviewed", "score": 1, "method": "review"}
        return read_link(key.type, added)

    def _has_left(self, key: Key) -> bool:
        return key in self.links and not self.links[key].accepted

    def _withdraw_with_last_sense(self, word: Link, ties: Iterable[Link]) -> None:
        held = [tie for tie in ties if tie.accepted or not word.accepted]
        if held and word.origin != "source" and all(self._has_left(tie.key) for tie in held):
            self.links[word.key] = _withdrawn(word, "with its last sense")

    def _resting_on(self, membership: Key) -> Iterator[Link]:
        """The verb's licences in the class, but those that its use with or without se holds up."""
        twin = membership._replace(pronominal=not membership.pronominal)
        other = self.links.get(twin) or self.index.link(twin)
        of_class = self.index.edges("OF_CLASS", "to_id", membership.to_id)
        constructions = {edge["from_id"] for edge in of_class}
        for licence in self.index.links_from("LICENSES", membership.from_id):
            held_up = licence.pronominal == twin.pronominal and other and other.accepted
            if licence.to_id in constructions and not held_up:
                yield licence


def _reviewed(link: Link, decision: Decision) -> Link:
    accepted = decision.verdict == "accept"
    if link.origin == "reviewed":
        text = "added" if accepted else "added, then rejected"
    else:
        text = f"{decision.verdict}ed ({link.origin} link that scored {link.score:.2f})"
    reason = Evidence("review", f"{text}: {decision.note}" if decision.note else text)
    return replace(
        link,
        origin="reviewed",
        score=float(accepted),
        status="accepted" if accepted else "rejected",
        evidence=[reason, *link.evidence],
    )


def _withdrawn(link: Link, why: str, *ids: str) -> Link:
    reason = Evidence("review", f"withdrawn {why}", ids)
    return replace(link, score=0.0, status="withdrawn", evidence=[reason, *link.evidence])
