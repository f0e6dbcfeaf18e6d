"""A long relation as its reader asks for it: filtered, and in the order of a French dictionary."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from treille.core.spelling import fold
from treille.web.models import Node

Item = TypeVar("Item")
Order = Literal["best", "name"]


@dataclass(frozen=True)
class Listing:
    filter: str = ""  # a text that a neighbour's name or gloss holds, whatever its accents
    order: Order = "best"

    def apply(self, items: Sequence[Item], nodes: Callable[[], list[Node]]) -> Sequence[Item]:
        """`nodes` gives the neighbour that each item leads to."""
        if self == WHOLE:
            return items
        wanted = fold(self.filter)
        pairs = [
            (node, item)
            for node, item in zip(nodes(), items, strict=True)
            if not wanted or wanted in fold(f"{node.title} {node.gloss}")
        ]
        if self.order == "name":
            pairs.sort(key=lambda pair: (fold(pair[0].title), pair[0].title))
        return [item for _, item in pairs]


WHOLE = Listing()
