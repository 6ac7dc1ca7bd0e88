"""Times rivals in turns, so that a busy moment of the machine falls on all of them alike."""

import time
from collections.abc import Callable, Mapping

# A BLAS library's threads spin for a while after their work, and would slow the next rival.
REST_SECONDS = 0.15
# Each turn repeats a quick job for this long, so that caches are warm.
TURN_SECONDS = 0.1


def best_seconds(jobs: Mapping[str, Callable[[], object]], rounds: int = 5) -> dict[str, float]:
    """The shortest time of each job, over `rounds` turns each."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, job in jobs.items():
            time.sleep(REST_SECONDS)
            turn_ends = time.perf_counter() + TURN_SECONDS
            while (began := time.perf_counter()) < turn_ends:
                job()
                best[name] = min(best[name], time.perf_counter() - began)
    return best


def verdict(seconds: Mapping[str, float]) -> str:
    """Three cells of a table: the time of "engine", that of its fastest peer, and their ratio."""
    ours = seconds["engine"]
    theirs, name = min((taken, name) for name, taken in seconds.items() if name != "engine")
    return f"{ours * 1000:,.2f} ms | {theirs * 1000:,.2f} ms, {name} | {theirs / ours:.1f}"
