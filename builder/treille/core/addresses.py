"""Working under `ulimit -v`, the limit on address space that is usual on shared clusters.

A thread reserves some 70 MB for its stack and its heap, and several libraries start one a core.
On a node of 64 cores, that alone passes 8 GB.
"""

import os
import sys

_CORES_UNDER_LIMIT = 4
_M_ARENA_MAX = -8  # from malloc.h: how many heaps the threads may have between them


def address_limit() -> int | None:
    """The bytes of address space that a process may take, if it has a limit."""
    if sys.platform != "linux":  # the others do not enforce one
        return None
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    return None if limit == resource.RLIM_INFINITY else limit


def usable_cores() -> int:
    cores = os.cpu_count() or 1
    return min(cores, _CORES_UNDER_LIMIT) if address_limit() else cores


def fit_threads() -> None:
    """Size the pools of OpenBLAS, OpenMP, Arrow and Numba, before they are imported.

    Threads are also made to share their heaps, since the explorer has one for each request.
    """
    if address_limit():
        import ctypes

        for name in ("OMP_NUM_THREADS", "NUMBA_NUM_THREADS"):
            os.environ.setdefault(name, str(usable_cores()))
        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):  # musl has one heap anyway
            mallopt(_M_ARENA_MAX, usable_cores())
