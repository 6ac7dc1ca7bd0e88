"""Shares blocks of rows among the processor's cores."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")

# A pass over the data is bound by memory, which a few cores saturate.
MOST_THREADS = 4


class _SingleThreadedBlas:
    """Holds BLAS to one thread while anyone is inside, since the limit is the whole process's.

    Its own threads spin for a while after their work, on the cores that the blocks need.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._inside = 0
        self._libraries: Any = None
        self._limit: Any = None

    def __enter__(self) -> None:
        with self._lock:
            if self._inside == 0:
                self._libraries = self._libraries or ThreadpoolController()
                self._limit = self._libraries.limit(limits=1, user_api="blas")
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            if self._inside == 0:
                self._limit.restore_original_limits()


single_threaded_blas = _SingleThreadedBlas()


@cache
def _helpers() -> tuple[ThreadPoolExecutor, int]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(cores or 1, MOST_THREADS) - 1
    return ThreadPoolExecutor(max(count, 1), "engine"), count


if hasattr(os, "register_at_fork"):
    # A forked process inherits the pool without its threads.
    os.register_at_fork(after_in_child=_helpers.cache_clear)


def map_in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    if len(items) < 2:
        return [work(item) for item in items]
    results: list[Result] = []
    in_threads(work, items, results.append)
    return results


def in_threads(
    work: Callable[[Item], Result], items: Sequence[Item], take: Callable[[Result], None]
) -> None:
    """`take` gets the `work` on each item in order, so that sums do not depend on the threads."""
    ready: dict[int, Result] = {}
    waiting, turn, taken = iter(range(len(items))), threading.Lock(), 0

    @np.errstate(all="ignore")
    def drain() -> None:
        nonlocal taken
        for place in waiting:
            ready[place] = work(items[place])
            # Taking results early keeps few of them in memory.
            with turn:
                while taken in ready:
                    take(ready.pop(taken))
                    taken += 1

    pool, count = _helpers()
    with single_threaded_blas:
        helpers = [pool.submit(drain) for _ in range(min(count, len(items) - 1))]
        drain()
        for helper in helpers:
            if not helper.cancel():
                helper.result()
