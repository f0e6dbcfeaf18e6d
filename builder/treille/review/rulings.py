"""What decisions do to links. The build and the explorer both ask here, so they always agree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from treille.core.ids import WORD_LABELS, split_id
from treille.core.links import Evidence
from treille.core.spelling import fold
from treille.graph.schema import LINKS
from treille.review.atlas import Atlas, Link, own_properties
from treille.review.decisions import Decision
from treille.review.keys import Key

_BLANKS = {"string": str, "strings": list, "bool": bool, "int": int, "float": float}


@dataclass
class Rulings:
    links: dict[Key, Link] = field(default_factory=dict)  # those that decisions change or add
    orphans: list[Decision] = field(default_factory=list)  # whose target is not in this build

    @cached_property
    def by_node(self) -> dict[str, list[Link]]:
        found: dict[str, list[Link]] = {}
        for key, link in self.links.items():
            found.setdefault(key.from_id, []).append(link)
            found.setdefault(key.to_id, []).append(link)
        return found

    @cached_property
    def words(self) -> dict[str, str]:
        """The search key of each word that is in a decided link, and so perhaps new."""
        ends = ((name, *split_id(name)) for name in self.by_node)
        return {name: fold(lemma) for name, label, lemma in ends if label in WORD_LABELS.values()}


def rule(log: Sequence[Decision], atlas: Atlas) -> Rulings:
    """Apply the latest decision on each link."""
    rulings = Rulings()
    ever_accepted = {decision.key for decision in log if decision.verdict == "accept"}
    for key, decision in {decision.key: decision for decision in log}.items():
        if found := atlas.find(key):
            rulings.links[key] = _reviewed(found[1], decision)
        elif key in ever_accepted and can_end(key.to_id, atlas):
            rulings.links[key] = _reviewed(_added(key), decision)
        else:
            rulings.orphans.append(decision)
    rejected = [
        k for k, link in rulings.links.items() if k.type == "MEMBER_OF" and not link.accepted
    ]
    for membership in rejected:
        for licence in _resting_on(membership, rulings, atlas):
            rulings.links.setdefault(licence.key, _withdrawn(licence, membership))
    return rulings


def can_end(identifier: str, atlas: Atlas) -> bool:
    """A link may bring a new word into the graph, but no other node."""
    return split_id(identifier)[0] in WORD_LABELS.values() or atlas.has(identifier)


def _added(key: Key) -> Link:
    types = LINKS[key.type].properties
    details = {name: _BLANKS[types[name]]() for name in own_properties(key.type)}
    return Link(key, "reviewed", 1.0, "review", True, details=details)


def _reviewed(link: Link, decision: Decision) -> Link:
    accepted = decision.verdict == "accept"
    if link.origin == "reviewed":
        text = "added" if accepted else "added, then rejected"
    else:
        text = f"{decision.verdict}ed ({link.origin} link that scored {link.score:.2f})"
    reason = Evidence("review", f"{text}: {decision.note}" if decision.note else text)
    evidence = (reason, *link.evidence)
    return replace(
        link, origin="reviewed", score=float(accepted), accepted=accepted, evidence=evidence
    )


def _withdrawn(licence: Link, membership: Key) -> Link:
    reason = Evidence("review", "withdrawn with the verb's membership", (membership.to_id,))
    evidence = (reason, *licence.evidence)
    return replace(licence, score=0.0, accepted=False, withdrawn=True, evidence=evidence)


def _resting_on(membership: Key, rulings: Rulings, atlas: Atlas) -> Iterator[Link]:
    """The verb's licences in the class, but for those that its use with or without se holds up."""
    twin = membership._replace(pronominal=not membership.pronominal)
    found = atlas.find(twin)
    other = rulings.links.get(twin) or (found[1] if found else None)
    constructions = {edge["from_id"] for edge in atlas.edges("OF_CLASS", "to_id", membership.to_id)}
    for licence in atlas.links("LICENSES", atlas.places("LICENSES", "from_id", membership.from_id)):
        held_up = licence.key.pronominal == twin.pronominal and other and other.accepted
        if licence.key.to_id in constructions and not held_up:
            yield licence
