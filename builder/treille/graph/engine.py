"""Starting ladybug on the machines that users have: its OpenSSL, and limits on address space."""

import os
import shutil
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import ladybug

from treille.core.addresses import address_limit, usable_cores
from treille.errors import TreilleError

_LARGEST_STORE = 1 << 36  # ladybug reserves 8 TB a database by default, so few could be open
# The OpenSSL of Python for Windows, and the names under which ladybug asks for the same libraries.
_WINDOWS_NAMES = {"libcrypto-3.dll": "libcrypto-3-x64.dll", "libssl-3.dll": "libssl-3-x64.dll"}
_OPENSSL_STEPS = {
    "darwin": "Run `brew install openssl@3`.",
    "win32": "Use Python 3.12 or later from python.org or conda-forge, which brings it.",
    "linux": "Install the package libssl3 (Debian, Ubuntu) or openssl3-libs (RHEL 8, from EPEL). "
    "Without root, use a Python from conda-forge, which brings it.",
}


@cache
def require_engine() -> None:
    """Load ladybug's compiled part, or say how to get the OpenSSL 3 that its wheels lack.

    On Linux, any that Python has loaded for itself will do, and importing ladybug loads it.
    """
    if sys.platform == "win32":
        from platformdirs import user_cache_path

        folder = user_cache_path("treille", appauthor=False) / "openssl"
        with suppress(OSError):  # this Python has none to lend, and the system may have its own
            os.add_dll_directory(str(lend_openssl(Path(sys.base_prefix, "DLLs"), folder)))
    try:
        # ladybug hides the error of its own import, so a failed one is made again.
        ladybug.get_pybind_module() or import_module("ladybug._lbug")
    except ImportError as error:
        raise TreilleError(why_not_loaded(str(error), sys.platform)) from error


def lend_openssl(own: Path, root: Path) -> Path:
    """Copy Python's OpenSSL under ladybug's names, once for each version, and return the folder."""
    import ssl

    from treille.core.files import replacing

    folder = root / f"{ssl.OPENSSL_VERSION_NUMBER:x}"
    for name, alias in _WINDOWS_NAMES.items():
        if not (folder / alias).exists():
            with replacing(folder / alias) as draft:
                shutil.copyfile(own / name, draft)
    return folder


def why_not_loaded(error: str, platform: str) -> str:
    """Windows does not name the library that is missing, as the other systems do."""
    problem = f"The embedded store, ladybug, cannot be loaded ({error})."
    if any(sign in error for sign in ("libssl", "libcrypto", "DLL load failed")):
        step = _OPENSSL_STEPS.get(platform, _OPENSSL_STEPS["linux"])
        return f"{problem} It needs OpenSSL 3. {step}"
    if "failed to map segment" in error:
        return f"{problem} Raise `ulimit -v` to 8 GB or more."
    return f"{problem} Install Treille again, in a new virtual environment."


def start(path: Path | None, memory: int, read_only: bool = False) -> ladybug.Database:
    """A database with a buffer pool of `memory` bytes, or with 0, of ladybug's default.

    ladybug reserves addresses for the pool and for the largest size that the database may reach.
    Under `ulimit -v`, each gets at most a quarter of those that are left, or an eighth if it is
    only read: the explorer keeps a store open while it writes and opens the next.
    """
    require_engine()
    size = _LARGEST_STORE
    if limit := address_limit():
        import psutil

        free = limit - psutil.Process().memory_info().vms
        share = max(free // (8 if read_only else 4), 1 << 26)
        memory = min(memory or share, share)
        size = min(size, 1 << share.bit_length() - 1)  # it must be a power of two
    if path and read_only:  # it will not grow
        size = 1 << max(path.stat().st_size, 1 << 26).bit_length()
    return ladybug.Database(
        path,
        read_only=read_only,
        buffer_pool_size=memory,
        max_db_size=size,
        max_num_threads=usable_cores(),
    )
