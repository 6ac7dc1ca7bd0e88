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
from logit_desktop.engine.steps import Search
from logit_desktop.engine.stochastic import ROW_BY_ROW, in_file_order, stochastic_steps


def sgd(objective: AnyObjective, start: Vector, rate: float) -> Search:
    """One update per row, in file order, at a fixed rate."""
    return stochastic_steps(objective, start, in_file_order(objective, rate))


OPTIMIZER = Optimizer(
    "sgd",
    "Stochastic descent",
    "Nudges the weights after every single row, going through the rows in the file's order.",
    (rate_setting(0.01), steps_setting(1000, "passes over the rows"), START, TARGET),
    sgd,
    Family.STOCHASTIC,
    outcomes=ROW_BY_ROW,
)
