"""The fastest exact route: learn the curvature from a sample, then correct on all rows."""

from collections.abc import Generator, Iterator

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.linalg import invert
from logit_desktop.engine.newton import length, newton_steps, no_worse, settle
from logit_desktop.engine.objective import Objective
from logit_desktop.engine.steps import Step

SAMPLE_STEPS = 12
# The sample's own optimum is off by about this much, so coming closer to it gains nothing.
SAMPLE_TOLERANCE = 0.1
# BFGS must halve the distance this often, or full Newton steps are the better buy.
PATIENCE = 3


def fastest_steps(objective: Objective, start: Vector) -> Iterator[Step]:
    """From the intercept-only weights: Newton steps, after a short cut on large data."""
    sample = objective.rows.sample
    if sample is not None and objective.is_likelihood:
        first = Step(start, objective.intercept_only()[1])
        yield first
        start = yield from _short_cut(objective, objective.on(sample), first)
    yield from newton_steps(objective, start)


def _short_cut(
    objective: Objective, sample: Objective, first: Step
) -> Generator[Step, None, Vector]:
    """BFGS on all rows, from the sample's optimum and Hessian. Returns where it gave up."""
    reach = sample.rows.reach
    rough = settle(newton_steps(sample, first.weights), SAMPLE_TOLERANCE, SAMPLE_STEPS)
    inverse = invert(sample.hessian(rough.weights)) if rough.distance < SAMPLE_TOLERANCE else None
    if inverse is None:
        return first.weights
    inverse_hessian = inverse.matrix()
    step, weights = first, rough.weights
    goal, waited = np.inf, 0
    while waited < PATIENCE:
        cost, gradient = objective.cost_and_gradient(weights)
        if not no_worse(cost, step.cost):
            break
        if step.gradient is not None:
            _learn(inverse_hessian, weights - step.weights, gradient - step.gradient)
        move = -inverse_hessian @ gradient
        step = Step(weights, cost, gradient, distance=length(move, weights, reach))
        yield step
        goal, waited = (step.distance / 2, 0) if step.distance < goal else (goal, waited + 1)
        weights = weights + move
    return step.weights


def _learn(inverse_hessian: Matrix, move: Vector, change: Vector) -> None:
    """The BFGS update, in place: afterwards, inverse_hessian @ change = move."""
    curvature = move @ change
    if curvature > 0:
        predicted = inverse_hessian @ change
        half = (0.5 * (1 + change @ predicted / curvature) * move - predicted) / curvature
        inverse_hessian += np.outer(half, move) + np.outer(move, half)
