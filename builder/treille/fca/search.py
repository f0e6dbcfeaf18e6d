"""The search for concepts: Close-by-One on shrinking subcontexts.

The search is a tree of concepts. Each keeps the subcontext of its extent, as columns of bits. A
child adds one column, and with it all those that hold the same objects. Columns to its left are
*barred*: if one holds all the child's objects, another branch reaches that concept.

A subcontext is stored word by word, not column by column, so that the inner loops run along the
attributes and use vector instructions even when the extent fits in one word, as most do.
"""

from typing import NamedTuple

import numpy as np

from treille.core.kernels import kernel
from treille.fca.bits import Array, add, copy, extract_bits, lowest_bit, popcount, take_ticket
from treille.fca.kernels import inlined, pasted

FEW = 4  # objects in a word, up to which they are moved one by one
LONE_UNDER = 512  # larger extents seldom have columns of one object
STACK_FULL = -1


class Concepts(NamedTuple):
    intents: Array  # bit sets, a row a concept
    support: Array


class Trail(NamedTuple):
    """The concepts from the top down to the one being searched."""

    stack: Array  # their subcontexts: a row of attributes, then a row for each word of objects
    levels: Array  # for each: place in the stack, columns, words, first free column, next column
    intents: Array


@kernel
def search(
    trail: Trail,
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
        trail.levels[0, 3], trail.levels[0, 4] = column, column
        branches[ticket, 0], branches[ticket, 1] = thread, count
        count = _search_branch(trail, scratch, min_support, limit, found, count)
        if count == STACK_FULL:
            break
        branches[ticket, 2] = count
    return count


@inlined
def _search_branch(
    trail: Trail, scratch: Array, min_support: int, limit: int, found: Concepts, count: int
) -> int:
    stack, levels, intents = trail
    depth = 0
    while depth >= 0 and count <= limit:
        level = levels[depth]
        start, width, words, column = level[0], level[1], level[2], level[4]
        if column < level[3]:
            depth -= 1
            continue
        # From right to left, so that a column emptied below is spared to the branches after it.
        level[4] -= 1
        end = start + width * (words + 1)
        attributes, table = stack[start : start + width], stack[start + width : end]
        shared = scratch[0, :width]
        _count_shared(table, words, column, shared)
        support = shared[column]
        if _occurs(support, shared[:column]):
            if depth and _occurs(support, shared[: level[3]]):
                table[column::width] = 0  # it is barred in every branch of this concept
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

        if end + width * (words + 2) > len(stack):
            return STACK_FULL
        depth += 1
        levels[depth, 0] = end
        _descend(attributes, table, column, scratch, min_support, stack[end:], levels[depth])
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
    support, full, frequent = shared[0], 0, 0
    for k in range(len(shared)):
        full += shared[k] == support
        frequent += shared[k] >= min_support
    free, k = frequent - full, 0
    while full:
        if shared[k] == support:
            add(intent, attributes[k])
            full -= 1
        k += 1
    return free


@inlined
def _descend(
    attributes: Array,
    table: Array,
    column: int,
    scratch: Array,
    min_support: int,
    child: Array,
    level: Array,
) -> None:
    """Write the subcontext of one column's objects, with the columns that still matter."""
    width, extent = len(attributes), table[column]
    shared = scratch[0, :width]
    support = shared[column]
    words = (support + 63) >> 6
    if len(table) > width:
        _squeeze(table, width, column, child[width:])
        table, extent = child[width:], -1
    if min_support == 1 and support <= LONE_UNDER:
        for w in range(words):
            _drop_lone_objects(table[w * width : (w + 1) * width], extent, column, shared)
    kept = _live_columns(shared, support, min_support, scratch[1])
    _gather(attributes, kept, -1, child)
    for w in range(words):
        _gather(table[w * width :], kept, extent, child[(w + 1) * len(kept) :])
    barred = 0
    for k in range(len(kept)):
        barred += kept[k] < column
    level[1], level[2], level[3], level[4] = len(kept), words, barred, len(kept) - 1


@inlined
def _drop_lone_objects(row: Array, extent: int, column: int, shared: Array) -> None:
    """Drop the columns of one object that a barred column holds: most, in a sparse context."""
    in_barred = in_larger = 0
    for k in range(column):
        in_barred |= row[k]
        in_larger |= row[k] * (shared[k] > 1)
    for k in range(len(shared)):
        held = extent & (in_larger if k < column else in_barred)
        shared[k] -= (shared[k] == 1) & (row[k] & held != 0)


@pasted
def _live_columns(shared: Array, support: int, min_support: int, room: Array) -> Array:
    """The columns that can still bar or yield a concept under a child."""
    size = 0
    for k in range(len(shared)):
        room[np.uint64(size)] = k  # an unsigned index spares the test for a negative one
        size += (shared[k] >= min_support) & (shared[k] < support)
    return room[:size]


@inlined
def _gather(row: Array, kept: Array, mask: int, target: Array) -> None:
    for k in range(len(kept)):
        target[k] = row[np.uint64(kept[k])] & mask


@inlined
def _squeeze(table: Array, width: int, column: int, target: Array) -> None:
    """Copy a table with only the objects of one column, packed into fewer words."""
    filled = 0
    target[:width] = 0
    for start in range(0, len(table), width):
        row = table[start : start + width]
        if row[column]:
            _append_objects(row, row[column], target[(filled >> 6) * width :], filled & 63)
            filled += popcount(row[column])


@inlined
def _append_objects(row: Array, extent: int, low: Array, shift: int) -> None:
    """Move some objects of a row to `low`, from bit `shift` on, and the rest to the next row."""
    high = low[len(row) :]
    if popcount(extent) <= FEW and shift + FEW < 64:
        while extent:  # faster on sparse contexts, as it compiles to vector instructions
            member = lowest_bit(extent)
            for k in range(len(row)):
                low[k] |= (row[k] >> member & 1) << shift
            extent &= extent - 1
            shift += 1
    else:
        for k in range(len(row)):
            piece = np.uint64(extract_bits(row[k], extent))
            low[k] |= np.int64(piece << np.uint64(shift))
            high[k] = piece >> np.uint64(1) >> np.uint64(63 - shift)
