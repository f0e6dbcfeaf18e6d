"""A scored link, as the profile, the review desk, the explorer and the exports all hold it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import msgspec

from treille.core.ids import split_id
from treille.core.links import COLUMNS, Evidence, read_evidence, write_evidence
from treille.core.spelling import with_clitic
from treille.core.stage import USER_CORPUS
from treille.graph.schema import DOUBTED, SCORED, SENSE_LINKS

if TYPE_CHECKING:
    import pyarrow as pa

# The last three follow from a decision. A licence is withdrawn when its membership is rejected.
Status: TypeAlias = Literal["asserted", "candidate", "doubted", "accepted", "rejected", "withdrawn"]


class Key(NamedTuple):
    """What a decision points to. It is the same in every build."""

    type: str
    from_id: str
    to_id: str
    pronominal: bool = False

    @property
    def word(self) -> str:
        """The word as a dictionary writes it, with its se."""
        lemma = split_id(self.from_id)[1]
        return with_clitic(lemma) if self.pronominal else lemma

    def __str__(self) -> str:
        return f"{self.word} {self.type} {split_id(self.to_id)[1]}"


class Link(msgspec.Struct, kw_only=True):
    """A subclass adds its type's properties, then what a profile says of the link's ends."""

    type: str
    from_id: str
    to_id: str
    pronominal: bool = False
    origin: str
    score: float
    method: str = ""
    evidence: list[Evidence] = []
    sources: list[str] = []
    status: Status = "asserted"

    @property
    def key(self) -> Key:
        return Key(self.type, self.from_id, self.to_id, self.pronominal)

    @property
    def accepted(self) -> bool:
        """Whether Treille believes it."""
        return self.status in ("asserted", "accepted")

    @property
    def edge(self) -> str | None:
        """The type of the edge that holds it in the graph, if one does."""
        if self.status == "doubted":
            return DOUBTED[self.type].name
        return self.type if self.accepted else None

    @property
    def details(self) -> dict[str, Any]:
        """The properties of its type, beyond those that all links have."""
        return {name: getattr(self, name) for name in _own_properties(self.type)}

    @property
    def precedence(self) -> float:
        """Among a word's links of one type, the lowest comes first, and then the surest."""
        return 0


class MembershipLink(Link, kw_only=True):
    subclass: str = ""
    dominance: float = 0.0
    entries: list[str] = []

    vn_class: str = ""
    roles: list[str] = []

    @property
    def precedence(self) -> float:
        return -self.dominance


class ConstructionLink(Link, kw_only=True):
    entries: list[str] = []

    frame: str = ""
    linking: str = ""
    semantics: list[str] = []
    grid: str = ""
    vn_class: str = ""


class NominalizationLink(Link, kw_only=True):
    morphological: bool = False
    mapping: str = ""
    suffix: str = ""

    verb: str = ""
    noun: str = ""
    meanings: list[str] = []  # in a noun's profile, the labels of the verb's senses that it names


class SenseLink(Link, kw_only=True):
    validated: bool = False
    rank: int = 0
    definition: str = ""
    example: str = ""

    synset: str = ""
    english: list[str] = []
    gloss: str = ""

    @property
    def precedence(self) -> float:
        return self.rank or math.inf


class ArtifactLink(Link, kw_only=True):
    artifact_class: str = ""


SHAPES: dict[str, type[Link]] = {
    "MEMBER_OF": MembershipLink,
    "LICENSES": ConstructionLink,
    "NOMINALIZED_AS": NominalizationLink,
    "HAS_SENSE": SenseLink,
    "IN_ARTIFACT_CLASS": ArtifactLink,
}
# A verb sense's link has the shape of its verb's, whose details a profile lends it.
SHAPES |= {kind.name: SHAPES[implied] for implied, kind in SENSE_LINKS.items()}


def read_link(type: str, row: Mapping[str, Any]) -> Link:
    """The link in a row of a stage, of a build or of a query. It is `accepted` unless it says."""
    accepted, origin = row.get("accepted", True), row["origin"]
    if origin == "reviewed":
        status = "accepted" if accepted else "rejected"
    else:
        status = "asserted" if accepted else "doubted" if origin == "source" else "candidate"
    link = msgspec.convert({**row, "type": type, "status": status, "evidence": []}, SHAPES[type])
    link.evidence = read_evidence(row.get("evidence", "[]"))
    return link


def link_row(link: Link) -> dict[str, Any]:
    """The reverse of `read_link`."""
    common = {name: getattr(link, name) for name in COLUMNS}
    return common | {"evidence": write_evidence(link.evidence)} | link.details


def word_order(link: Link) -> tuple[object, ...]:
    """The order of one word's links: the believed first, and its main sense before the others."""
    return not link.accepted, link.precedence, -link.score, link.key


@cache
def _own_properties(type: str) -> list[str]:
    return [name for name in SCORED[type].properties if name not in COLUMNS]


def public_evidence(evidence: Iterable[Evidence]) -> list[Evidence]:
    """Evidence that may leave the home: without the sentences of the user's own corpus."""
    return [item for item in evidence if (item.kind, item.source) != ("sentence", USER_CORPUS)]


def public_rows(batch: pa.RecordBatch) -> pa.RecordBatch:
    """Rows of any kind, with only their `public_evidence`."""
    import pyarrow as pa
    import pyarrow.compute as pc

    if "evidence" not in batch.column_names:
        return batch
    quoting = pc.match_substring(batch["evidence"], f'"source":"{USER_CORPUS}"')
    texts = batch["evidence"].filter(quoting).to_pylist()
    public = [write_evidence(public_evidence(read_evidence(text))) for text in texts]
    evidence = pc.replace_with_mask(batch["evidence"], quoting, pa.array(public, pa.string()))
    return batch.set_column(batch.schema.get_field_index("evidence"), "evidence", evidence)
