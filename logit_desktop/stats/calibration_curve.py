"""Observed against predicted risk: a smooth curve, grouped points and the spread of the risks."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Mask, Matrix, Vector
from logit_desktop.engine import Z_95, Firth, Objective, Run, StopReason, covariance, sigmoid
from logit_desktop.messages import UserError
from logit_desktop.stats.calibration import (
    GROUPS,
    SAME_LOGIT,
    RiskGroup,
    groups_between,
    risk_groups,
)
from logit_desktop.stats.knots import place_knots
from logit_desktop.stats.likelihood import log_odds
from logit_desktop.stats.ranking import Tally

BARS = 50
CURVE_POINTS = 200
# Beyond this many distinct risks, the curve is fitted to as many narrow bins of them.
MOST_BINS = 2000
# The number of knots, by the fewest people of the rarer class that they need.
KNOTS = {200: 5, 50: 4, 10: 3, 0: 0}


@dataclass(frozen=True, eq=False)
class SmoothCurve:
    """From the lowest risk to the highest, with a pointwise 95 % band."""

    risks: Vector
    observed: Vector
    lower: Vector
    upper: Vector


@dataclass(frozen=True, eq=False)
class Histogram:
    edges: Vector
    events: Vector
    non_events: Vector


@dataclass(frozen=True, eq=False)
class CalibrationCurve:
    smooth: SmoothCurve | None
    groups: tuple[RiskGroup, ...]
    histogram: Histogram


def calibration_curve(
    risks: Vector, is_event: Mask, people: Vector | None = None
) -> CalibrationCurve | None:
    """None without people. Without both classes and two different risks, nothing is smoothed."""
    tally = Tally.of(risks, is_event, people)
    distinct = len(tally.scores)
    if not distinct:
        return None
    counted = tally.scores, tally.events, tally.people
    groups = groups_between(tally.scores, *counted) if distinct <= GROUPS else risk_groups(*counted)
    edges = np.linspace(0, max(tally.scores[-1], 1e-300), BARS + 1)
    bars = np.searchsorted(edges[1:-1], tally.scores, "right")
    counts = (
        np.bincount(bars, column, BARS).astype(float) for column in (tally.events, tally.non_events)
    )
    return CalibrationCurve(_smooth(tally), groups, Histogram(edges, *counts))


def _smooth(tally: Tally) -> SmoothCurve | None:
    """A logistic regression on a restricted cubic spline of the log odds.

    On that scale rare events are as well served as common ones. Firth's penalty keeps the curve
    finite along a stretch without events.
    """
    logits, people = log_odds(tally.scores), tally.people
    rarer = min(tally.events.sum(), tally.non_events.sum())
    if not rarer or logits[-1] - logits[0] <= SAME_LOGIT:
        return None
    count = next(count for fewest, count in KNOTS.items() if rarer >= fewest)
    knots = place_knots(logits, count, people) if count else np.empty(0)
    if len(knots) < 3 or len(logits) <= len(knots):
        knots = knots[:0]

    points, events, totals = logits, tally.events, people
    if len(logits) > MOST_BINS:
        # Breaks even in rank and even in log odds make bins narrow in the bulk and in the tails.
        by_rank = np.searchsorted(np.cumsum(people), np.linspace(0, people.sum(), MOST_BINS // 2))
        by_value = np.searchsorted(logits, np.linspace(logits[0], logits[-1], MOST_BINS // 2))
        starts = np.union1d(by_rank, by_value)
        events, totals = np.add.reduceat(events, starts), np.add.reduceat(people, starts)
        points = np.add.reduceat(logits * people, starts) / totals
    objective = Objective(
        _spline(np.tile(points, 2), knots),
        np.repeat([1, 0], len(points)),
        row_weights=np.concatenate([events, totals - events]),
        penalty=Firth(),
    )
    run = Run(objective).finish()
    if run.reason is not StopReason.CONVERGED:
        return None
    weights = run.last.step.weights
    try:
        spread = covariance(objective, weights)
    except UserError:
        return None

    grid = np.linspace(tally.scores[0], tally.scores[-1], CURVE_POINTS)
    design = np.column_stack([np.ones(CURVE_POINTS), _spline(log_odds(grid), knots)])
    centre = design @ weights
    reach = Z_95 * np.sqrt(np.maximum(np.vecdot(design @ spread, design), 0))
    return SmoothCurve(grid, sigmoid(centre), sigmoid(centre - reach), sigmoid(centre + reach))


def _spline(values: Vector, knots: Vector) -> Matrix:
    """The values, then a cubic piece for each inner knot. All are straight in the tails."""
    if not len(knots):
        return values[:, None]
    cubes = np.maximum(values[:, None] - knots, 0) ** 3
    slopes = (cubes[:, :-1] - cubes[:, -1:]) / (knots[-1] - knots[:-1])
    return np.column_stack([values, slopes[:, :-1] - slopes[:, -1:]])
