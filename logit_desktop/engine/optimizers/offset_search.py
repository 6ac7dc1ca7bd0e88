import math
from collections.abc import Generator

from logit_desktop.arrays import Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.objective import Objective
from logit_desktop.engine.settings import (
    START,
    TARGET,
    Family,
    Optimizer,
    Setting,
    rate_setting,
    steps_setting,
)
from logit_desktop.engine.steps import Search, Step

SETTLED = 1e-6
ROSE = 1e-5
VALUES_BETWEEN_PAUSES = 500_000


def offset_search(
    objective: AnyObjective, start: Vector, rate: float, inner_steps: int, offset_step: float
) -> Search:
    """Fit the slopes with the intercept fixed, move the intercept, and turn back if that hurt."""
    cost, gradient = objective.cost_and_gradient(start)
    yield Step(start, cost, gradient)
    # Set out downhill: the slopes can make up for a wrong intercept, and hide the mistake.
    offset_step = math.copysign(offset_step, -gradient[0])
    weights, before = start, math.inf
    while True:
        weights, cost, gradient = yield from _fit_slopes(objective, weights, rate, inner_steps)
        rose = cost > before + ROSE
        yield Step(weights, cost, gradient, move="reversed" if rose else "")
        if rose:
            offset_step /= -2
        weights, before = weights.copy(), cost
        weights[0] += offset_step


def _fit_slopes(
    objective: AnyObjective, weights: Vector, rate: float, limit: int
) -> Generator[None, None, tuple[Vector, float, Vector]]:
    between_pauses = max(VALUES_BETWEEN_PAUSES // (len(objective.rows) * objective.size), 1)
    cost, gradient = objective.cost_and_gradient(weights)
    for number in range(1, limit + 1):
        move = rate * gradient
        move[0] = 0.0
        weights, before = weights - move, cost
        cost, gradient = objective.cost_and_gradient(weights)
        if not abs(cost - before) >= SETTLED:
            break
        if number % between_pauses == 0:
            yield None
    return weights, cost, gradient


OPTIMIZER = Optimizer(
    "offset-search",
    "Offset search",
    "Fits the slopes by gradient descent, then shifts the intercept, turning back when that hurts.",
    (
        rate_setting(0.75),
        steps_setting(1000, "rounds"),
        Setting(
            "inner_steps",
            "Steps a round",
            "The most gradient steps that the slopes get before the intercept moves again.",
            30,
            1,
            1_000_000,
        ),
        Setting(
            "offset_step",
            "Intercept step",
            "How far the intercept moves in each round, until it first has to turn back.",
            0.5,
            1e-6,
            1000.0,
        ),
        START,
        TARGET,
    ),
    offset_search,
    Family.ROUNDS,
    # It searches along one intercept.
    outcomes=(Objective,),
)
