"""The concept lattice of a context, with its order and indices."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from treille.errors import TreilleError
from treille.fca import MAX_CONCEPTS, bits, indices
from treille.fca.bits import Array
from treille.fca.columns import name_lists, numbers
from treille.fca.context import Context, derive, members, named, positions
from treille.fca.enumeration import TooManyConcepts, enumerate_concepts
from treille.fca.order import Steps, find_steps, list_extents
from treille.fca.stability import Stability, bounded_stability, exact_stability

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

MEASURES = ("support", "stability", "log_instability", "separation", "probability")

Selection = Sequence[int] | Array | None  # numbers of concepts; None for them all


class Lattice:
    """The concepts of at least `min_support` objects, numbered from the top, which is 0.

    The numbers depend on the context alone. Covers and indices are computed at their first use,
    and are arrays in the order of those numbers.
    """

    def __init__(
        self, context: Context, min_support: int = 0, max_concepts: int = MAX_CONCEPTS
    ) -> None:
        if min_support < 0 or min_support != int(min_support):
            raise TreilleError(f"The minimum support is a count of objects, not {min_support}.")
        self.context, self.min_support = context, int(min_support)
        self.max_concepts = int(max_concepts)
        self._concepts = enumerate_concepts(context, self.min_support, self.max_concepts)
        self.intent_bits, self.support = self._concepts

    def __len__(self) -> int:
        return len(self.support)

    def __repr__(self) -> str:
        return f"<Lattice of {len(self):,} concepts>"

    def intent(self, concept: int) -> tuple[str, ...]:
        return named(self.intent_bits[concept], self.context.attributes)

    def extent(self, concept: int) -> tuple[str, ...]:
        return named(self._extent_bits(members(self.intent_bits[concept])), self.context.objects)

    def intents(self, concepts: Selection = None) -> csr_array:
        """A sparse matrix of booleans, with a row a concept and a column an attribute."""
        return _matrix(*bits.unpack(self.intent_bits[self.select(concepts)]), self.context.shape[1])

    def extents(self, concepts: Selection = None) -> csr_array:
        """A sparse matrix of booleans, with a row a concept and a column an object."""
        chosen = self.select(concepts)
        rows = list_extents(self.context, self.intent_bits[chosen], self.support[chosen])
        return _matrix(*rows, self.context.shape[0])

    def select(self, concepts: Selection) -> Array:
        return np.arange(len(self)) if concepts is None else np.asarray(concepts, np.int64)

    def find(self, attributes: Iterable[str]) -> int:
        """The largest concept that has these attributes."""
        context = self.context
        objects = members(self._extent_bits(positions(attributes, context.attributes, "attribute")))
        if len(objects) < self.min_support:
            raise TreilleError(
                f"These attributes have a support of {len(objects)}, under the minimum of "
                f"{self.min_support}. Lower it, or name fewer attributes."
            )
        intent = derive(context.row_bits, objects, context.shape[1])
        return int((self.intent_bits == intent).all(axis=1).argmax())

    @cached_property
    def covers(self) -> Array:
        """The edges of the Hasse diagram, a row each: subconcept, superconcept."""
        steps = self._steps
        kept = np.flatnonzero(steps.is_cover & (steps.lower < len(self)))
        return np.column_stack([steps.lower[kept], steps.upper[kept]])

    def neighbourhood(self, concept: int) -> Array:
        """A concept, with those just above and just below it."""
        return np.union1d([concept], self.covers[(self.covers == concept).any(axis=1)])

    @property
    def stability(self) -> Array:
        """The share of the extent's subsets that have exactly the concept's intent."""
        return self._stability.value

    @property
    def log_instability(self) -> Array:
        """ln(1 − stability), right even where stability rounds to 1."""
        return self._stability.log_complement

    @property
    def stability_is_exact(self) -> bool:
        """False if a minimum support was set and the whole lattice is past `max_concepts`.
        Stability is then a lower bound."""
        return self._stability.is_exact

    @cached_property
    def separation(self) -> Array:
        """The share that the concept holds of the crosses in its rows and columns."""
        return indices.separation(self.context, self._concepts)

    @cached_property
    def probability(self) -> Array:
        """The chance that the intent would be closed if attributes were independent."""
        return indices.probability(self.context, self.intent_bits)

    def top(
        self, count: int, stability: float = 1, separation: float = 1, probability: float = 0
    ) -> Array:
        """The concepts of highest weighted sum of indices, best first; the more stable in a tie.

        To hold probability against a concept, as Falk and Gardent do, give it a negative weight.
        """
        weights = {"stability": stability, "separation": separation, "probability": probability}
        if count < 0 or not np.isfinite(list(weights.values())).all():
            raise TreilleError("Ask for zero concepts or more, with finite weights.")
        score = np.zeros(len(self))
        for index, weight in weights.items():
            if weight:
                score += weight * getattr(self, index)
        ties = -self.log_instability if stability < 0 else self.log_instability
        return np.lexsort((ties, -score))[:count]

    def table(self, concepts: Selection = None, extents: bool = False) -> pd.DataFrame:
        """A row a concept: its number, support, indices and intent, and its extent if asked."""
        return self.arrow_table(concepts, extents).to_pandas()

    def arrow_table(self, concepts: Selection = None, extents: bool = False) -> pa.Table:
        """As `table`, without pandas."""
        context, chosen = self.context, self.select(concepts)
        intents = self.intent_bits[chosen]
        columns = {"concept": numbers(chosen)}
        columns |= {name: numbers(getattr(self, name)[chosen]) for name in MEASURES}
        columns["intent"] = name_lists(*bits.unpack(intents), context.attributes)
        if extents:
            rows = list_extents(context, intents, self.support[chosen])
            columns["extent"] = name_lists(*rows, context.objects)
        return pa.table(columns)

    def _extent_bits(self, attributes: Array) -> Array:
        return derive(self.context.column_bits, attributes, self.context.shape[0])

    @cached_property
    def _steps(self) -> Steps:
        return find_steps(self.context, self._concepts, self.min_support)

    @cached_property
    def _stability(self) -> Stability:
        if self.min_support <= 1:
            return exact_stability(self._concepts, self._steps)
        # Stability depends on the concepts under the minimum support too.
        try:
            whole = Lattice(self.context, 1, self.max_concepts)
        except TooManyConcepts:
            logging.getLogger("treille.fca").warning(
                "Stability is a lower bound: its exact value needs the whole lattice, which has "
                f"more than {self.max_concepts:,} concepts."
            )
            return bounded_stability(self.context, self._concepts)
        kept = np.flatnonzero(whole.support >= self.min_support)
        if not np.array_equal(whole.intent_bits[kept], self.intent_bits):  # in another order
            kept[np.lexsort(self.intent_bits.T)] = kept[np.lexsort(whole.intent_bits[kept].T)]
        return Stability(whole.stability[kept], whole.log_instability[kept], True)


def _matrix(starts: Array, columns: Array, width: int) -> csr_array:
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(columns), bool), columns, starts), (len(starts) - 1, width))
