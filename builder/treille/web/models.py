"""What the JSON API takes and gives. /openapi.json is written from these classes."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from treille.core.tally import Count
from treille.graph.library import Parameter
from treille.graph.links import Status
from treille.review.decisions import Decision

Direction: TypeAlias = Literal["out", "in"]


@dataclass
class Problem:
    """What is wrong, and what to do next."""

    detail: str


@dataclass
class Argument:
    function: str
    category: str
    role: str


@dataclass
class Node:
    """A node, in words. A frame or a construction has `arguments`, and the latter `semantics`."""

    id: str
    label: str
    title: str
    gloss: str
    arguments: list[Argument]
    semantics: list[str] = field(default_factory=list)


@dataclass
class Match(Node):
    """A result of a search. It is `exact` if the text names it, be it as an inflected `form`."""

    exact: bool = False
    form: str = ""


@dataclass
class Reason:
    """One piece of evidence, and the nodes that it speaks of."""

    kind: str
    text: str
    source: str
    nodes: list[Node]


@dataclass
class LinkName:
    """The key of a link. Plain names may stand for the ids: `se casser`, `break-45.1`."""

    type: str
    from_id: str
    to_id: str
    pronominal: bool = False


@dataclass
class Held:
    """A decision, with its `link` in words."""

    id: str
    link: str
    verdict: str
    note: str
    author: str
    sense: str

    @classmethod
    def of(cls, row: Decision) -> "Held":
        return cls(row.id, row.link, row.verdict, row.note, row.author, row.sense)


@dataclass
class ScoredLink:
    """A link as decisions leave it, with the latest. `word` is its start, with its se."""

    key: LinkName
    word: str
    status: Status
    origin: str
    score: float
    method: str
    sources: list[str]
    evidence: list[Reason]
    details: dict[str, Any]
    decision: Held | None


@dataclass
class Neighbour:
    """The far end of an edge, with the edge's `properties` or its `link`.

    `beyond` looks one step further: a synset's words, an entry's frames, a concept's intent.
    """

    node: Node
    properties: dict[str, Any] = field(default_factory=dict)
    link: ScoredLink | None = None
    beyond: list["Neighbour"] = field(default_factory=list)


@dataclass
class Relation:
    """Some of a node's edges of one type. Those `left_out` are candidates, doubted or rejected."""

    type: str
    direction: Direction
    left_out: bool
    total: int
    neighbours: list[Neighbour]


@dataclass
class Sense:
    """A verb's sense at a glance, with what Treille believes of it. Its own page has the rest."""

    id: str
    rank: int
    word: str
    pronominal: bool
    label: str
    definition: str
    example: str
    classes: list[Node]
    synsets: list[Node]
    nouns: list[Node]


@dataclass
class Page:
    """A verb has `senses`, commonest first. Its `untied` links are those that none of them has."""

    node: Node
    properties: dict[str, Any]
    homographs: list[Node]
    relations: list[Relation]
    senses: list[Sense] = field(default_factory=list)
    untied: list[Relation] = field(default_factory=list)
    multiword_verbs: list[Node] = field(default_factory=list)


@dataclass
class Listed:
    """A node, and the number of words that it holds."""

    node: Node
    size: int


@dataclass
class Concept:
    """A concept of a diagram. `level` counts down from the diagram's top."""

    id: str
    level: int
    support: int
    stability: float
    separation: float
    probability: float
    selected: bool
    intent: list[Node]
    verbs: list[str]
    aligned: list[Neighbour]


@dataclass
class Diagram:
    """Part of the lattice. An edge goes from a subconcept up; `hidden` concepts did not fit."""

    concepts: list[Concept]
    edges: list[tuple[str, str]]
    hidden: int
    top: str


@dataclass
class Source:
    name: str
    title: str
    version: str
    licence: str
    credit: str
    homepage: str


@dataclass
class Size:
    name: str
    doc: str
    number: int
    starts: int = 0  # of scored links: the nodes that have one


@dataclass
class SetAside:
    """Things that a stage left out of the build, for one reason."""

    total: int
    items: list[str]


@dataclass
class Overview:
    id: str
    version: str
    sample: bool
    store: Literal["embedded", "neo4j"]
    sources: list[Source]
    nodes: list[Size]
    edges: list[Size]
    report: list[Count]
    warnings: list[str]


@dataclass
class LibraryQuery:
    name: str
    group: str
    doc: str
    cypher: str
    parameters: list[Parameter]
    staged: bool


@dataclass
class Cypher:
    cypher: str


@dataclass
class Arguments:
    parameters: dict[str, Any] = field(default_factory=dict)


@dataclass
class Result:
    """Rows. They are `stale` if the store does not hold the latest decisions."""

    columns: list[str]
    rows: list[list[Any]]
    truncated: bool
    stale: bool
    notes: list[str]


@dataclass
class Value:
    """What a parameter may be."""

    value: str
