"""What a column holds, as plain data for the Data page."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Indices, Vector
from logit_desktop.data.columns import CategoryColumn, Column, DateColumn, Kind, NumberColumn

MOST_BINS = 20


@dataclass(frozen=True, eq=False)
class NumberSummary:
    """`sd` is NaN for a single value. `bin_edges` has one entry more than `bin_counts`."""

    mean: float
    sd: float
    minimum: float
    median: float
    maximum: float
    bin_edges: Vector
    bin_counts: Indices


@dataclass(frozen=True, eq=False)
class Summary:
    """`count` cells hold a value and `missing` do not. The rest depends on the kind."""

    kind: Kind
    count: int
    missing: int
    numbers: NumberSummary | None = None
    level_counts: tuple[tuple[str, int], ...] = ()
    first_and_last_date: tuple[str, str] | None = None


def summarize(column: Column) -> Summary:
    missing = int(column.missing.sum())
    count = len(column) - missing
    if isinstance(column, CategoryColumn):
        level_counts = tuple(zip(column.levels, column.counts.tolist(), strict=True))
        return Summary(column.kind, count, missing, level_counts=level_counts)
    if count and isinstance(column, NumberColumn):
        return Summary(column.kind, count, missing, _describe(column.values[~column.missing]))
    if count and isinstance(column, DateColumn):
        rows = np.flatnonzero(~column.missing)
        dates = column.values[rows]
        span = column.text(int(rows[dates.argmin()])), column.text(int(rows[dates.argmax()]))
        return Summary(column.kind, count, missing, first_and_last_date=span)
    return Summary(column.kind, count, missing)


def _describe(values: Vector) -> NumberSummary:
    low, high = float(values.min()), float(values.max())
    # Dividing by a power of two is exact, and keeps the squares of huge values finite.
    scale = 2.0 ** (int(np.frexp(max(-low, high))[1]) - 1)
    scaled = values / scale
    if high == low or (high - low < MOST_BINS and (values == np.round(values)).all()):
        edges = low - 0.5 + np.arange(high - low + 2)  # one bar for each whole number
    else:
        bins = min(int(np.sqrt(len(values))) + 1, MOST_BINS)
        edges = np.linspace(low / scale, high / scale, bins + 1) * scale
    return NumberSummary(
        mean=float(scaled.mean()) * scale,
        sd=float(scaled.std(ddof=1)) * scale if len(values) > 1 else np.nan,
        minimum=low,
        median=float(np.median(scaled)) * scale,
        maximum=high,
        bin_edges=edges,
        bin_counts=np.histogram(values, edges)[0],
    )
