"""Run work that releases the GIL on all cores."""

import functools
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(function: Callable[[T], R], items: Iterable[T], threads: int | None = None) -> Iterator[R]:
    """Yield the results in order, working only a little ahead, so that leaving the loop stops the work."""
    threads = threads or cores()
    pending: deque[Future[R]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) >= 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


_blas_lock = threading.Lock()
_blas_users: list[Any] = []
_blas_keeper = ThreadPoolExecutor(1, "blas")  # threadpoolctl obeys only the first thread that sets a limit


@functools.cache
def _libraries(modules_with_blas: tuple[bool, ...]) -> Any:
    """Finding the loaded libraries is slow, so it is done again only when one may have been added."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def single_threaded_blas() -> Iterator[None]:
    """Keep BLAS from splitting its sums by the number of cores. The limit is the whole process's, so it is counted."""
    with _blas_lock:
        libraries = _libraries(tuple(name in sys.modules for name in ("numpy", "scipy.linalg")))
        _blas_users.append(_blas_keeper.submit(libraries.limit, limits=1, user_api="blas").result())
    try:
        yield
    finally:
        with _blas_lock:  # the limits are lifted in reverse order, whoever leaves first
            _blas_keeper.submit(_blas_users.pop().restore_original_limits).result()
