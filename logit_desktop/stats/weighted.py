"""Summaries of rows that each stand for a whole number of people, possibly none."""

import math
from collections.abc import Sequence

import numpy as np

from logit_desktop.arrays import Vector


def headcounts(people: Vector | None, rows: int) -> Vector:
    """How many people each row stands for."""
    return np.ones(rows) if people is None else np.asarray(people, np.float64)


def mean(values: Vector, people: Vector | None = None) -> float | None:
    if people is None:
        return float(np.mean(values)) if len(values) else None
    present = people > 0
    return float(values[present] @ people[present] / people.sum()) if present.any() else None


def mean_and_sd(values: Vector, people: Vector | None = None) -> tuple[float, float] | None:
    """The mean and the population SD, or None without people."""
    if people is not None:
        values, people = values[people > 0], people[people > 0]
    if not len(values):
        return None
    # A power of two scales without rounding, and keeps the squares within the range of a float.
    unit = math.ldexp(1.0, math.frexp(np.abs(values).max())[1] - 1)
    # Measured from one of the values, a constant column has an SD of exactly 0.
    origin = values[0] / unit
    gaps = values / unit - origin
    shift = np.average(gaps, weights=people)
    variance = np.average(np.square(gaps - shift), weights=people)
    return float(origin + shift) * unit, math.sqrt(variance) * unit


def quantiles(
    values: Vector, shares: Sequence[float] | Vector, people: Vector | None = None
) -> Vector | None:
    """Linear interpolation between people in order (R's type 7), or None without people."""
    if people is None:
        ordered, up_to = np.sort(values), np.arange(1.0, len(values) + 1)
    else:
        order = np.argsort(values)
        ordered, up_to = values[order], np.cumsum(people[order], dtype=np.float64)
    if not len(values) or not up_to[-1]:
        return None
    places = (up_to[-1] - 1) * np.asarray(shares, np.float64)
    # A place that misses a person only by rounding must give that person's own value.
    nearest = places.round()
    places = np.where(np.abs(places - nearest) <= 1e-15 * nearest, nearest, places)
    below = ordered[np.searchsorted(up_to, np.floor(places), "right")]
    above = ordered[np.searchsorted(up_to, np.ceil(places), "right")]
    between: Vector = below + (above - below) * (places % 1)
    return between
