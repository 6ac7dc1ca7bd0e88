"""Refits with some weights held: profile-likelihood limits and likelihood-ratio tests.

The likelihood is the objective's, with the whole model's penalty.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.inference import (
    Z_95,
    inverse_information,
    require_inverse,
    require_unshrunk,
)
from logit_desktop.engine.linalg import Inverse, invert, learn_curvature
from logit_desktop.engine.newton import newton_steps, no_worse, settle
from logit_desktop.engine.steps import Step

MOST_STEPS = 60
# The cost is flat at a constrained optimum, so this leaves it right to about the square.
TOLERANCE = 1e-6
# In deviance. A refit's last gain is counted from its gradient, and little of it is in doubt.
LAST_GAIN = 1e-9
MOST_QUICK_STEPS = 15
# A Newton correction to a limit that is this small a share of it leaves about the square.
LAST_CORRECTION = 3e-5
# Beyond this deviance, a p-value is too small for a float.
UNDERFLOW = 1500.0


class _Optimum(NamedTuple):
    weights: Vector
    cost: float
    inverse: Inverse | None


# A table asks about each weight of one fit in turn, and they all need the same information.
_LAST_OPTIMUM: WeakKeyDictionary[AnyObjective, _Optimum] = WeakKeyDictionary()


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
        return _Refit(inner, optimum, held).least(starts).cost


def _conditioned(objective: AnyObjective, weights: Vector) -> tuple[AnyObjective, _Optimum]:
    require_unshrunk(objective)
    inner = objective.conditioned()
    weights, known = inner.inward(weights), _LAST_OPTIMUM.get(objective)
    if known is None or not np.array_equal(known.weights, weights):
        known = _Optimum(weights.copy(), inner.cost(weights), inverse_information(inner, weights))
        _LAST_OPTIMUM[objective] = known
    return inner, known


class _Refit:
    """Finds the least cost among weights that agree in `held` @ weights."""

    def __init__(self, objective: AnyObjective, optimum: _Optimum, held: Matrix) -> None:
        self._objective, self._optimum = objective, optimum
        reach = objective.reach
        axes = np.linalg.qr((held / reach).T, mode="complete")[0]
        self._free = axes[:, len(held) :] / reach[:, None]
        self._inverse_hessian = None
        if optimum.inverse is not None:
            whitened = np.linalg.solve(optimum.inverse.root.T, self._free)
            if (inverse := invert(whitened.T @ whitened / objective.rows.people)) is not None:
                self._inverse_hessian = inverse.matrix()

    def least(self, starts: list[Vector], enough: float = math.inf) -> Step:
        """From the best of the starts. It may stop once the deviance is sure to be `enough`."""
        objective = self._objective
        # A plain likelihood has one valley, so the last start, which is the likeliest, will do.
        start = starts[-1] if objective.is_likelihood else self._best(starts)
        if quick := self._quickly(start, enough):
            return quick
        if objective.is_likelihood:
            start = self._best(starts)
        if self._free.size == 0:
            return Step(start, *objective.cost_and_gradient(start))
        return settle(newton_steps(objective, start, self._free), TOLERANCE, MOST_STEPS)

    def deviance(self, cost: float) -> float:
        return max(2 * self._objective.rows.people * (cost - self._optimum.cost), 0.0)

    def _best(self, starts: list[Vector]) -> Vector:
        return starts[
            int(np.nan_to_num(self._objective.costs(np.array(starts)), nan=np.inf).argmin())
        ]

    def _quickly(self, weights: Vector, enough: float) -> Step | None:
        """BFGS from the optimum's curvature, which on large data needs a pass or two."""
        if self._inverse_hessian is None:
            return None
        objective, free, inverse_hessian = self._objective, self._free, self._inverse_hessian.copy()
        before, last = math.inf, None
        for _ in range(MOST_QUICK_STEPS):
            cost, gradient = objective.cost_and_gradient(weights)
            slope = gradient @ free
            if not no_worse(cost, before):
                return None
            if last is not None:
                learn_curvature(inverse_hessian, last[0], slope - last[1])
            move = -(inverse_hessian @ slope)
            gain, deviance = -float(slope @ move) * objective.rows.people, self.deviance(cost)
            weights, before, last = weights + free @ move, cost, (move, slope)
            if gain < LAST_GAIN * (1 + deviance) or deviance - 100 * gain > enough:
                return Step(weights, cost + 0.5 * float(slope @ move), gradient)
        return None


class _Profile:
    """The least cost with direction · weights held at a value."""

    def __init__(self, objective: AnyObjective, optimum: _Optimum, direction: Vector) -> None:
        self._objective, self._weights, self._direction = objective, optimum.weights, direction
        self._estimate = float(direction @ optimum.weights)
        spread = require_inverse(optimum.inverse).times(direction)
        self._standard_error = math.sqrt(direction @ spread)
        # How the best weights follow the held value, near the optimum.
        self._path = spread / self._standard_error**2
        self._refit = _Refit(objective, optimum, direction[None])

    def p_value(self) -> float:
        held = self._held_at(0.0, self._weights, UNDERFLOW)
        return math.erfc(math.sqrt(self._refit.deviance(held.cost) / 2))

    def limit(self, side: int) -> float:
        """Newton's method on the root of the deviance, which is nearly straight, in a bracket."""
        inside, outside = 0.0, math.inf
        gap, near = Z_95 * self._standard_error, self._weights
        for _ in range(MOST_STEPS):
            held = self._held_at(self._estimate + side * gap, near)
            root, following = math.sqrt(self._refit.deviance(held.cost)), math.nan
            inside, outside = (gap, outside) if root < Z_95 else (inside, gap)
            if held.gradient is not None and 0 < root < math.inf:
                near = held.weights
                slope = side * self._objective.rows.people * (held.gradient @ self._path) / root
                following = float(gap + (Z_95 - root) / slope)
            if abs(following - gap) < LAST_CORRECTION * gap:
                return float(self._estimate + side * following)
            farthest = min(outside, 3 * gap)
            gap = following if inside < following < farthest else (inside + farthest) / 2
        return self._estimate + side * (gap if outside < math.inf else math.inf)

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
