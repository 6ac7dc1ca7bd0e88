"""The covariance of the weights of an exact fit."""

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.elastic_net import ElasticNet
from logit_desktop.engine.firth import Firth
from logit_desktop.engine.linalg import Inverse, invert
from logit_desktop.engine.objective import Objective
from logit_desktop.messages import UserError

# The standard normal's quantile at 0.975.
Z_95 = 1.959963984540054


@np.errstate(all="ignore")
def covariance(objective: AnyObjective, weights: Vector) -> Matrix:
    """The inverse observed information. For a yes/no outcome under Firth it is logistf's."""
    require_unshrunk(objective)
    inner = objective.conditioned()
    root = require_inverse(inverse_information(inner, inner.inward(weights))).root
    if inner.rows.basis is not None:
        root = root @ inner.outward.T
    return root.T @ root


def inverse_information(objective: AnyObjective, weights: Vector) -> Inverse | None:
    information = objective.likelihood().hessian(weights) * objective.rows.people
    inverse, penalty = invert(information), objective.penalty
    if inverse is not None and isinstance(penalty, Firth) and isinstance(objective, Objective):
        return invert(information + penalty.added_information(objective.rows, weights, inverse))
    return inverse


def require_inverse(inverse: Inverse | None) -> Inverse:
    if inverse is None:
        raise UserError(
            "These weights have no standard errors, because the data do not determine them all.",
            code="singular",
        )
    return inverse


def require_unshrunk(objective: AnyObjective) -> None:
    if isinstance(objective.penalty, ElasticNet):
        raise UserError(
            "Weights that a penalty has shrunk have no ordinary standard errors or tests.",
            code="shrunk",
        )
