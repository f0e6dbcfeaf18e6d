"""What decisions do to links. The build and the explorer both ask here, so they always agree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from treille.core.ids import WORD_LABELS, split_id
from treille.core.links import Evidence
from treille.errors import TreilleError
from treille.graph.links import Key, Link, read_link
from treille.review.decisions import Decision
from treille.review.index import GraphIndex
from treille.review.spelling import KnownWords


@dataclass
class Outcome:
    """What a log of decisions comes to."""

    words: KnownWords  # those of the build, and those that the decisions add
    links: dict[Key, Link] = field(default_factory=dict)  # those that decisions change or add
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


def apply_decisions(log: Sequence[Decision], index: GraphIndex) -> Outcome:
    """Apply the latest decision on each link."""
    outcome = Outcome(KnownWords(index))
    latest: dict[Key, Decision] = {}
    ever_accepted = set()
    for decision in log:
        try:
            key = outcome.words.spelt(decision.key, literal=bool(decision.time))
        except TreilleError as error:
            outcome.orphans.append(decision)
            outcome.misspelt.append(str(error))
            continue
        outcome.keys[decision.key], latest[key] = key, decision
        if decision.verdict == "accept":
            ever_accepted.add(key)
            outcome.words.add(key)
    for key, decision in latest.items():
        if found := index.find(key):
            outcome.links[key] = _reviewed(found[1], decision)
        elif key in ever_accepted and can_end(key.to_id, index):
            outcome.links[key] = _reviewed(_added(key), decision)
        else:
            outcome.orphans.append(decision)
    decided = outcome.links.values()
    for membership in [k.key for k in decided if k.type == "MEMBER_OF" and not k.accepted]:
        for licence in _resting_on(membership, outcome, index):
            outcome.links.setdefault(licence.key, _withdrawn(licence, membership))
    return outcome


def can_end(identifier: str, index: GraphIndex) -> bool:
    """A link may bring a new word into the graph, but no other node."""
    return split_id(identifier)[0] in WORD_LABELS.values() or index.has(identifier)


def _added(key: Key) -> Link:
    return read_link(
        key.type, key._asdict() | {"origin": "reviewed", "score": 1, "method": "review"}
    )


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


def _withdrawn(licence: Link, membership: Key) -> Link:
    reason = Evidence("review", "withdrawn with the verb's membership", (membership.to_id,))
    return replace(licence, score=0.0, status="withdrawn", evidence=[reason, *licence.evidence])


def _resting_on(membership: Key, outcome: Outcome, index: GraphIndex) -> Iterator[Link]:
    """The verb's licences in the class, but for those that its use with or without se holds up."""
    twin = membership._replace(pronominal=not membership.pronominal)
    found = index.find(twin)
    other = outcome.links.get(twin) or (found[1] if found else None)
    constructions = {edge["from_id"] for edge in index.edges("OF_CLASS", "to_id", membership.to_id)}
    for licence in index.links("LICENSES", index.places("LICENSES", "from_id", membership.from_id)):
        held_up = licence.pronominal == twin.pronominal and other and other.accepted
        if licence.to_id in constructions and not held_up:
            yield licence
