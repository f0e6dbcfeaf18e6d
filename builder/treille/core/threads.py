"""How many threads the numerical libraries may use."""

from contextlib import AbstractContextManager

from threadpoolctl import threadpool_limits


def one_learning_thread() -> AbstractContextManager[object]:
    """Hold the OpenMP and BLAS libraries already imported to one thread.

    Sums shared among threads round differently, and no score may depend on the number of cores.
    A second thread would gain little anyway: our models are small, and it spins while it waits.
    """
    return threadpool_limits(1)
