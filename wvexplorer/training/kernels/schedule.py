"""The schedule that makes training both parallel and exactly repeatable.

The vocabulary is sharded into parts. Work is cut into phases, each with one task a part, such that the tasks of a phase
touch different rows. Threads claim tasks from a shared board and wait for each phase to end, so who does a task never
matters. Random numbers are hashed from the seed and a position, never drawn from a shared generator.

A "board" is the few counters through which threads share out a chunk's tasks. A thread's "seat" is the part at which it
starts looking for one. docs/kernels.md has a diagram.
"""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self

import numpy as np

from wvexplorer.base.compute.jit import helper
from wvexplorer.base.compute.simd import address, atomic_add, atomic_read, atomic_replace

_CLAIMS = 8  # the board holds the count of finished tasks and, a cache line on, each part's next phase
_PATIENCE = 1 << 21  # looks at the board, lasting longer than a task, before a waiting thread gives its core away


@helper
def random_bits(key: int) -> Any:
    """32 random bits that depend only on `key` (the SplitMix64 finaliser)."""
    z = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(z >> np.uint64(32))


@helper
def random_below(limit: int, key: int) -> int:
    return (random_bits(key) * limit) >> 32


def new_key(random: np.random.Generator) -> int:
    """The start of a range of keys for `random_bits`."""
    return int(random.integers(1 << 62))


@helper
def phase_is_open(board: np.ndarray, phase: int) -> bool:
    """Wait a little for all earlier phases to end."""
    needed = phase * (len(board) - _CLAIMS)
    for _ in range(_PATIENCE):  # noqa: SIM110 - numba has no generator expressions
        if atomic_read(address(board, 0)) >= needed:
            return True
    return False


@helper
def claim(board: np.ndarray, phase: int, attempt: int, seat: int) -> int:
    """The part whose task this thread now owns, or -1. Call it with each attempt below the number of parts.

    Threads start from their own seats and neighbours walk towards each other, so a part tends to stay on one core.
    """
    part = (seat + attempt if seat >= 0 else seat - attempt) & (len(board) - _CLAIMS - 1)
    place = address(board, _CLAIMS + part)
    return part if atomic_read(place) == phase and atomic_replace(place, phase, phase + 1) else -1


@helper
def finish(board: np.ndarray) -> None:
    atomic_add(address(board, 0), 1)


class WorkerPool:
    """The threads of one training run."""

    def __init__(self, threads: int) -> None:
        self.size = threads
        self._pool = ThreadPoolExecutor(max(1, threads - 1), "training")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown()

    def together(self, work: Callable[[int], object], workers: int) -> None:
        """Call `work(0)` to `work(workers - 1)` side by side."""
        others = [self._pool.submit(work, worker) for worker in range(1, workers)]
        work(0)
        for other in others:
            other.result()

    def run(self, kernel: Callable[..., int], parts: int, phases: int, *arguments: object) -> None:
        """Work through `phases` with `kernel(board, seat, first, last, *arguments)`; `parts` is a power of two.

        The kernel returns the phase that it has reached, early if it finds that one closed.
        """
        board = np.zeros(_CLAIMS + parts, np.int64)
        workers = min(self.size, parts)

        def work(worker: int) -> None:
            seat = (worker + 1) * parts // workers - 1 - parts if worker % 2 else worker * parts // workers
            phase = 0
            while (phase := kernel(board, seat, phase, phases, *arguments)) < phases:
                time.sleep(0)

        self.together(work, workers)
