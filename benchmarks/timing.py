"""Times rivals in turns, so that a busy moment of the machine falls on all of them alike."""

import statistics
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache

from threadpoolctl import ThreadpoolController

# A BLAS library's threads spin for a while after their work, and would slow the next rival.
REST_SECONDS = 0.12
# Each turn repeats a quick job for this long, so that caches are warm.
TURN_SECONDS = 0.1
FAR_BEHIND = 1.25

_thread_pools = cache(ThreadpoolController)


@dataclass(frozen=True)
class OneThread:
    """A job to time with BLAS and OpenMP held to one thread, which some peers are faster with."""

    job: Callable[[], object]

    def __call__(self) -> object:
        return self.job()

    @staticmethod
    def limit() -> AbstractContextManager[object]:
        return _thread_pools().limit(limits=1)


def best_seconds(jobs: Mapping[str, Callable[[], object]], rounds: int = 5) -> dict[str, float]:
    """The shortest time of each job, over `rounds` turns each."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, job in jobs.items():
            time.sleep(REST_SECONDS)
            with job.limit() if isinstance(job, OneThread) else nullcontext():
                turn_ends = time.perf_counter() + TURN_SECONDS
                while (began := time.perf_counter()) < turn_ends:
                    job()
                    best[name] = min(best[name], time.perf_counter() - began)
    return best


def race(jobs: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """`best_seconds` of "engine" and its peers. Those far behind after a round drop out."""
    first = best_seconds(jobs, 1)
    slowest = FAR_BEHIND * first[fastest_peer(first)]
    close = {name: job for name, job in jobs.items() if name == "engine" or first[name] < slowest}
    later = best_seconds(close, rounds - 1)
    return {name: min(first[name], later[name]) for name in close}


def fastest_peer(seconds: Mapping[str, float]) -> str:
    return min((name for name in seconds if name != "engine"), key=seconds.__getitem__)


def ratio(seconds: Mapping[str, float]) -> float:
    return seconds[fastest_peer(seconds)] / seconds["engine"]


def verdict(seconds: Mapping[str, float]) -> str:
    """Three cells of a table: the time of "engine", that of its fastest peer, and their ratio."""
    ours, name = seconds["engine"] * 1000, fastest_peer(seconds)
    return f"{ours:,.2f} ms | {seconds[name] * 1000:,.2f} ms, {name} | {ratio(seconds):.1f}"


def summary(contests: Mapping[str, Mapping[str, float]]) -> str:
    """Two cells of a table: the median ratio, and the worst with the name of its contest."""
    ratios = {name: ratio(seconds) for name, seconds in contests.items()}
    worst = min(ratios, key=ratios.__getitem__)
    return f"{statistics.median(ratios.values()):.1f} | {ratios[worst]:.1f}, {worst}"
