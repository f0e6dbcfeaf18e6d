"""Formal concept analysis: contexts, lattices, indices and rules. It knows nothing of French."""

from importlib import import_module
from typing import Any

_MODULES = {
    "Context": "context",
    "Lattice": "lattice",
    "TooManyConcepts": "enumeration",
    "association_rules": "rules",
    "implications": "basis",
    "read_context": "formats",
    "write_concepts": "tables",
    "write_covers": "tables",
    "write_rules": "tables",
    "write_diagram": "drawing",
}
__all__ = list(_MODULES)

MAX_CONCEPTS = 5_000_000
TABLE_SUFFIXES = (".csv", ".tsv", ".parquet")
DIAGRAM_SUFFIXES = (".svg", ".dot")


def __getattr__(name: str) -> Any:
    """Import a public name at its first use, since numba is slow to load."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
