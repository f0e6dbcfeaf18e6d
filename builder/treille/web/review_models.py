"""What the routes of the review desk take and give."""

from dataclasses import dataclass
from typing import Literal

from treille.web.models import Held, LinkName, Neighbour, Node, ScoredLink


@dataclass
class Waiting:
    start: Node
    target: Neighbour


@dataclass
class Queue:
    total: int
    links: list[Waiting]


@dataclass
class QueueSizes:
    type: str
    name: str
    candidates: int
    doubtful: int


@dataclass
class KnownWord:
    node: Node
    senses: list[Node]


@dataclass
class NewDecision:
    """`add` accepts a link whether or not anything proposed it. `sense` is one of the verb's.

    `seen` is the id of the link's decision as the author saw it, or "" if it had none. If it has
    another by now, nothing is recorded, and the answer is a 409 that gives it.
    """

    key: LinkName
    decision: Literal["accept", "reject", "add"]
    note: str = ""
    sense: str = ""
    seen: str | None = None
    author: str = ""


@dataclass
class Stale:
    detail: str
    newer: Held | None = None


@dataclass
class Undo:
    """A decision's `id`, or the `key` of its link; with neither, the author's latest step."""

    id: str | None = None
    key: LinkName | None = None
    author: str = ""


@dataclass
class Redo:
    """An undone decision's `id`; with none, those of the author's latest undo."""

    id: str | None = None
    author: str = ""


@dataclass
class Changed:
    """The link as it is now, if there is one, and the decision that was recorded or reversed.

    Nothing was `recorded` if things already were as asked.
    """

    link: ScoredLink | None
    decision: Held | None
    recorded: bool


@dataclass
class Changes:
    """The links that decisions have changed, or taken away, since an earlier `mark`.

    If the build or the log has been replaced, or too much has changed, there is only `reset`.
    """

    mark: str
    author: str
    reset: bool
    links: list[ScoredLink]
    gone: list[LinkName]


@dataclass
class Logged:
    """A decision. An `orphan` points to something that is not in this build."""

    key: LinkName
    word: str
    target: Node
    decision: str
    note: str
    time: str
    orphan: bool
    id: str
    author: str
    sense: Node | None
    state: Literal["holds", "overruled", "undone"]


@dataclass
class Log:
    """`total` counts the decisions that match and are not undone, and `listed` this whole list."""

    total: int
    orphans: int
    listed: int
    decisions: list[Logged]
