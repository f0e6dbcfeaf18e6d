"""The graph definition of schema/graph.toml, which drives the stores and the exports."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass(frozen=True, eq=False)
class Kind:
    """A node label or an edge type."""

    name: str
    doc: str
    layer: str
    tables: tuple[str, ...]  # the stages' tables that feed it
    properties: dict[str, str]  # name to type: string, strings, int, float or bool
    starts: tuple[str, ...] = ()  # an edge's labels; a node has none
    ends: tuple[str, ...] = ()
    scored: bool = False
    word: bool = False
    ranked_by: str = ""  # the stages' column that orders a word's links
    doubts: str = ""  # the type whose doubted links it holds
    implies: str = ""  # for a verb sense's link, the type of its verb's

    @property
    def table(self) -> str:
        """Its table in a build."""
        return f"edges.{self.name}" if self.starts else f"nodes.{self.name}"

    @property
    def keys(self) -> tuple[str, ...]:
        return ("from_id", "to_id") if self.starts else ("id",)

    @property
    def identity(self) -> tuple[str, ...]:
        """The columns that tell its rows apart: two edges may join the same two nodes."""
        parallel = [name for name in ("pronominal", "slot") if name in self.properties]
        return (*self.keys, *parallel) if self.starts else self.keys

    def arrow(self) -> pa.Schema:
        """The columns of that table: the keys, then the properties. None holds a null."""
        import pyarrow as pa

        types = {
            "string": pa.string(),
            "strings": pa.list_(pa.string()),
            "int": pa.int64(),
            "float": pa.float64(),
            "bool": pa.bool_(),
        }
        columns = dict.fromkeys(self.keys, "string") | self.properties
        return pa.schema([(name, types[kind]) for name, kind in columns.items()])


_DEFINITION = tomllib.loads((files("treille.schema") / "graph.toml").read_text(encoding="utf-8"))


def _kind(name: str, entry: dict[str, Any]) -> Kind:
    scored, word = entry.get("scored", False), entry.get("word", False)
    common = _DEFINITION["scored"] if scored else _DEFINITION["word"] if word else {}
    return Kind(
        name,
        entry["doc"],
        entry["layer"],
        tuple(entry.get("tables", ())),
        common | entry.get("properties", {}),
        tuple(entry.get("from", ())),
        tuple(entry.get("to", ())),
        scored,
        word,
        entry.get("ranked_by", ""),
        entry.get("doubts", ""),
        entry.get("implies", ""),
    )


LAYERS: tuple[str, ...] = tuple(_DEFINITION["layers"])
NODES = {name: _kind(name, entry) for name, entry in _DEFINITION["nodes"].items()}
EDGES = {name: _kind(name, entry) for name, entry in _DEFINITION["edges"].items()}
SCORED = {name: edge for name, edge in EDGES.items() if edge.scored and not edge.doubts}
LINKS = {name: edge for name, edge in SCORED.items() if not edge.implies}  # those of words
SENSE_LINKS = {edge.implies: edge for edge in SCORED.values() if edge.implies}  # by the word's type
DOUBTED = {edge.doubts: edge for edge in EDGES.values() if edge.doubts}  # by the type of link
# The lexicons, the lattice and WordNet: most of the edges, on which no decision bears. They need
# few models, so a build assembles and stores them while the others run.
BASE = {
    name: kind
    for name, kind in (NODES | EDGES).items()
    if not (kind.scored or kind.word)
    and {"VerbSense", "Construction", "ArtifactClass"}.isdisjoint((name, *kind.starts, *kind.ends))
}


def word_columns() -> list[tuple[Kind, str]]:
    """Each edge type's `from_id` and `to_id`, where they hold words."""
    return [
        (kind, column)
        for kind in EDGES.values()
        for column, labels in zip(kind.keys, (kind.starts, kind.ends), strict=True)
        if NODES[labels[0]].word
    ]
