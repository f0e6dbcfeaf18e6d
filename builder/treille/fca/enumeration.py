"""Listing the concepts of a context, by Close-by-One on shrinking subcontexts.

The search is a tree of concepts. Each keeps the subcontext of its extent, as columns of bits. A
child adds one column, and with it all those that hold the same objects. Columns to its left are
*barred*: if one holds all the child's objects, another branch reaches that concept.

A subcontext is stored word by word, not column by column, so that the inner loops run along the
attributes and use vector instructions even when the extent fits in one word, as most do.
"""

from typing import NamedTuple

import numpy as np

from treille.errors import TreilleError
from treille.fca.bits import Array, add, copy, extract_bits, full_set, popcount, take_ticket
from treille.fca.context import Context, derive
from treille.fca.kernels import in_threads, inlined, kernel, pasted, thread_count

FIRST_ROOM = 2**25  # words for concepts; past it they are only counted, so a refusal stays small
SMALL = 2000  # crosses under which starting threads costs more than it saves
SPENT = -1  # in place of the attribute of a column that can yield no further concept
STACK_FULL = -1


class TooManyConcepts(TreilleError):
    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self.limit = limit

    def __str__(self) -> str:
        return (
            f"This context has more concepts than the limit of {self.limit:,}. Keep the larger "
            "ones with a higher --min-support (min_support in Python), or raise --max-concepts."
        )


class Concepts(NamedTuple):
    intents: Array  # bit sets, a row a concept
    support: Array


def enumerate_concepts(context: Context, min_support: int, limit: int) -> Concepts:
    """The concepts of at least `min_support` objects: the top first, in an order fixed by the
    context alone."""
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

    def search(thread: int) -> tuple[int, Concepts]:
        found = Concepts(np.empty((room, len(top)), np.int64), np.empty(room, np.int64))
        stack = np.empty(stack_size, np.int64)
        stack[: len(root)] = root
        path = _Path(stack, np.empty((depth, 5), np.int64), np.empty((depth, len(top)), np.int64))
        path.levels[0] = 0, len(order), context.column_bits.shape[1], 0, 0
        path.intents[0] = top
        scratch = np.empty((2, len(order)), np.int64)
        count = _search(path, scratch, min_support, limit, tickets, thread, branches, found)
        return count, found

    while True:
        tickets = np.zeros(1, np.int64)
        counts, found = zip(*in_threads(search, range(threads)), strict=True)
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


class _Path(NamedTuple):
    """The concepts from the top down to the one being searched."""

    stack: Array  # their subcontexts: a row of attributes, then a row for each word of objects
    levels: Array  # for each: place in the stack, columns, words, first free column, next column
    intents: Array


@kernel
def _search(
    path: _Path,
    scratch: Array,
    min_support: int,
    limit: int,
    tickets: Array,
    thread: int,
    branches: Array,
    found: Concepts,
) -> int:
    """Search branches until none is left or the limit is passed. Return the concepts counted."""
    count = 0
    while count <= limit:
        ticket = take_ticket(tickets)
        if ticket >= len(branches):
            break
        column = len(branches) - 1 - ticket
        path.levels[0, 3], path.levels[0, 4] = column, column
        branches[ticket, 0], branches[ticket, 1] = thread, count
        count = _search_branch(path, scratch, min_support, limit, found, count)
        if count == STACK_FULL:
            break
        branches[ticket, 2] = count
    return count


@inlined
def _search_branch(
    path: _Path, scratch: Array, min_support: int, limit: int, found: Concepts, count: int
) -> int:
    stack, levels, intents = path
    depth = 0
    while depth >= 0 and count <= limit:
        level = levels[depth]
        start, width, words, column = level[0], level[1], level[2], level[4]
        if column < level[3]:
            depth -= 1
            continue
        # From right to left, so that a column found spent is spared to the branches after it.
        level[4] -= 1
        end = start + width * (words + 1)
        attributes, table = stack[start : start + width], stack[start + width : end]
        shared, kept = scratch[0, :width], scratch[1]
        _count_shared(table, words, column, shared)
        support = shared[column]
        if _occurs(support, shared[:column]):
            if depth and _occurs(support, shared[: level[3]]):
                attributes[column] = SPENT
            continue

        intent = intents[depth + 1]
        copy(intents[depth], intent)
        free = _close(attributes[column:], shared[column:], min_support, intent)
        if count < len(found.support):
            copy(intent, found.intents[count])
            found.support[count] = support
        count += 1
        if not free:
            continue

        kept = _live_columns(attributes, shared, support, min_support, kept)
        child_words = (support + 63) >> 6
        if end + len(kept) * (child_words + 2) > len(stack):
            return STACK_FULL
        _gather(attributes, kept, stack[end:])
        _restrict(table, width, words, column, kept, stack[end + len(kept) :])
        depth += 1
        child = levels[depth]
        child[0], child[1], child[2] = end, len(kept), child_words
        child[3], child[4] = len(kept) - free, len(kept) - 1
    return count


@inlined
def _count_shared(table: Array, words: int, column: int, shared: Array) -> None:
    """Count the objects that each column shares with this one."""
    width = len(shared)
    extent = table[column]
    for k in range(width):
        shared[k] = popcount(table[k] & extent)
    for w in range(1, words):
        row = table[w * width :]
        extent = row[column]
        if extent:
            for k in range(width):
                shared[k] += popcount(row[k] & extent)


@inlined
def _occurs(value: int, values: Array) -> bool:
    occurs = False
    for k in range(len(values)):  # with no early exit, it compiles to vector instructions
        occurs |= values[k] == value
    return occurs


@inlined
def _close(attributes: Array, shared: Array, min_support: int, intent: Array) -> int:
    """Add to the intent the columns that hold all of the first. Count those left to try."""
    free = 0
    for k in range(len(shared)):
        if shared[k] == shared[0]:
            add(intent, attributes[k])
        else:
            free += (shared[k] >= min_support) & (attributes[k] != SPENT)
    return free


@pasted
def _live_columns(
    attributes: Array, shared: Array, support: int, min_support: int, room: Array
) -> Array:
    """The columns that can still bar or yield a concept under a child."""
    size = 0
    for k in range(len(shared)):
        room[np.uint64(size)] = k
        size += (shared[k] >= min_support) & (shared[k] < support) & (attributes[k] != SPENT)
    return room[:size]


@inlined
def _gather(row: Array, kept: Array, target: Array) -> None:
    for k in range(len(kept)):
        target[k] = row[np.uint64(kept[k])]


@inlined
def _restrict(table: Array, width: int, words: int, column: int, kept: Array, child: Array) -> None:
    """Write the kept columns with only the objects of one column, packed into fewer words."""
    size = len(kept)
    if words == 1:
        extent = table[column]
        for k in range(size):
            child[k] = table[np.uint64(kept[k])] & extent
        return
    child[:size] = 0
    filled = 0
    for w in range(words):
        row = table[w * width :]
        extent = row[column]
        if extent:
            shift = filled & 63
            low = child[(filled >> 6) * size :]
            high = low[size:]
            filled += popcount(extent)
            for k in range(size):
                piece = np.uint64(extract_bits(row[np.uint64(kept[k])], extent))
                low[k] |= np.int64(piece << np.uint64(shift))
                high[k] = piece >> np.uint64(1) >> np.uint64(63 - shift)
