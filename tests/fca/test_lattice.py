"""The engine against the definitions, worked out by brute force in exact arithmetic."""

from fractions import Fraction
from itertools import combinations
from math import comb, inf, log, prod

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from support.contexts import contranominal, matrices, random_context
from treille.errors import TreilleError
from treille.fca import Context, Lattice, TooManyConcepts, enumeration, kernels


def intent_of(matrix, objects):
    return frozenset(np.flatnonzero(matrix[list(objects)].all(axis=0)).tolist())


def extent_of(matrix, attributes):
    return np.flatnonzero(matrix[:, list(attributes)].all(axis=1)).tolist()


def closed_sets(matrix):
    intents = {intent_of(matrix, [])}
    for row in range(len(matrix)):
        own = intent_of(matrix, [row])
        intents |= {intent & own for intent in intents}
    return intents


def intents_of(lattice):
    return [frozenset(np.flatnonzero(row).tolist()) for row in lattice.intents().toarray()]


def stability(matrix, intent):
    extent = extent_of(matrix, intent)
    subsets = [part for size in range(len(extent) + 1) for part in combinations(extent, size)]
    return Fraction(sum(intent_of(matrix, part) == intent for part in subsets), len(subsets))


def separation(matrix, intent):
    extent = extent_of(matrix, intent)
    area = len(extent) * len(intent)
    return area and area / (matrix[extent].sum() + matrix[:, list(intent)].sum() - area)


def probability(matrix, intent):
    n = len(matrix)
    shares = [Fraction(int(size), n or 1) for size in matrix.sum(axis=0)]
    p = prod(shares[a] for a in intent)
    outside = [share for a, share in enumerate(shares) if a not in intent]
    return sum(
        comb(n, k) * p**k * (1 - p) ** (n - k) * prod(1 - share**k for share in outside)
        for k in range(n + 1)
    )


def ln(fraction):
    return log(fraction.numerator) - log(fraction.denominator) if fraction else -inf


@given(matrices(), st.integers(0, 3))
@example(np.zeros((0, 0), bool), 0)
@example(random_context(5, 12, 0.6).incidence, 0)
@example(random_context(5, 12, 0.4).incidence, 1)
@example(random_context(5, 12, 0.6).incidence, 2)
@example(np.zeros((0, 3), bool), 0)
@example(np.zeros((3, 0), bool), 0)
@example(np.zeros((2, 2), bool), 0)
@example(np.ones((2, 2), bool), 0)
@example(np.array([[1, 1, 0], [1, 1, 0], [0, 0, 0], [1, 1, 1]], bool), 0)
def test_everything_equals_its_definition(matrix, min_support):
    lattice = Lattice(Context(matrix), min_support)
    intents = intents_of(lattice)
    expected = {b for b in closed_sets(matrix) if len(extent_of(matrix, b)) >= min_support}
    assert set(intents) == expected and len(intents) == len(expected)
    extents = [extent_of(matrix, intent) for intent in intents]
    assert [np.flatnonzero(row).tolist() for row in lattice.extents().toarray()] == extents
    assert lattice.support.tolist() == [len(extent) for extent in extents]
    assert sorted(lattice.covers.tolist()) == [
        [i, j]
        for i, lower in enumerate(intents)
        for j, upper in enumerate(intents)
        if upper < lower and not any(upper < between < lower for between in intents)
    ]
    for index in (stability, separation, probability):
        exact = [float(index(matrix, intent)) for intent in intents]
        assert getattr(lattice, index.__name__) == pytest.approx(exact, rel=1e-11, abs=0)
    logs = [ln(1 - stability(matrix, intent)) for intent in intents]
    assert lattice.log_instability == pytest.approx(logs, abs=1e-12)


@pytest.mark.parametrize(
    "shape, density", [((700, 9), 0.6), ((300, 150), 0.03), ((12, 200), 0.5), ((129, 11), 0.9)]
)
def test_sets_of_several_words(shape, density):
    context = random_context(*shape, density)
    lattice = Lattice(context)
    intents = intents_of(lattice)
    assert sorted(map(sorted, intents)) == sorted(map(sorted, closed_sets(context.incidence)))
    assert lattice.support.tolist() == [len(extent_of(context.incidence, b)) for b in intents]
    # Every set of objects generates exactly one concept.
    assert np.ldexp(lattice.stability, lattice.support - shape[0]).sum() == pytest.approx(1)


def test_probability_with_many_objects():
    context = random_context(150, 5, np.array([0.02, 0.3, 0.6, 0.95, 0.99]))
    lattice = Lattice(context)
    exact = [float(probability(context.incidence, intent)) for intent in intents_of(lattice)]
    assert lattice.probability == pytest.approx(exact, rel=1e-10, abs=0)


def test_extents_of_thousands_do_not_overflow():
    lattice = Lattice(Context(np.repeat([[1, 0, 0], [1, 1, 0], [1, 0, 1]], [3000, 2000, 2000], 0)))
    assert lattice.stability.tolist() == [1] * 4
    assert lattice.log_instability[0] == pytest.approx(-4999 * log(2), rel=1e-14)
    assert lattice.log_instability[lattice.find(["1"])] == pytest.approx(-2000 * log(2))
    assert lattice.probability == pytest.approx(1)
    assert lattice.top(4, separation=0).tolist()[:2] == [3, 0]


def test_an_object_inside_another_gives_two_concepts():
    lattice = Lattice(Context.from_pairs([("o0", "a0"), ("o0", "a1"), ("o1", "a1")]))
    assert [(lattice.extent(i), lattice.intent(i)) for i in range(len(lattice))] == [
        (("o0", "o1"), ("a1",)),
        (("o0",), ("a0", "a1")),
    ]


@pytest.mark.parametrize("threads, room", [(1, 2**25), (5, 2**25), (2, 100)])
def test_order_depends_on_neither_threads_nor_memory(monkeypatch, threads, room):
    context = random_context(400, 30, 0.25)
    expected = Lattice(context)
    monkeypatch.setattr(kernels.numba.config, "NUMBA_NUM_THREADS", threads)
    monkeypatch.setattr(enumeration, "FIRST_ROOM", room)
    assert np.array_equal(Lattice(context).intent_bits, expected.intent_bits)


def test_a_search_deeper_than_its_first_stack():
    matrix = np.vstack([~np.eye(12, dtype=bool), np.ones((40_000, 12), bool)])
    assert len(Lattice(Context(matrix))) == 2**12


def test_a_huge_lattice_is_refused_with_the_way_out():
    with pytest.raises(TooManyConcepts, match=r"5,000,000.*--min-support"):
        Lattice(contranominal(40))


def test_a_wide_context_is_refused_too():
    with pytest.raises(TooManyConcepts):
        Lattice(Context(np.repeat(contranominal(40).incidence, 100, axis=1)))


def test_the_limit_is_inclusive():
    assert len(Lattice(contranominal(5), max_concepts=32)) == 32
    with pytest.raises(TooManyConcepts):
        Lattice(contranominal(5), max_concepts=31)


def test_stability_is_a_declared_bound_when_the_whole_lattice_is_out_of_reach(caplog):
    lattice = Lattice(contranominal(40), min_support=38, max_concepts=1000)
    assert len(lattice) == 1 + 40 + comb(40, 2)
    assert lattice.stability == pytest.approx(0.5**lattice.support, rel=1e-12, abs=0)
    assert not lattice.stability_is_exact and "lower bound" in caplog.text


@pytest.mark.parametrize("seed", range(5))
def test_the_bound_is_the_product_over_lower_neighbours(seed):
    context = random_context(30, 9, 0.4, seed)
    whole = Lattice(context)
    lower, upper = whole.covers.T
    product = np.ones(len(whole))
    np.multiply.at(product, upper, 1 - 0.5 ** (whole.support[upper] - whole.support[lower]))
    kept = whole.support >= 2
    bounded = Lattice(context, min_support=2, max_concepts=kept.sum())
    assert bounded.stability == pytest.approx(product[kept])
    assert np.exp(bounded.log_instability) == pytest.approx(1 - product[kept])
    assert (bounded.stability <= whole.stability[kept] + 1e-12).all()


def test_top_ranks_by_the_weighted_sum():
    lattice = Lattice(random_context(40, 10, 0.4))
    score = 0.5 * lattice.stability + lattice.separation - 0.25 * lattice.probability
    best = lattice.top(20, stability=0.5, probability=-0.25)
    assert score[best] == pytest.approx(np.sort(score)[::-1][:20])
    table = lattice.table(best, extents=True)
    assert table.concept.tolist() == best.tolist()
    assert [tuple(names) for names in table.intent] == [lattice.intent(i) for i in best]
    assert [tuple(names) for names in table.extent] == [lattice.extent(i) for i in best]


@pytest.mark.parametrize(
    "misuse, message",
    [
        (lambda context: Lattice(context, min_support=0.1), "count of objects"),
        (lambda context: Lattice(context).find(["z"]), "no attribute 'z'"),
        (lambda context: Lattice(context, 2).find(["0", "1"]), "under the minimum"),
        (lambda context: Lattice(context).top(-1), "zero concepts or more"),
    ],
)
def test_misuse_is_explained(misuse, message):
    with pytest.raises(TreilleError, match=message):
        misuse(contranominal(3))
