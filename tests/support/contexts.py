"""Formal contexts to test on."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from treille import fca


def matrices():
    shapes = st.tuples(st.integers(0, 7), st.integers(0, 6))
    return arrays(bool, shapes, elements=st.booleans(), fill=st.nothing())


def random_context(objects, attributes, density, seed=0):
    return fca.Context(np.random.default_rng(seed).random((objects, attributes)) < density)


def contranominal(size):
    """Each object lacks one attribute, so that every set of attributes is closed."""
    return fca.Context(~np.eye(size, dtype=bool))
