from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.contexts import contranominal, matrices, random_context
from treille.errors import TreilleError
from treille.fca import Context, association_rules, implications


def subsets(names, longest):
    return [part for size in range(longest + 1) for part in combinations(names, size)]


def pseudo_intents(context):
    found = {}
    for names in map(frozenset, subsets(context.attributes, len(context.attributes))):
        closure = frozenset(context.intent(context.extent(names)))
        if closure != names and all(found[p] <= names for p in found if p < names):
            found[names] = closure
    return found


@given(matrices(), st.integers(0, 3))
def test_the_basis_has_an_implication_for_each_pseudo_intent(matrix, min_support):
    context = Context(matrix)
    assert sorted(implications(context, min_support).itertuples(index=False)) == sorted(
        (tuple(sorted(premise)), tuple(sorted(closure - premise)), len(context.extent(premise)))
        for premise, closure in pseudo_intents(context).items()
        if len(context.extent(premise)) >= min_support
    )


def test_the_basis_yields_every_closure_of_a_wide_context():
    context = random_context(8, 70, 0.4)
    basis = [
        (set(rule.premise), set(rule.conclusion)) for rule in implications(context).itertuples()
    ]
    for names in map(set, np.random.default_rng(0).choice(context.attributes, (40, 2)).tolist()):
        closure = set(context.intent(context.extent(names)))
        while added := [b for a, b in basis if a <= names and not b <= names]:
            names.update(*added)
        assert names == closure


@given(matrices(), st.integers(1, 3), st.sampled_from([0, 0.5, 1]), st.integers(1, 3))
def test_rules_equal_their_definition(matrix, min_support, min_confidence, longest):
    context = Context(matrix)

    def support(*names):
        return len(context.extent(names))

    expected = {
        (premise, name): (both, both / support(*premise))
        for premise in subsets(context.attributes, longest)[1:]
        if all(support(*part) > support(*premise) for part in subsets(premise, len(premise))[1:-1])
        for name in context.attributes
        if name not in premise and (both := support(*premise, name)) >= min_support
        if both >= min_confidence * support(*premise)
    }
    rules = association_rules(context, min_support, min_confidence, longest)
    assert {(r.premise, r.conclusion): (r.support, r.confidence) for r in rules.itertuples()} == (
        expected
    )
    assert rules.confidence.is_monotonic_decreasing
    for rule in rules.itertuples():
        assert rule.lift == pytest.approx(rule.confidence * len(matrix) / support(rule.conclusion))


def test_too_many_rules_are_refused():
    with pytest.raises(TreilleError, match="limit of 1,000"):
        association_rules(contranominal(40), max_premise=20, limit=1000)
