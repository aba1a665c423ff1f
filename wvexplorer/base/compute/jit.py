"""The one way in which this program compiles with numba: serial, without the GIL, cached per user.

Import `kernel` from here before anything else of numba's. Kernels run side by side on Python threads (see
`threads`); numba's own `parallel=True` aborts the process under some threading layers, so it is never used.
"""

import hashlib
import os
from collections.abc import Callable
from typing import Any

from wvexplorer.base.paths import PACKAGE, cache_dir
from wvexplorer.base.version import __version__

# numba notices an edit to a kernel's own file, but not to these, whose helpers other files compile in.
_SHARED = (
    "base/compute/jit.py",
    "base/compute/simd.py",
    "corpus/tokenise/sentences.py",
    "training/kernels/schedule.py",
    "training/kernels/sharding.py",
    "training/kernels/windows.py",
    "training/kernels/negative_sampling.py",
)


def _cache_name() -> str:
    sources = [file.read_bytes() for name in _SHARED if (file := PACKAGE / name).exists()]
    return f"{__version__}-{hashlib.sha256(b''.join(sources)).hexdigest()[:12]}"


os.environ["NUMBA_CACHE_DIR"] = str(cache_dir("compiled", _cache_name()))

import numba  # noqa: E402

numba.core.config.reload_config()


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that Python calls. Indices are not checked."""
    return numba.njit(nogil=True, cache=True, error_model="numpy", no_cfunc_wrapper=True)(function)


def helper(function: Callable[..., Any]) -> Any:
    """Compile a function that only kernels call, into its callers. It cannot allocate."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return numba.njit(forceinline=True, error_model="numpy", **options)(function)
