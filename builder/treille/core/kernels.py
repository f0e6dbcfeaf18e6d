"""Compiling inner loops with numba, so that they run fast and load fast."""

from collections.abc import Callable
from typing import Any

import numba
from numba.core.caching import FunctionCache

# Kernels work in arrays that their callers allocate. That lets them do without numba's reference
# counts (_nrt), which would otherwise cost more than the work on a short slice.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class _KernelCache(FunctionCache):
    """Before it reads compiled code, numba loads its whole compiler and SciPy's linear algebra,
    which takes longer than most kernels run. Code without reference counts needs none of it."""

    def load_overload(self, signature: Any, target: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, target)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that is called from Python, and keep its code for later runs."""
    compiled: Any = numba.njit(nogil=True, **OPTIONS)(function)
    compiled._cache = _KernelCache(function)
    return compiled
