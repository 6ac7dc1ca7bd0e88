from logit_desktop.arrays import Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.newton import exactly, newton_steps
from logit_desktop.engine.settings import START, TARGET, Family, Optimizer, steps_setting
from logit_desktop.engine.steps import Search


def newton(objective: AnyObjective, start: Vector) -> Search:
    """Newton-Raphson on all rows, with step halving."""
    return exactly(newton_steps, objective, start)


OPTIMIZER = Optimizer(
    "newton",
    "Newton-Raphson",
    "Uses the slope and the curvature of the cost to jump to where its lowest point should be.",
    (steps_setting(200), START, TARGET),
    newton,
    Family.EXACT,
)
