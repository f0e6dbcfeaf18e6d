"""Separation and probability (Klimushkin et al. 2010), as Falk and Gardent (2013) define them."""

from math import exp, expm1, lgamma, log
from typing import NamedTuple

import numpy as np

from treille.core.kernels import kernel
from treille.fca.bits import Array, list_members
from treille.fca.context import Context
from treille.fca.kernels import in_batches, inlined
from treille.fca.order import sum_over_extents
from treille.fca.search import Concepts

NEGLIGIBLE = 38.0  # e^-38 of a sum is under the precision of a float


def separation(context: Context, concepts: Concepts) -> Array:
    """The share that a concept holds of the crosses in its rows and columns; 0 if it has none."""
    in_rows = sum_over_extents(context, concepts.intents, np.diff(context.row_starts))
    shares = np.empty(len(in_rows))
    _separation(concepts, in_rows, context.column_sizes, _room(context), shares)
    return shares


def _room(context: Context) -> Array:
    return np.empty(context.shape[1], np.int32)


@kernel
def _separation(
    concepts: Concepts, in_rows: Array, column_sizes: Array, room: Array, shares: Array
) -> None:
    for concept in range(len(shares)):
        intent = list_members(concepts.intents[concept], room)
        area = len(intent) * concepts.support[concept]
        crosses = in_rows[concept] - area
        for attribute in intent:
            crosses += column_sizes[attribute]
        shares[concept] = area / crosses if area else 0.0


class _Chances(NamedTuple):
    """Logarithms, for attributes that fall on objects independently, each at its frequency p."""

    frequency: Array
    not_shared: Array  # 1 − p^k for each attribute, from k = 0 until it rounds to 1
    starts: Array  # of each attribute in not_shared
    base: Array  # for each k: C(n, k) times the product of not_shared over all attributes


def probability(context: Context, intents: Array) -> Array:
    """The chance that each intent B is closed if attributes are independent.

    That is the sum over k of C(n, k) p_B^k (1 − p_B)^(n − k) Π (1 − p_a^k), for a outside B.
    """
    objects = context.shape[0]
    if not objects:
        return np.ones(len(intents))
    with np.errstate(divide="ignore"):
        frequency = np.log(context.column_sizes / objects)
        lengths = np.where(frequency < 0, np.minimum(NEGLIGIBLE / -frequency + 2, objects + 1), 0)
    starts = np.append(0, np.cumsum(lengths.astype(np.int64)))
    chances = _Chances(frequency, np.zeros(starts[-1]), starts, np.empty(objects + 1))
    _tabulate(chances)
    sums = np.empty(len(intents))
    in_batches(
        lambda batch: _probability(intents[batch], chances, _room(context), sums[batch]), len(sums)
    )
    return sums


@kernel
def _tabulate(chances: _Chances) -> None:
    n = len(chances.base) - 1
    for k in range(n + 1):
        chances.base[k] = lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
    for attribute, frequency in enumerate(chances.frequency):
        row = chances.not_shared[chances.starts[attribute] : chances.starts[attribute + 1]]
        for k in range(1, len(row)):
            row[k] = log(-expm1(k * frequency))
            chances.base[k] += row[k]


@kernel
def _probability(intents: Array, chances: _Chances, room: Array, sums: Array) -> None:
    n = len(chances.base) - 1
    for concept in range(len(intents)):
        intent = list_members(intents[concept], room)
        log_p = 0.0
        for attribute in intent:
            log_p += chances.frequency[attribute]
        if len(intent) == len(room):  # the set of all attributes is always closed
            sums[concept] = 1.0
        elif log_p == 0:
            sums[concept] = exp(_log_factor(n, intent, chances))
        else:
            sums[concept] = min(1.0, _sum_terms(intent, log_p, chances))


@inlined
def _sum_terms(intent: Array, log_p: float, chances: _Chances) -> float:
    """The terms are log-concave in k: go both ways from the binomial's mode until they vanish."""
    n = len(chances.base) - 1
    log_q = log(-expm1(log_p))
    mode = max(1, int(n * exp(log_p)))
    total, peak = 0.0, -np.inf
    for k, step in ((mode, 1), (mode - 1, -1)):
        while 1 <= k <= n:
            term = k * log_p + (n - k) * log_q + _log_factor(k, intent, chances)
            if term < peak - NEGLIGIBLE:
                break
            total += exp(term)
            peak = max(peak, term)
            k += step
    return total


@inlined
def _log_factor(k: int, intent: Array, chances: _Chances) -> float:
    """C(n, k) times the chance that k objects share no attribute outside the intent."""
    factor = chances.base[k]
    for attribute in intent:
        place = chances.starts[attribute] + k
        if place < chances.starts[attribute + 1]:
            factor -= chances.not_shared[place]
    return factor
