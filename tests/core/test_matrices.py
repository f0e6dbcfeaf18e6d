import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from treille.core.matrices import product_terms, strongest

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
