from logit_desktop.arrays import Vector
from logit_desktop.engine.objective import Objective
from logit_desktop.engine.settings import (
    START,
    TARGET,
    Family,
    Optimizer,
    rate_setting,
    steps_setting,
)
from logit_desktop.engine.steps import Search, Step


def gradient_descent(objective: Objective, start: Vector, rate: float) -> Search:
    """Walk against the gradient at a fixed rate."""
    weights = start
    while True:
        cost, gradient = objective.cost_and_gradient(weights)
        yield Step(weights, cost, gradient)
        weights = weights - rate * gradient


OPTIMIZER = Optimizer(
    "gd",
    "Gradient descent",
    "Looks at all rows, then takes a small step in the direction that lowers the cost fastest.",
    (rate_setting(0.75), steps_setting(20_000), START, TARGET),
    gradient_descent,
    Family.DESCENT,
)
