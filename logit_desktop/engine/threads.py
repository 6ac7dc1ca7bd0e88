"""Shares blocks of rows among the processor's cores."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

import numpy as np

Item = TypeVar("Item")
Result = TypeVar("Result")

# A pass over the data is bound by memory, which a few cores saturate.
MOST_THREADS = 4
FEWEST_ITEMS = 4

# The limit on BLAS threads is the whole process's, so two passes must not set it at once.
_one_at_a_time = threading.Lock()


@cache
def _helpers() -> tuple[ThreadPoolExecutor, int, Any]:
    from threadpoolctl import ThreadpoolController

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(cores or 1, MOST_THREADS) - 1
    return ThreadPoolExecutor(max(count, 1), "engine"), count, ThreadpoolController()


if hasattr(os, "register_at_fork"):
    # A forked process inherits the pool without its threads.
    os.register_at_fork(after_in_child=_helpers.cache_clear)


def map_in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`work` on each item. Results keep their order, so sums do not depend on the threads."""
    if len(items) < FEWEST_ITEMS:
        return [work(item) for item in items]
    results: dict[int, Result] = {}
    waiting = iter(range(len(items)))

    @np.errstate(all="ignore")
    def drain() -> None:
        for place in waiting:
            results[place] = work(items[place])

    pool, count, libraries = _helpers()
    with _one_at_a_time, libraries.limit(limits=1, user_api="blas"):
        helpers = [pool.submit(drain) for _ in range(count)]
        drain()
        for helper in helpers:
            helper.result()
    return [results[place] for place in range(len(items))]
