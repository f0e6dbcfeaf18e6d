"""How many threads scikit-learn may use."""

from contextlib import AbstractContextManager

from threadpoolctl import threadpool_limits


def one_learning_thread() -> AbstractContextManager[object]:
    """Hold the OpenMP libraries already imported to one thread.

    Our trees are small, so a second thread gains little. It also spins while it waits, which makes
    learning many times slower as soon as another program wants a core.
    """
    return threadpool_limits(1, user_api="openmp")
