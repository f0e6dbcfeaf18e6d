import re
from itertools import chain, combinations, product

from hypothesis import given
from hypothesis import strategies as st

from treille.methods.verb_senses.grouping import cluster
from treille.methods.verb_senses.nodes import sense_id


@st.composite
def problems(draw):
    """Items, the chance that each two have one sense, a threshold, and how many are fixed."""
    items = range(draw(st.integers(0, 8)))
    chances = {pair: draw(st.integers(0, 16)) / 16 for pair in combinations(items, 2)}
    threshold = draw(st.integers(1, 16)) / 16
    return [[item] for item in items], chances, threshold, draw(st.integers(0, len(items)))


@given(problems())
def test_every_item_is_in_one_group_and_fixed_groups_stay_apart(problem):
    singles, _, _, fixed = problem
    groups = cluster(*problem)
    assert sorted(chain(*groups)) == [*chain(*singles)]
    assert all(place in groups[place] for place in range(fixed))


@given(problems())
def test_no_two_groups_are_left_that_could_merge(problem):
    _, chances, threshold, fixed = problem
    groups = cluster(*problem)
    for (_, left), (place, right) in combinations(enumerate(groups), 2):
        total = sum(chances[min(pair), max(pair)] for pair in product(left, right))
        assert place < fixed or total / len(left) / len(right) < threshold


@given(problems(), st.integers(1, 8))
def test_a_higher_threshold_only_splits_groups(problem, rise):
    singles, chances, threshold, fixed = problem
    coarse = cluster(singles, chances, threshold, fixed)
    for group in cluster(singles, chances, threshold + rise / 16, fixed):
        assert any({*group} <= {*other} for other in coarse)


@given(st.lists(st.integers(0, 3), max_size=9))
def test_sure_pairs_give_back_their_senses(senses):
    items = range(len(senses))
    chances = {(b, a): float(senses[a] == senses[b]) for a, b in combinations(items, 2)}
    groups = cluster([[item] for item in items], chances, 0.5)
    assert sorted(map(sorted, groups)) == sorted(
        [item for item in items if senses[item] == sense] for sense in {*senses}
    )


@given(st.sets(st.text(" _,|=%2C5F:é\t\u00a0", max_size=4)))
def test_ids_are_distinct_and_fit_in_a_conllu_column(keys):
    ids = {sense_id(key) for key in keys}
    assert len(ids) == len(keys)
    assert not any(re.search(r"[\s,|=]", name) for name in ids)
