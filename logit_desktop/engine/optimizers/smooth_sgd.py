import numpy as np

from logit_desktop.arrays import Indices, Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.settings import START, TARGET, Family, Optimizer, steps_setting
from logit_desktop.engine.steps import Search
from logit_desktop.engine.stochastic import ROW_BY_ROW, stochastic_steps


def smooth_sgd(objective: AnyObjective, start: Vector, random: np.random.Generator) -> Search:
    """One update per row, in random order, at a rate that falls within and between passes."""
    height = len(objective.rows)

    def schedule(number: int) -> tuple[Indices, Vector]:
        return random.permutation(height), 4 / (1.0 + number + np.arange(height)) + 0.01

    return stochastic_steps(objective, start, schedule)


OPTIMIZER = Optimizer(
    "smooth-sgd",
    "Smooth stochastic descent",
    "Nudges the weights after every row, in random order and ever more gently, to calm the swings.",
    (steps_setting(300, "passes over the rows"), START, TARGET),
    smooth_sgd,
    Family.STOCHASTIC,
    outcomes=ROW_BY_ROW,
    seeded=True,
)
