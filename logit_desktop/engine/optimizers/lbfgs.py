import math
from collections import deque
from collections.abc import Iterator

import numpy as np

from logit_desktop.arrays import Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.newton import TOLERANCE, exactly, length, newton_move, no_worse, slack
from logit_desktop.engine.settings import START, TARGET, Family, Optimizer, steps_setting
from logit_desktop.engine.steps import Search, Step

MEMORY = 20
MOST_TRIALS = 40
# Wolfe's conditions: the share of the promised gain to be had, and of the slope to be left.
ENOUGH_GAIN = 1e-4
ENOUGH_FLATTENING = 0.9

# A move, and the change in the gradient that came with it.
Pair = tuple[Vector, Vector]


def lbfgs(objective: AnyObjective, start: Vector) -> Search:
    """Limited-memory BFGS, with a line search."""
    return exactly(_steps, objective, start)


def _steps(objective: AnyObjective, start: Vector) -> Iterator[Step]:
    rows = objective.rows
    # Each column's own scale is the first guess at the curvature, so units do not matter.
    squares = rows.sums(lambda block: [block.counted(np.square(block.design())).sum(axis=1)])[0]
    inverse_squares = objective.by_weight(rows.people / squares)
    pairs: deque[Pair] = deque(maxlen=MEMORY)
    weights = start
    cost, gradient = objective.cost_and_gradient(weights)
    while True:
        move = _direction(gradient, pairs, inverse_squares)
        distance = math.inf
        if length(move, weights, objective.reach) < TOLERANCE:
            # The remembered curvature can be far off, so the true one has the last word.
            move, distance = newton_move(objective.at(weights), objective.reach)
        yield Step(weights, cost, gradient, distance=distance)
        found = _line_search(objective, weights, cost, float(gradient @ move), move)
        if found is None:
            return
        move, cost, following = found
        if move @ (following - gradient) > 0:
            pairs.append((move, following - gradient))
        weights, gradient = weights + move, following


def _direction(gradient: Vector, pairs: deque[Pair], inverse_squares: Vector) -> Vector:
    """The two-loop recursion for −H⁻¹g."""
    direction, shares = -gradient, []
    for move, change in reversed(pairs):
        shares.append(move @ direction / (move @ change))
        direction = direction - shares[-1] * change
    direction = direction * inverse_squares
    if pairs:
        move, change = pairs[-1]
        direction *= move @ change / (change @ (inverse_squares * change))
    for (move, change), share in zip(pairs, reversed(shares), strict=True):
        direction = direction + (share - change @ direction / (move @ change)) * move
    return direction


def _line_search(
    objective: AnyObjective, weights: Vector, cost: float, slope: float, move: Vector
) -> tuple[Vector, float, Vector] | None:
    """Double or bisect the move until Wolfe's conditions hold: the move, cost and gradient."""
    if not slope < 0:
        return None
    short, long, share = 0.0, math.inf, 1.0
    for _ in range(MOST_TRIALS):
        reached, gradient = objective.cost_and_gradient(weights + share * move)
        ceiling = cost + ENOUGH_GAIN * share * slope + slack(objective, slope)
        if not no_worse(reached, ceiling) or gradient @ move > -ENOUGH_FLATTENING * slope:
            long = share
        elif gradient @ move < ENOUGH_FLATTENING * slope:
            short = share
        else:
            return share * move, reached, gradient
        share = min(2 * share, (short + long) / 2)
    return None


OPTIMIZER = Optimizer(
    "lbfgs",
    "L-BFGS",
    "Learns the curvature of the cost from its last few steps, and searches along the best line.",
    (steps_setting(1000), START, TARGET),
    lbfgs,
    Family.EXACT,
)
