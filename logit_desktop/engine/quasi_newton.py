"""Limited-memory BFGS: a move from the last few gradients, and a search along it."""

import math
from collections import deque
from collections.abc import Callable

from logit_desktop.arrays import Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.newton import no_worse, slack

MOST_TRIALS = 40
# Wolfe's conditions: the share of the promised gain to be had, and of the slope to be left.
ENOUGH_GAIN = 1e-4
ENOUGH_FLATTENING = 0.9

# A move, and the change in the gradient that came with it.
Pair = tuple[Vector, Vector]


def remembered_move(
    gradient: Vector, pairs: deque[Pair], guess: Callable[[Vector], Vector]
) -> Vector:
    """The two-loop recursion for −H⁻¹g. `guess` multiplies by a first guess at H⁻¹."""
    direction, shares = -gradient, []
    for move, change in reversed(pairs):
        shares.append(move @ direction / (move @ change))
        direction = direction - shares[-1] * change
    direction = guess(direction)
    for (move, change), share in zip(pairs, reversed(shares), strict=True):
        direction = direction + (share - change @ direction / (move @ change)) * move
    return direction


def line_search(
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
