"""Summaries of rows that each stand for a whole number of people, possibly none."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from logit_desktop.arrays import Indices, Vector
from logit_desktop.stats.passes import each_run

# Up to this many people a row, writing each one out is quicker than carrying counts through a sort.
MOST_REPEATS = 3


def headcounts(people: Vector | None, rows: int) -> Vector:
    """How many people each row stands for."""
    return np.ones(rows) if people is None else np.asarray(people, np.float64)


def of_run(people: Vector | None, run: slice) -> Vector | None:
    return None if people is None else people[run]


def mean_by_runs(
    values_of: Callable[[slice], Vector], rows: int, people: Vector | None = None
) -> float | None:
    """The mean of finite values that are worked out a run at a time, or None without people."""

    def total(run: slice) -> float:
        return float(values_of(run).sum() if people is None else values_of(run) @ people[run])

    count = rows if people is None else float(people.sum())
    return sum(each_run(total, rows)) / count if count else None


def mean_and_sd(values: Vector, people: Vector | None = None) -> tuple[float, float] | None:
    """The mean and the population SD, or None without people."""
    if people is not None and not people.all():
        values, people = values[people > 0], people[people > 0]
    if not len(values):
        return None
    # A power of two scales without rounding, and keeps the squares within the range of a float.
    unit = math.ldexp(1.0, math.frexp(max(values.max(), -values.min()))[1] - 1)
    gaps = values / unit
    # Measured from one of the values, a constant column has an SD of exactly 0.
    origin = gaps[0]
    gaps -= origin
    shift = _average(gaps, people)
    gaps -= shift
    variance = _average(np.square(gaps, out=gaps), people)
    return float(origin + shift) * unit, math.sqrt(variance) * unit


def _average(values: Vector, people: Vector | None) -> float:
    return float(values.sum() / len(values) if people is None else values @ people / people.sum())


def ranked(values: Vector, places: Indices, people: Vector | None = None) -> Vector:
    """The values of the people at these places, counted from the lowest as 0."""
    if people is not None and people.sum() > MOST_REPEATS * len(values):
        order = np.argsort(values)
        return values[order[np.searchsorted(np.cumsum(people[order]), places, "right")]]
    if people is not None:
        values = np.repeat(values, people.astype(np.intp))
    return (np.partition(values, places[0]) if len(places) == 1 else np.sort(values))[places]


def quantiles(
    values: Vector, shares: Sequence[float] | Vector, people: Vector | None = None
) -> Vector | None:
    """Linear interpolation between people in order (R's type 7), or None without people."""
    total = len(values) if people is None else float(people.sum())
    if not total:
        return None
    places = (total - 1) * np.asarray(shares, np.float64)
    # A place that misses a person only by rounding must give that person's own value.
    nearest = places.round()
    places = np.where(np.abs(places - nearest) <= 1e-15 * nearest, nearest, places)
    either_side = np.append(np.floor(places), np.ceil(places)).astype(np.intp)
    below, above = ranked(values, either_side, people).reshape(2, -1)
    between: Vector = below + (above - below) * (places % 1)
    return between
