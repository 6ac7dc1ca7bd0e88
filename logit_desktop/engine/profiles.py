"""Refits with some weights held: profile-likelihood limits and likelihood-ratio tests.

The likelihood is the objective's, with the whole model's penalty.
"""

import math
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from logit_desktop.arrays import Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.inference import (
    Z_95,
    inverse_information,
    require_inverse,
    require_unshrunk,
)
from logit_desktop.engine.refit import Optimum, Refit
from logit_desktop.engine.steps import Step

MOST_STEPS = 60
# A Newton correction to a limit that is this small a share of it leaves about the square.
LAST_CORRECTION = 3e-5
# Beyond this deviance, a p-value is too small for a float.
UNDERFLOW = 1500.0
# Firth's cost can have several valleys where the root of the deviance is this far from Wald's z.
BENT = 0.1
# In deviance: a valley that is really lower, and a p-value too small to look again for one.
LOWER, BEYOND_DOUBT = 1e-3, 30.0
MOST_VALLEYS = 5


# A table asks about each weight of one fit in turn, and they all need the same information.
_LAST_OPTIMUM: WeakKeyDictionary[AnyObjective, Optimum] = WeakKeyDictionary()


@np.errstate(all="ignore")
def profile(
    objective: AnyObjective, weights: Vector, direction: Vector
) -> tuple[float, float, float]:
    """95 % profile-likelihood limits of direction · weights, and its p-value against 0."""
    with objective.rows.own_threads():
        inner, optimum = _conditioned(objective, weights)
        curve = _Profile(inner, optimum, direction @ inner.outward)
        return curve.limit(-1), curve.limit(+1), curve.p_value()


@np.errstate(all="ignore")
def restricted_cost(objective: AnyObjective, weights: Vector, zero: Sequence[int]) -> float:
    """The least cost with the weights at the positions `zero` held at 0, from the full fit's."""
    with objective.rows.own_threads():
        inner, optimum = _conditioned(objective, weights)
        held = inner.outward[sorted(set(zero))]
        held = held[held.any(axis=1)]
        if len(held) == 0:
            return optimum.cost
        starts = [objective.intercept_only()[0], weights.copy()]
        for start in starts:
            start[list(zero)] = 0.0
        starts = [inner.inward(start) for start in starts]
        if optimum.inverse is not None:
            # Where the quadratic around the optimum is least.
            root = optimum.inverse.root
            whitened = np.linalg.lstsq(held @ root.T, held @ optimum.weights, rcond=0)[0]
            starts.append(optimum.weights - whitened @ root)
        return Refit(inner, optimum, held).least(starts).cost


def _conditioned(objective: AnyObjective, weights: Vector) -> tuple[AnyObjective, Optimum]:
    require_unshrunk(objective)
    inner = objective.conditioned()
    weights, known = inner.inward(weights), _LAST_OPTIMUM.get(objective)
    if known is None or not np.array_equal(known.weights, weights):
        known = Optimum(weights.copy(), inner.cost(weights), inverse_information(inner, weights))
        _LAST_OPTIMUM[objective] = known
    return inner, known


class _Profile:
    """The least cost with direction · weights held at a value."""

    def __init__(self, objective: AnyObjective, optimum: Optimum, direction: Vector) -> None:
        self._objective, self._weights, self._direction = objective, optimum.weights, direction
        self._estimate = float(direction @ optimum.weights)
        spread = require_inverse(optimum.inverse).times(direction)
        self._standard_error = math.sqrt(direction @ spread)
        # How the best weights follow the held value, near the optimum.
        self._path = spread / self._standard_error**2
        self._refit = Refit(objective, optimum, direction[None])

    def p_value(self) -> float:
        self._refit.forget()
        held = self._held_at(0.0, self._weights, UNDERFLOW)
        held = self._lower_valley(0.0, self._refit.deviance(held.cost)) or held
        return math.erfc(math.sqrt(self._refit.deviance(held.cost) / 2))

    def limit(self, side: int) -> float:
        self._refit.forget()
        gap = self._crossing(side, 0.0, Z_95 * self._standard_error, self._weights)
        for _ in range(MOST_VALLEYS):
            if not (lower := self._lower_valley(self._estimate + side * gap, Z_95**2)):
                break
            gap = self._crossing(side, gap, 1.02 * gap, lower.weights)
        return self._estimate + side * gap

    def _lower_valley(self, value: float, deviance: float) -> Step | None:
        """A second refit, straight from the optimum, if it beats the one that crept there."""
        shift = value - self._estimate
        root, wald = math.sqrt(deviance), abs(shift) / self._standard_error
        is_bent = BENT * root < abs(wald - root) < math.inf
        if self._objective.is_likelihood or not is_bent or not LOWER < deviance < BEYOND_DOUBT:
            return None
        self._refit.forget()
        found = self._refit.least([self._weights + shift * self._path])
        return found if self._refit.deviance(found.cost) < deviance - LOWER else None

    def _crossing(self, side: int, inside: float, gap: float, near: Vector) -> float:
        """Newton's method on the root of the deviance, which is nearly straight, in a bracket."""
        outside = retried = math.inf
        for _ in range(MOST_STEPS):
            held = self._held_at(self._estimate + side * gap, near)
            root, following = math.sqrt(self._refit.deviance(held.cost)), math.nan
            if root < Z_95:
                inside, outside = gap, outside if gap < outside else math.inf
            else:
                outside = gap
            if held.gradient is not None and 0 < root < math.inf:
                near = held.weights
                slope = side * self._objective.rows.people * (held.gradient @ self._path) / root
                following = float(gap + (Z_95 - root) / slope)
            if abs(following - gap) < LAST_CORRECTION * gap:
                return following
            farthest = min(outside, 3 * gap)
            if following >= outside and outside != retried and outside < 1.1 * gap:
                # That refit may have ended in a higher valley, so it is repeated from close by.
                gap = retried = outside
            else:
                gap = following if inside < following < farthest else (inside + farthest) / 2
        return gap if outside < math.inf else math.inf

    def _held_at(self, value: float, near: Vector, enough: float = math.inf) -> Step:
        before = self._direction @ near
        starts = [value * self._path]
        if before != 0:
            # On separated data the best weights grow and shrink together.
            starts.append(near * (value / before))
        if self._objective.is_ordered:
            harmless = self._objective.harmless(self._direction)
            if along := self._direction @ harmless:
                starts.append(near + (value - before) / along * harmless)
        return self._refit.least([*starts, near + (value - before) * self._path], enough)
