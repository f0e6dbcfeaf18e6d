"""Listing the concepts of a context, on all cores and within a limit."""

import numpy as np

from treille.core.kernels import kernel
from treille.errors import TreilleError
from treille.fca.bits import (
    Array,
    full_set,
    intersect,
    list_members,
    sizes_of,
    unpack,
)
from treille.fca.context import Context, Crosses, derive
from treille.fca.kernels import in_batches, in_threads, thread_count
from treille.fca.search import STACK_FULL, Concepts, Trail, search

FIRST_ROOM = 2**25  # words for concepts; past it they are only counted, so a refusal stays small
WIDE = 2  # attributes to an object
SMALL = 2000  # crosses under which starting threads costs more than it saves


class TooManyConcepts(TreilleError):
    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self.limit = limit

    def __str__(self) -> str:
        return (
            f"This context has more concepts than the limit of {self.limit:,}. Keep the larger "
            "ones with a higher --min-support (min_support in Python), or raise --max-concepts."
        )


def enumerate_concepts(context: Context, min_support: int, limit: int) -> Concepts:
    """The concepts of at least `min_support` objects: the top first, in an order fixed by the
    context alone."""
    if min_support <= 1 and 0 < WIDE * context.shape[0] < context.shape[1]:
        return _by_extents(context, min_support, limit)
    return _by_intents(context, min_support, limit)


def _by_intents(context: Context, min_support: int, limit: int) -> Concepts:
    objects, attributes = context.shape
    top = derive(context.row_bits, np.arange(objects), attributes)
    parts = [Concepts(top[np.newaxis], np.array([objects]))]
    if objects < min_support:
        return Concepts(parts[0].intents[:0], parts[0].support[:0])
    parts += _below_top(context, top, max(min_support, 1), limit)
    if min_support == 0 and objects and np.diff(context.row_starts).max() < attributes:
        parts.append(Concepts(full_set(attributes)[np.newaxis], np.array([0])))
    if sum(len(part.support) for part in parts) > limit:
        raise TooManyConcepts(limit)
    return Concepts(*map(np.concatenate, zip(*parts, strict=True)))


def _by_extents(context: Context, min_support: int, limit: int) -> Concepts:
    """The search pays for each column, so a wide context is searched on its side."""
    columns = np.unique(context.column_bits, axis=0)
    rows = np.repeat(np.arange(len(columns)), sizes_of(columns))
    dual = Context(Crosses(rows, unpack(columns)[1], (len(columns), context.shape[0])))
    extents = _by_intents(dual, 0, limit).intents
    support = sizes_of(extents)
    order = np.argsort(-support, kind="stable")[: np.count_nonzero(support >= min_support)]
    extents, row_bits, everything = extents[order], context.row_bits, full_set(context.shape[1])
    intents = np.empty((len(order), len(everything)), np.int64)

    def derive_batch(batch: slice) -> None:
        room = np.empty(len(row_bits), np.int32)
        _derive_all(extents[batch], row_bits, everything, room, intents[batch])

    in_batches(derive_batch, len(order))
    return Concepts(intents, support[order])


@kernel
def _derive_all(
    extents: Array, rows: Array, everything: Array, room: Array, intents: Array
) -> None:
    for concept in range(len(extents)):
        intersect(rows, list_members(extents[concept], room), everything, intents[concept])


def _below_top(context: Context, top: Array, min_support: int, limit: int) -> list[Concepts]:
    """The concepts under each child of the top. Threads take these branches as they come free."""
    sizes = context.column_sizes
    # With the rarest attributes on the left, few children turn out to be barred.
    order = np.argsort(sizes, kind="stable")
    order = order[(sizes[order] >= min_support) & (sizes[order] < context.shape[0])]
    root = np.concatenate([order, context.column_bits[order].T.ravel()])
    threads = thread_count() if len(context.crosses.rows) > SMALL else 1
    depth = min(context.shape) + 2
    stack_size = 3 * len(root) + 4096
    room = min(limit, FIRST_ROOM // (len(top) + 1) // threads)
    branches = np.zeros((len(order), 3), np.int64)

    def work(thread: int) -> tuple[int, Concepts]:
        found = Concepts(np.empty((room, len(top)), np.int64), np.empty(room, np.int64))
        stack = np.empty(stack_size, np.int64)
        stack[: len(root)] = root
        trail = Trail(stack, np.empty((depth, 5), np.int64), np.empty((depth, len(top)), np.int64))
        trail.levels[0] = 0, len(order), context.column_bits.shape[1], 0, 0
        trail.intents[0] = top
        scratch = np.empty((2, len(order)), np.int64)
        count = search(trail, scratch, min_support, limit, tickets, thread, branches, found)
        return count, found

    while True:
        tickets = np.zeros(1, np.int64)
        counts, found = zip(*in_threads(work, range(threads)), strict=True)
        if sum(counts) > limit:
            raise TooManyConcepts(limit)
        if STACK_FULL in counts:
            stack_size *= 4
        elif max(counts) > room:
            room = sum(counts)
        else:
            return [
                Concepts(found[thread].intents[start:end], found[thread].support[start:end])
                for thread, start, end in branches.tolist()
            ]
