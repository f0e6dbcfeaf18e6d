"""The canonical basis of implications (Guigues and Duquenne 1986).

Close-by-One visits, subsets first, the sets that the implications found so far leave unchanged.
Each that is not an intent is the premise of a new one (as in Janostik et al. 2021, LinCbO).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from treille.core.kernels import kernel
from treille.errors import TreilleError
from treille.fca import MAX_CONCEPTS
from treille.fca.bits import Array, add, copy, first_added, full_set, has, intersect, is_subset
from treille.fca.context import Context, members, named
from treille.fca.kernels import inlined
from treille.fca.lattice import Lattice
from treille.fca.order import Extents, objects_of

END = -1


class _Basis(NamedTuple):
    """For each attribute, a linked list of the implications whose premise holds it."""

    heads: Array
    following: Array
    sides: Array  # for each link: the premise, and its closure


class _Search(NamedTuple):
    intents: Array  # from the top down to the one being searched
    cursors: Array  # for each: the first attribute that it may add, and the next to try
    found: Array  # the latest premise, and its closure
    every_attribute: Array
    pending: Array


def implications(context: Context, min_support: int = 0, limit: int = MAX_CONCEPTS) -> pd.DataFrame:
    """The fewest implications from which all that hold in the context follow, by support.

    With a minimum support, those of them whose premise that many objects have.
    """
    rows = []
    for premise, closure, support in _pseudo_intents(Lattice(context, min_support, limit)):
        sides = named(premise, context.attributes), named(closure & ~premise, context.attributes)
        rows.append((*sides, support))
        if len(rows) > limit:
            raise TreilleError(f"There are over {limit:,} implications. Raise the minimum support.")
    table = pd.DataFrame(rows, columns=["premise", "conclusion", "support"])
    table = table.astype({"support": int})
    table.attrs["files"] = [*map(str, context.files)]  # which `write_rules` must not replace
    return table.sort_values("support", ascending=False, kind="stable", ignore_index=True)


def _pseudo_intents(lattice: Lattice) -> Iterator[tuple[Array, Array, int]]:
    if not len(lattice):
        return
    context, top = lattice.context, lattice.intent_bits[0]
    if top.any():
        yield np.zeros_like(top), top, context.shape[0]
    size = context.shape[1]
    search = _Search(
        np.tile(top, (size + 1, 1)),
        np.tile([0, size - 1], (size + 1, 1)),
        np.empty((2, len(top)), np.int64),
        full_set(size),
        np.empty(size, np.int64),
    )
    basis = _Basis(np.full(size, END), np.empty(1, np.int64), search.found[np.newaxis].copy())
    extents, depth, links = Extents.of(context), 0, 0
    while True:
        depth, support = _advance(
            search, depth, basis, extents, context.row_bits, lattice.min_support
        )
        if depth < 0:
            return
        yield search.found[0], search.found[1], support
        for attribute in members(search.found[0]):
            if links == len(basis.following):
                basis = _Basis(basis.heads, *(np.concatenate([half, half]) for half in basis[1:]))
            basis.following[links], basis.sides[links] = basis.heads[attribute], search.found
            basis.heads[attribute] = links
            links += 1


@kernel
def _advance(
    search: _Search, depth: int, basis: _Basis, extents: Extents, rows: Array, min_support: int
) -> tuple[int, int]:
    """Search on to the next premise. Return the depth to resume at, and the premise's support."""
    premise, closure, cursors = search.found[0], search.found[1], search.cursors
    while depth >= 0:
        intent, attribute = search.intents[depth], cursors[depth, 1]
        if attribute < cursors[depth, 0]:
            depth -= 1
            continue
        cursors[depth, 1] -= 1
        if has(intent, attribute):
            continue
        copy(intent, premise)
        add(premise, attribute)
        objects = objects_of(premise, extents)
        if len(objects) < min_support or not _saturate(premise, attribute, basis, search.pending):
            continue
        intersect(rows, objects, search.every_attribute, closure)
        if first_added(intent, closure) == attribute:
            depth += 1
            copy(closure, search.intents[depth])
            cursors[depth, 0], cursors[depth, 1] = attribute + 1, len(basis.heads) - 1
        if not is_subset(closure, premise):
            return depth, len(objects)
    return depth, 0


@inlined
def _saturate(premise: Array, attribute: int, basis: _Basis, pending: Array) -> bool:
    """Apply the implications to an intent plus one attribute. Fail if they add an earlier one."""
    pending[0], count = attribute, 1
    while count:
        count -= 1
        link = basis.heads[pending[count]]
        while link != END:
            if is_subset(basis.sides[link, 0], premise):
                while not is_subset(basis.sides[link, 1], premise):
                    added = first_added(premise, basis.sides[link, 1])
                    if added < attribute:
                        return False
                    add(premise, added)
                    pending[count] = added
                    count += 1
            link = basis.following[link]
    return True
