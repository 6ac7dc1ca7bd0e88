"""The exact fit on plain arrays."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.collinearity import dependencies_of
from logit_desktop.engine.inference import covariance
from logit_desktop.engine.objective import Objective
from logit_desktop.engine.optimizers.auto import MOST_STEPS, auto
from logit_desktop.engine.rows import require_finite
from logit_desktop.engine.steps import Step, StopReason
from logit_desktop.engine.stopping import ExactReferee
from logit_desktop.messages import UserError, listed


@dataclass(frozen=True, eq=False)
class Fit:
    """Maximum-likelihood weights, intercept first, and their mean cross-entropy."""

    weights: Vector
    cost: float
    reason: StopReason
    steps: int
    objective: Objective = field(repr=False)

    @cached_property
    def covariance(self) -> Matrix:
        return covariance(self.objective, self.weights)


@np.errstate(all="ignore")
def fit(X: ArrayLike, y: ArrayLike, row_weights: ArrayLike | None = None) -> Fit:
    """Fit a 0/1 outcome `y` on the columns of `X` and an intercept.

    Raises `UserError` where no single best fit exists: its notice has the code "one-class",
    "collinear" or "separation".
    """
    objective = Objective(X, y, row_weights=row_weights)
    if not objective.rows.has_every_class:
        raise UserError("The outcome needs both a 0 and a 1.", code="one-class")
    if objective.conditioned().size < objective.size:
        columns = listed(str(found.column) for found in dependencies_of(objective.rows))
        raise UserError(
            "Leave out the columns that are constant or follow from earlier ones: "
            f"{columns} (counted from 0).",
            code="collinear",
        )
    with objective.rows.own_threads():
        step, number, reason = _solve(objective)
    if reason is StopReason.DIVERGED:
        raise UserError(
            "The columns separate the two classes, so the best weights are infinite. "
            "Firth's penalty gives finite ones.",
            code="separation",
        )
    return Fit(step.weights, step.cost, reason, number, objective)


def _solve(objective: Objective) -> tuple[Step, int, StopReason]:
    """A `Run` without its clock and history, which take a fifth of a small fit."""
    referee = ExactReferee(objective, MOST_STEPS, 0.0)
    for number, step in enumerate(filter(None, auto(objective))):
        if not math.isfinite(step.cost):
            require_finite(objective.rows.features)
        if reason := referee.after(number, step):
            return step, number, reason
    return step, number, referee.at_rest(step)
