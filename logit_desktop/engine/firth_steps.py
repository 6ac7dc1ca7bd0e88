"""The way to Firth's optimum, with the penalty's Hessian only for as long as that pays."""

import math
from collections import deque
from collections.abc import Iterator

from logit_desktop.arrays import Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.firth import HESSIAN_OPERATIONS, most_hessian_rows
from logit_desktop.engine.linalg import invert
from logit_desktop.engine.newton import length, newton_steps, trusted_share
from logit_desktop.engine.quasi_newton import Pair, line_search, remembered_move
from logit_desktop.engine.steps import Step

# A Hessian that costs more passes over the rows than this is not worth the steps that it saves.
DEAR_PASSES = 5
# A Hessian from only some rows is given up once this many near steps leave over this share.
PATIENCE, SLOW = 3, 0.3
MEMORY = 40
# In log odds: a move beyond which the information is found anew, and old curvature is forgotten.
STALE, FAR = 0.1, 1.0


def firth_steps(objective: AnyObjective, start: Vector) -> Iterator[Step]:
    rows, size = len(objective.rows), objective.size
    summed = min(rows, most_hessian_rows(size))
    if summed * size**3 <= HESSIAN_OPERATIONS or summed * size <= DEAR_PASSES * rows:
        before, slow_steps = math.inf, 0
        for step in newton_steps(objective, start):
            slow_steps += summed < rows and SLOW * before < step.distance < FAR
            if slow_steps == PATIENCE:
                break
            yield step
            before = step.distance
        else:
            return
        start = step.weights
    yield from _with_learned_curvature(objective, start)


def _with_learned_curvature(objective: AnyObjective, weights: Vector) -> Iterator[Step]:
    """L-BFGS that starts from the likelihood's Hessian, and so has only the penalty's to learn."""
    likelihood, reach = objective.likelihood(), objective.reach
    pairs: deque[Pair] = deque(maxlen=MEMORY)
    cost, gradient = objective.cost_and_gradient(weights)
    anchor, inverse = weights, invert(likelihood.hessian(weights))
    while inverse is not None:
        move = remembered_move(gradient, pairs, inverse.times)
        yield Step(weights, cost, gradient, distance=length(move, weights, reach))
        move *= trusted_share(move, weights, reach)
        found = line_search(objective, weights, cost, float(gradient @ move), move)
        if found is None:
            break
        move, cost, following = found
        if length(move, weights, reach) > FAR:
            pairs.clear()
        elif move @ (following - gradient) > 0:
            pairs.append((move, following - gradient))
        weights, gradient = weights + move, following
        if length(weights - anchor, weights, reach) > STALE:
            anchor, inverse = weights, invert(likelihood.hessian(weights))
    yield from newton_steps(objective, weights)
