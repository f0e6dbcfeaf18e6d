"""Association rules: what most objects that have some attributes also have."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from treille.errors import TreilleError
from treille.fca import MAX_CONCEPTS
from treille.fca.bits import Array, sizes_of
from treille.fca.context import Context

Premise = tuple[int, ...]


def association_rules(
    context: Context,
    min_support: int = 1,
    min_confidence: float = 0.8,
    max_premise: int = 1,
    limit: int = MAX_CONCEPTS,
) -> pd.DataFrame:
    """Rules from up to `max_premise` attributes to one more, the most confident first.

    A rule's support counts the objects that have both sides. A premise is left out if a part of
    it already picks the same objects, since its rules would repeat that part's.
    """
    if not 0 <= min_confidence <= 1:
        raise TreilleError(f"A confidence lies between 0 and 1: {min_confidence} does not.")
    min_support = max(min_support, 1)
    names, rows = context.attributes, []
    frequency = context.column_sizes / max(context.shape[0], 1)
    for tried, (premise, shared) in enumerate(_premises(context, min_support, max_premise)):
        confidence = shared / shared[premise[0]]
        named = tuple(names[i] for i in premise)
        rows += [
            (named, names[i], shared[i], confidence[i], confidence[i] / frequency[i])
            for i in np.flatnonzero((shared >= min_support) & (confidence >= min_confidence))
            if i not in premise
        ]
        if max(tried, len(rows)) > limit:
            raise TreilleError(
                f"There are more rules or premises than the limit of {limit:,}. "
                "Raise the minimum support, or shorten the premises."
            )
    kinds = {"conclusion": str, "support": int, "confidence": float, "lift": float}
    rules = pd.DataFrame(rows, columns=["premise", *kinds]).astype(kinds)
    rules.attrs["files"] = [*map(str, context.files)]  # which `write_rules` must not replace
    return rules.sort_values(["confidence", "support"], ascending=False, ignore_index=True)


def _premises(context: Context, min_support: int, longest: int) -> Iterator[tuple[Premise, Array]]:
    """The frequent minimal generators, shortest first, each with the number of its objects that
    have each attribute."""
    columns, sizes = context.column_bits, context.column_sizes
    level: dict[Premise, int] = {
        (i,): sizes[i] for i in range(len(sizes)) if sizes[i] >= min_support
    }
    while level and longest > 0:
        longest -= 1
        longer = {}
        for premise, support in level.items():
            extent = np.bitwise_and.reduce(columns[list(premise)])
            shared = sizes_of(columns & extent)
            yield premise, shared
            if longest:
                for i in np.flatnonzero((shared >= min_support) & (shared < support)).tolist():
                    parts = combinations((*premise, i), len(premise))
                    if i > premise[-1] and all(level.get(part, 0) > shared[i] for part in parts):
                        longer[*premise, i] = shared[i]
        level = longer
