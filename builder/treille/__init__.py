"""Treille: an open lexical knowledge graph of French."""

from treille.errors import TreilleError

__version__ = "0.1.0"
__all__ = ["TreilleError"]
