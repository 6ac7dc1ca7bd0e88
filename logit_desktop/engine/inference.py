"""How sure the weights of an exact fit are."""

import math

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.linalg import Inverse, invert
from logit_desktop.engine.newton import newton_steps, settle
from logit_desktop.engine.objective import Objective
from logit_desktop.engine.steps import Step
from logit_desktop.messages import UserError

Z_95 = 1.959963984540054
MOST_STEPS = 60
# The cost is flat at a constrained optimum, so this leaves it right to about the square.
PROFILE_TOLERANCE = 1e-6


@np.errstate(all="ignore")
def covariance(objective: Objective, weights: Vector) -> Matrix:
    """The inverse information of the total log-likelihood. Under Firth it is logistf's."""
    inner = objective.conditioned()
    inverse = _inverse_information(inner, inner.inward(weights))
    basis = inner.rows.basis
    root = inverse.root if basis is None else inverse.root @ basis.outward.T
    return root.T @ root


def _inverse_information(objective: Objective, weights: Vector) -> Inverse:
    information = objective.likelihood().hessian(weights) * objective.rows.people
    inverse = invert(information)
    if inverse is not None and objective.penalty is not None:
        added = objective.penalty.added_information(objective.rows, weights, inverse)
        inverse = invert(information + added)
    if inverse is None:
        raise UserError(
            "These weights have no standard errors, because the data do not determine them all.",
            code="singular",
        )
    return inverse


@np.errstate(all="ignore")
def firth_profile(
    objective: Objective, weights: Vector, direction: Vector
) -> tuple[float, float, float]:
    """95 % profile-likelihood limits of direction · weights, and its p-value against 0.

    The likelihood is the objective's, with the whole model's penalty.
    """
    inner = objective.conditioned()
    if inner.rows.basis is not None:
        direction = direction @ inner.rows.basis.outward
    profile = _Profile(inner, inner.inward(weights), direction)
    return profile.limit(-1), profile.limit(+1), profile.p_value()


class _Profile:
    """The least cost with direction · weights held at a value."""

    def __init__(self, objective: Objective, weights: Vector, direction: Vector) -> None:
        self._objective, self._weights, self._direction = objective, weights, direction
        self._least_cost = objective.cost(weights)
        self._estimate = float(direction @ weights)
        spread = _inverse_information(objective, weights).times(direction)
        self._standard_error = math.sqrt(direction @ spread)
        # How the best weights follow the held value, near the optimum.
        self._path = spread / self._standard_error**2
        reach = objective.rows.reach
        axes = np.linalg.qr((direction / reach)[:, None], mode="complete")[0]
        self._free = axes[:, 1:] / reach[:, None]

    def p_value(self) -> float:
        return math.erfc(self._root_deviance(self._held_at(0.0, self._weights)) / math.sqrt(2))

    def limit(self, side: int) -> float:
        """Newton's method on the root of the deviance, which is nearly straight, in a bracket."""
        inside, outside = 0.0, math.inf
        gap, near = Z_95 * self._standard_error, self._weights
        for _ in range(MOST_STEPS):
            held = self._held_at(self._estimate + side * gap, near)
            root, following = self._root_deviance(held), math.nan
            inside, outside = (gap, outside) if root < Z_95 else (inside, gap)
            if held.gradient is not None and 0 < root < math.inf:
                near = held.weights
                slope = side * self._objective.rows.people * (held.gradient @ self._path) / root
                following = float(gap + (Z_95 - root) / slope)
            if abs(following - gap) < PROFILE_TOLERANCE * gap:
                return float(self._estimate + side * following)
            farthest = min(outside, 3 * gap)
            gap = following if inside < following < farthest else (inside + farthest) / 2
        return self._estimate + side * (gap if outside < math.inf else math.inf)

    def _root_deviance(self, held: Step) -> float:
        return math.sqrt(max(2 * self._objective.rows.people * (held.cost - self._least_cost), 0))

    def _held_at(self, value: float, near: Vector) -> Step:
        before = self._direction @ near
        starts = [near + (value - before) * self._path, value * self._path]
        if before != 0:
            # On separated data the best weights grow and shrink together.
            starts.append(near * (value / before))
        start = starts[int(np.argmin(self._objective.costs(np.array(starts))))]
        steps = newton_steps(self._objective, start, self._free)
        return settle(steps, PROFILE_TOLERANCE, MOST_STEPS)
