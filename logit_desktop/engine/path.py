"""Elastic-net fits from a strong penalty down to a weak one, and the best by cross-validation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.elastic_net import ElasticNet
from logit_desktop.engine.newton import settle
from logit_desktop.engine.rows import Rows, require_every_class
from logit_desktop.engine.shrinkage import ShrunkFit
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import UserError

STRENGTHS = 100
# The weakest penalty, as a share of the lasso that keeps every slope at 0.
WEAKEST, WEAKEST_IF_WIDE = 1e-4, 1e-2
# No ridge makes a slope 0, so its path starts where this mix's would.
LEAST_MIX = 1e-3
# The path ends once a fit leaves less than this share of the intercept-only cost.
SATURATED = 1e-3
# In log odds. The move that is then still to come is taken too, and leaves a tenth or less.
TOLERANCE = 2e-6
MOST_STEPS = 100


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    strengths: Vector  # descending
    weights: Matrix  # a line for each strength, fitted on all rows
    losses: Vector | None  # the mean log loss of held-out people
    loss_errors: Vector | None  # its standard error, from the folds' differences
    best: int  # where the loss is least; without folds, the weakest penalty


def penalty_path(
    objective: AnyObjective, mix: float, held_out: Sequence[Vector] = ()
) -> Job[PenaltyPath]:
    """`held_out` says for each fold how many of each row's people it holds out."""
    require_every_class(objective.rows)
    penalty = ElasticNet(1.0, mix)
    whole = objective.likelihood().with_penalty(penalty).conditioned().likelihood()
    folds = [fold for held in held_out if (fold := _checked(whole.rows, held)).any()]
    with np.errstate(all="ignore"), whole.rows.own_threads():
        start, null_cost = whole.intercept_only()
        fit = ShrunkFit(whole, start, penalty)
    strengths, found = _grid(whole, fit.strongest_pull(), mix), []
    for weights in _along(whole, fit, strengths, mix):
        found.append(weights)
        yield Progress("Fitting the penalty's path", len(found) / STRENGTHS / (len(folds) + 1))
        if fit.cost < SATURATED * null_cost:
            break
    strengths, path = strengths[: len(found)], np.array(found) @ whole.outward.T
    if not folds:
        return PenaltyPath(strengths, path, None, None, len(found) - 1)

    losses = np.empty((len(folds), len(strengths)))
    for number, held in enumerate(folds):
        training = whole.on(whole.rows.recounted(whole.rows.counted - held))
        with np.errstate(all="ignore"), whole.rows.own_threads():
            fit = ShrunkFit(training, training.intercept_only()[0], penalty)
        found = []
        for weights in _along(training, fit, strengths, mix):
            found.append(weights)
            done = (number + 1 + len(found) / len(strengths)) / (len(folds) + 1)
            yield Progress("Choosing the penalty by cross-validation", done)
        testing = whole.rows.recounted(held).subset(np.flatnonzero(held))
        losses[number] = whole.on(testing).costs(np.array(found))
    sizes = [held.sum() for held in folds]
    mean = np.average(losses, axis=0, weights=sizes)
    variance = np.average((losses - mean) ** 2, axis=0, weights=sizes) / max(len(folds) - 1, 1)
    return PenaltyPath(strengths, path, mean, np.sqrt(variance), int(mean.argmin()))


def _checked(rows: Rows, held_out: Vector) -> Vector:
    """A class that a fold would hold out whole stays in training, which has no optimum without."""
    held = np.asarray(held_out, np.float64)
    if held.shape != (len(rows),) or not ((held >= 0) & (held <= rows.counted)).all():
        raise UserError("A fold must hold out, of each row, from none to all of its people.")
    left = np.bincount(rows.classes, rows.counted - held, rows.class_count)
    return np.where(left[rows.classes] > 0, held, 0.0)


def _grid(objective: AnyObjective, pull: float, mix: float) -> Vector:
    # With no pull, every strength gives the intercept-only model.
    pull = pull if pull > 1e-12 else 1.0
    weakest = WEAKEST if objective.rows.people > objective.size else WEAKEST_IF_WIDE
    return np.geomspace(pull / max(mix, LEAST_MIX), pull * weakest, STRENGTHS)


def _along(
    objective: AnyObjective, fit: ShrunkFit, strengths: Vector, mix: float
) -> Iterator[Vector]:
    for strength in strengths.tolist():
        with np.errstate(all="ignore"), objective.rows.own_threads():
            settle(fit.steps(ElasticNet(strength, mix)), TOLERANCE, MOST_STEPS)
        yield fit.weights_of(fit.aim)
