"""Long work is a generator, so that the window's worker and the command line run the same code.

A job yields `Progress` often and returns its result. Stop is `job.throw(Stopped())`: a job that
has something worth keeping catches it and returns early, and any other job just ends.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    """What a job is doing, how far along it is if that is known, and anything to show so far."""

    activity: str
    fraction: float | None = None
    partial: object = None


class Stopped(Exception):
    """The user pressed Stop."""


Job: TypeAlias = Generator[Progress, None, T]


def calling(activity: str, function: Callable[[], T], fraction: float | None = None) -> Job[T]:
    """A plain function as a job."""
    yield Progress(activity, fraction)
    return function()


def finish(job: Job[T]) -> T:
    """Run a job to its end on this thread."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        result: T = end.value
        return result
