"""Intensional stability (Kuznetsov 2007): the share of an extent's subsets that have its intent."""

from math import expm1, log, log1p
from typing import NamedTuple

import numpy as np

from treille.core.kernels import kernel
from treille.fca.bits import Array, has, list_members
from treille.fca.context import Context
from treille.fca.kernels import in_batches, inlined
from treille.fca.order import Extents, Steps, objects_of
from treille.fca.search import Concepts

HALVES = np.ldexp(1.0, -np.arange(1076))  # the last is 0: no float is that small


class Stability(NamedTuple):
    value: Array
    log_complement: Array  # ln(1 − value), which tells apart the many values that round to 1
    is_exact: bool


def exact_stability(concepts: Concepts, steps: Steps) -> Stability:
    """By Möbius inversion, one attribute at a time (Björklund et al. 2012), on a whole lattice.

    After attribute j, a concept's value is the share of its extent's subsets that share no
    attribute up to j outside its intent. Each step takes away those that first gain one at j.
    """
    support = np.append(concepts.support, 0)
    places = np.cumsum(np.bincount(steps.attribute + 1))
    by_attribute = np.empty((len(steps.upper), 2), np.int32)
    # What is lost is summed in units of 2^-gap, the largest loss, so that it cannot underflow.
    gap = support.copy()
    _sort_steps(steps, support, places, by_attribute, gap)
    value, lost = np.ones(len(support)), np.zeros(len(support))
    _invert(by_attribute, support, gap, value, lost)
    with np.errstate(divide="ignore"):
        return Stability(value[:-1], (np.log(lost) - gap * log(2))[:-1], True)


@kernel
def _sort_steps(steps: Steps, support: Array, places: Array, pairs: Array, gap: Array) -> None:
    for i in range(len(pairs)):
        upper, lower, attribute = steps.upper[i], steps.lower[i], steps.attribute[i]
        pairs[places[attribute], 0], pairs[places[attribute], 1] = upper, lower
        places[attribute] += 1
        gap[upper] = min(gap[upper], support[upper] - support[lower])


@kernel
def _invert(pairs: Array, support: Array, gap: Array, value: Array, lost: Array) -> None:
    last = len(HALVES) - 1
    for i in range(len(pairs)):
        upper, lower = pairs[i, 0], pairs[i, 1]
        drop = support[upper] - support[lower]
        value[upper] -= value[lower] * HALVES[min(drop, last)]
        lost[upper] += value[lower] * HALVES[min(drop - gap[upper], last)]


def bounded_stability(context: Context, concepts: Concepts) -> Stability:
    """A lower bound that needs no other concept: the product, over the lower neighbours, of the
    share of subsets that are not inside that neighbour (by Harris's inequality).

    It is the exact value when no object is missing from two neighbours.
    """
    value, log_complement = np.empty((2, len(concepts.support)))
    rows, attributes = context.row_bits, context.shape[1]

    def bound(batch: slice) -> None:
        meets = Concepts(np.empty((attributes, rows.shape[1]), np.int64), np.empty(attributes, int))
        results = value[batch], log_complement[batch]
        _bound(concepts.intents[batch], Extents.of(context), rows, meets, *results)

    in_batches(bound, len(value))
    return Stability(value, log_complement, False)


@kernel
def _bound(
    intents: Array, extents: Extents, rows: Array, meets: Concepts, value: Array, logs: Array
) -> None:
    for concept in range(len(intents)):
        objects = objects_of(intents[concept], extents)
        _meet_each_attribute(objects, rows, meets, extents.attributes)
        log_value, log_sum = 0.0, -np.inf
        for attribute in range(len(meets.support)):
            drop = len(objects) - meets.support[attribute]
            if drop and _leads_to_neighbour(attribute, meets, len(objects)):
                log_value += log1p(-HALVES[min(drop, len(HALVES) - 1)])
                log_sum = np.logaddexp(log_sum, -drop * log(2))
        value[concept] = np.exp(log_value)
        logs[concept] = log(-expm1(log_value)) if log_value < -1e-20 else log_sum


@inlined
def _meet_each_attribute(objects: Array, rows: Array, meets: Concepts, room: Array) -> None:
    meets.intents[:] = -1
    meets.support[:] = 0
    for member in objects:
        for attribute in list_members(rows[member], room):
            meets.support[attribute] += 1
            for w in range(rows.shape[1]):
                meets.intents[attribute, w] &= rows[member, w]


@inlined
def _leads_to_neighbour(attribute: int, meets: Concepts, support: int) -> bool:
    """Whether the meet with an attribute is a lower neighbour, and no earlier one leads to it."""
    size = meets.support[attribute]
    for other in range(len(meets.support)):
        is_added = meets.support[other] < support and has(meets.intents[attribute], other)
        if is_added and (other < attribute or meets.support[other] > size):
            return False
    return True
