from logit_desktop.arrays import Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.settings import (
    START,
    TARGET,
    Family,
    Optimizer,
    rate_setting,
    steps_setting,
)
from logit_desktop.engine.steps import Search, Step


def gradient_descent(objective: AnyObjective, start: Vector, rate: float) -> Search:
    """Walk against the gradient at a fixed rate."""
    weights = start
    while True:
        cost, gradient, rows_read = objective.glance(weights)
        yield Step(weights, cost, gradient)
        # The gradient is the next step's work.
        objective.count_rows(rows_read)
        weights = weights - rate * gradient


OPTIMIZER = Optimizer(
    "gd",
    "Gradient descent",
    "Looks at all rows, then takes a small step in the direction that lowers the cost fastest.",
    (rate_setting(0.75), steps_setting(20_000), START, TARGET),
    gradient_descent,
    Family.DESCENT,
)
