"""The exact fit on plain arrays."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.collinearity import dependencies_of
from logit_desktop.engine.inference import covariance
from logit_desktop.engine.objective import Objective
from logit_desktop.engine.run import Run
from logit_desktop.engine.steps import StopReason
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
    run = Run(objective).finish()
    assert run.reason is not None
    if run.reason is StopReason.DIVERGED:
        raise UserError(
            "The columns separate the two classes, so the best weights are infinite. "
            "Firth's penalty gives finite ones.",
            code="separation",
        )
    return Fit(run.last.step.weights, run.last.step.cost, run.reason, run.last.number, objective)
