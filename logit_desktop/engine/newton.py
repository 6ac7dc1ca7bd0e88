"""Newton's method, which the exact optimizers and the checks on a fit have in common."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.linalg import invert
from logit_desktop.engine.objective import Objective, Point
from logit_desktop.engine.steps import Step

# The distance from the optimum, in log odds, within which a fit is exact.
TOLERANCE = 1e-9
MOST_HALVINGS = 40
# Where the cost is not convex, a longer move in log odds could leap into another valley.
TRUSTED_MOVE = 5.0


def no_worse(cost: float, before: float) -> bool:
    """Near the optimum, a true gain is smaller than the rounding in a sum of costs."""
    return cost <= before + 1e-13 * abs(before) and cost < math.inf


def length(move: Vector, weights: Vector, reach: Vector) -> float:
    """The most that one weight's move changes any row's z. Huge weights are judged relatively."""
    return float((np.abs(move) / (1.0 / reach + 1e-3 * np.abs(weights))).max())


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


def newton_steps(objective: Objective, start: Vector, free: Matrix | None = None) -> Iterator[Step]:
    """Newton-Raphson with step halving. Ends where no part of the move lowers the cost."""
    reach = objective.rows.reach
    point, halvings = objective.at(start), 0
    while True:
        move, distance = newton_move(point, reach, free)
        name = "halved" if halvings else ""
        yield Step(point.weights, point.cost, point.gradient, move=name, distance=distance)
        if not (move.any() and np.isfinite(move).all()):
            return
        if not objective.is_likelihood:
            trusted = TRUSTED_MOVE + np.abs(point.weights * reach).max()
            move = move * min(1.0, trusted / np.abs(move * reach).max())
        trial, halvings = objective.at(point.weights + move), 0
        cost = trial.cost
        # A move this short is sound, even where rounding hides its gain.
        while not (no_worse(cost, point.cost) or distance < 1e-5):
            move, halvings = move / 2, halvings + 1
            if halvings > MOST_HALVINGS:
                return
            cost = objective.cost(point.weights + move)
        point = objective.at(point.weights + move) if halvings else trial


def settle(steps: Iterator[Step], tolerance: float, most: int) -> Step:
    """The first step within `tolerance` of the optimum, or else the last one allowed."""
    for number, step in enumerate(steps):
        if step.distance < tolerance or number == most:
            break
    return step


@np.errstate(all="ignore")
def distance_to_optimum(objective: Objective, weights: Vector) -> float:
    inner = objective.conditioned()
    return newton_move(inner.at(inner.inward(weights)), inner.rows.reach)[1]


def exactly(
    method: Callable[[Objective, Vector], Iterator[Step]], objective: Objective, start: Vector
) -> Iterator[Step]:
    """Run a method in well-conditioned columns, and report its steps in the caller's."""
    inner = objective.conditioned()
    basis = inner.rows.basis
    for step in _with_restart(method, inner, inner.inward(start)):
        if basis is None:
            yield step
        else:
            gradient = None if step.gradient is None else step.gradient @ basis.inward
            yield replace(step, weights=basis.outward @ step.weights, gradient=gradient)


def _with_restart(
    method: Callable[[Objective, Vector], Iterator[Step]], objective: Objective, start: Vector
) -> Iterator[Step]:
    """Large start slopes put every row on the sigmoid's flat ends, where no method can move."""
    yield from method(objective, start)
    if start[1:].any():
        again = method(objective, np.zeros_like(start))
        yield replace(next(again), move="restarted")
        yield from again
