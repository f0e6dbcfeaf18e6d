import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from treille.core.matrices import codes, packed, product_terms, strongest, unpacked

CELLS = arrays(np.float32, (4, 5), elements=st.sampled_from([0, 0, 1, 2, 3]))


@given(CELLS, CELLS, st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3))))
def test_products_agree_with_dense_arithmetic(left, right, pairs):
    rows, columns = np.array(pairs, int).reshape(-1, 2).T
    total, largest, where = product_terms(csr_array(left), csr_array(right), rows, columns)
    terms = left[rows] * right[columns]
    assert total.tolist() == terms.sum(axis=1).tolist()
    assert largest.tolist() == terms.max(axis=1).tolist()
    assert where.tolist() == np.where(largest > 0, terms.argmax(axis=1), -1).tolist()


@given(CELLS, st.integers(1, 5))
def test_the_strongest_cells_of_each_row_stay(cells, number):
    kept = strongest(csr_array(cells), number).toarray()
    assert (np.sort(kept)[:, -number:] == np.sort(cells)[:, -number:]).all()
    assert ((kept > 0).sum(axis=1) <= number).all()


@given(CELLS, CELLS)
def test_matrices_come_back_from_a_table(first, second):
    found = unpacked(packed({"first": csr_array(first), "turned": csr_array(second).T}))
    assert found["first"].toarray().tolist() == first.tolist()
    assert found["turned"].toarray().tolist() == second.T.tolist()


@given(st.lists(st.sampled_from("abcd"), max_size=6), st.lists(st.sampled_from("abcé")))
def test_a_name_has_the_place_where_it_is_first_known(names, known):
    found = codes(pd.Series(names, dtype="str"), pd.Series(known, dtype="str"))
    assert found.tolist() == [known.index(name) if name in known else -1 for name in names]
