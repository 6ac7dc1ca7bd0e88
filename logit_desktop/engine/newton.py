"""Newton's method, which the exact optimizers and the checks on a fit have in common."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.base import AnyObjective, Point
from logit_desktop.engine.costs import Cost
from logit_desktop.engine.linalg import invert
from logit_desktop.engine.steps import Search, Step

Costs = TypeVar("Costs", float, Vector)

# The distance from the optimum, in log odds, within which a fit is exact.
TOLERANCE = 1e-9
# A move this short is sound, even where rounding hides its gain.
SURE_MOVE = 2e-5
# Gains are in deviance, which is also the squared length of Newton's move in standard errors.
SLIGHT_GAIN = 1e-4
# Firth's optimum is always finite. Once its gains are this small and stop falling, it is reached.
ROUNDING_GAIN = 1e-9
MOST_HALVINGS = 40
# Where the cost is not convex, a longer move in log odds could leap into another valley.
TRUSTED_MOVE = 5.0
# A verdict on an optimum needs a Hessian whose inverse is much more than rounding error.
TRUSTED_INFLATION = 1e10


def no_worse(cost: Costs, before: Costs) -> Any:
    """Near the optimum, a true gain is smaller than the rounding in a sum of costs."""
    return (cost <= before + 1e-13 * abs(before)) & (cost < math.inf)


def length(move: Vector, weights: Vector, reach: Vector) -> float:
    return float(lengths(move, weights, reach))


def lengths(moves: Matrix, weights: Matrix, reach: Vector) -> Vector:
    """The most that one weight's move changes any row's z. Huge weights are judged relatively."""
    changes = np.abs(moves) / (np.reciprocal(reach) + 1e-3 * np.abs(weights))
    longest: Vector = np.maximum.reduce(changes, axis=-1)
    return longest


def newton_move(point: Point, reach: Vector, free: Matrix | None = None) -> tuple[Vector, float]:
    """−H⁻¹g, along the columns of `free` if given, and the distance that it leaves to go."""
    gradient, hessian = point.gradient, point.hessian
    if free is not None:
        gradient, hessian = gradient @ free, free.T @ hessian @ free
    inverse = invert(hessian)
    move = _downhill(gradient, hessian) if inverse is None else -inverse.times(gradient)
    if free is not None:
        move = free @ move
    at_a_minimum = inverse is not None and point.cost < math.inf
    return move, length(move, point.weights, reach) if at_a_minimum else math.inf


def _downhill(gradient: Vector, hessian: Matrix) -> Vector:
    """Newton's move with every curvature made positive, for saddles and flat ground."""
    scale = np.sqrt(np.abs(hessian.diagonal()))
    scaled = hessian / scale / scale[:, None]
    if not np.isfinite(scaled).all():
        return np.zeros_like(gradient)
    curvatures, axes = np.linalg.eigh(scaled)
    curvatures = np.maximum(np.abs(curvatures), 1e-10)
    move: Vector = -axes @ (gradient / scale @ axes / curvatures) / scale
    return move


def newton_steps(
    objective: AnyObjective, start: Vector | Point, free: Matrix | None = None
) -> Iterator[Step]:
    """Newton-Raphson with step halving. Ends where no part of the move lowers the cost."""
    reach = objective.reach
    point, name = start if isinstance(start, Point) else objective.at(start), ""
    gain = distance = math.inf
    while True:
        farther = distance
        move, distance = newton_move(point, reach, free)
        if objective.penalty is not None and distance < math.inf:
            before, gain = gain, -float(point.gradient @ move) * objective.rows.people
            if before <= gain < ROUNDING_GAIN:
                distance = 0.0
        yield Step(point.weights, point.cost, point.gradient, move=name, distance=distance)
        if distance < SURE_MOVE:
            if objective.is_likelihood and free is None:
                # Each step squares the distance.
                yield last_step(point.weights, point.cost, point.gradient, move, distance**2)
            elif free is None and objective.penalty and 0 < distance**2 < farther * TOLERANCE < 1:
                # Without all of the penalty's Hessian, it leaves the same share as the last one.
                left = distance**2 / farther
                yield last_step(point.weights, point.cost, point.gradient, move, left)
            point, name = objective.at(point.weights + move), ""
            continue
        if not objective.is_likelihood:
            move = move * trusted_share(move, point.weights, reach)
        following = halved_until_better(objective, point, move)
        if following is None:
            return
        point, name = following


def trusted_share(move: Vector, weights: Vector, reach: Vector) -> float:
    trusted = TRUSTED_MOVE + np.abs(weights * reach).max()
    return float(trusted / max(trusted, np.abs(move * reach).max()))


def halved_until_better(
    objective: AnyObjective, point: Point, move: Vector
) -> tuple[Point, str] | None:
    """The point that the move, or its half, or its quarter… leads to, and the move's name."""
    slope = float(point.gradient.dot(move))
    if not (np.count_nonzero(move) and math.isfinite(slope)):
        return None
    trial = objective.at(point.weights + move)
    if no_worse(trial.cost, point.cost + slack(objective, slope)):
        return trial, ""
    for _ in range(MOST_HALVINGS):
        move = move / 2
        if no_worse(objective.cost(point.weights + move), point.cost):
            return objective.at(point.weights + move), "halved"
    return None


def slack(objective: AnyObjective, slope: float) -> float:
    """The rise in cost to overlook after a move along which the cost has this slope.

    Near separation, rounding in the cost can outweigh what the last few moves gain.
    """
    slight = SLIGHT_GAIN / objective.rows.people
    return slight if objective.kind is Cost.CROSS_ENTROPY and -slope < slight else 0.0


def last_step(weights: Vector, cost: float, gradient: Vector, move: Vector, left: float) -> Step:
    """After a move so short that the cost is quadratic along it, and needs no pass to find."""
    return Step(weights + move, cost + 0.5 * float(gradient @ move), distance=left)


def settle(steps: Search, tolerance: float, most: int) -> Step:
    """The first step within `tolerance` of the optimum, or else the last one allowed."""
    for number, step in enumerate(filter(None, steps)):
        if step.distance < tolerance or number == most:
            break
    return step


def largest_correction(objective: AnyObjective, weights: Vector) -> float:
    """The most that Newton's move changes any row's z: small only near a true minimum."""
    point = objective.at(weights)
    inverse = invert(point.hessian, TRUSTED_INFLATION)
    if inverse is None or not point.cost < math.inf:
        return math.inf
    return objective.largest_change(weights, inverse.times(point.gradient))


def exactly(
    method: Callable[[AnyObjective, Vector], Search], objective: AnyObjective, start: Vector
) -> Search:
    """Run a method in well-conditioned columns, and report its steps in the caller's."""
    inner = objective.conditioned()
    basis = inner.rows.basis
    inward = None if basis is None else inner.for_weights(basis.inward)
    for step in _with_restart(method, inner, inner.inward(start)):
        if inward is None or step is None:
            yield step
        else:
            gradient = None if step.gradient is None else step.gradient @ inward
            yield replace(step, weights=inner.outward @ step.weights, gradient=gradient)


def _with_restart(
    method: Callable[[AnyObjective, Vector], Search], objective: AnyObjective, start: Vector
) -> Search:
    """Large start weights put every row on the sigmoid's flat ends, where no method can move."""
    yield from method(objective, start)
    safe = objective.intercept_only()[0]
    if not np.allclose(start, safe):
        again = method(objective, safe)
        yield replace(next(filter(None, again)), move="restarted")
        yield from again
