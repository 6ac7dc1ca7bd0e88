import math
from collections import deque
from collections.abc import Iterator
from functools import partial

import numpy as np

from logit_desktop.arrays import Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.newton import TOLERANCE, exactly, length, newton_move
from logit_desktop.engine.quasi_newton import Pair, line_search, remembered_move
from logit_desktop.engine.settings import START, TARGET, Family, Optimizer, steps_setting
from logit_desktop.engine.steps import Search, Step

MEMORY = 20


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
        move = remembered_move(gradient, pairs, partial(_scaled, inverse_squares, pairs))
        distance = math.inf
        if length(move, weights, objective.reach) < TOLERANCE:
            # The remembered curvature can be far off, so the true one has the last word.
            move, distance = newton_move(objective.at(weights), objective.reach)
        yield Step(weights, cost, gradient, distance=distance)
        found = line_search(objective, weights, cost, float(gradient @ move), move)
        if found is None:
            return
        move, cost, following = found
        if move @ (following - gradient) > 0:
            pairs.append((move, following - gradient))
        weights, gradient = weights + move, following


def _scaled(inverse_squares: Vector, pairs: deque[Pair], vector: Vector) -> Vector:
    if not pairs:
        return vector * inverse_squares
    move, change = pairs[-1]
    return vector * inverse_squares * float(move @ change / (change @ (inverse_squares * change)))


OPTIMIZER = Optimizer(
    "lbfgs",
    "L-BFGS",
    "Learns the curvature of the cost from its last few steps, and searches along the best line.",
    (steps_setting(1000), START, TARGET),
    lbfgs,
    Family.EXACT,
)
