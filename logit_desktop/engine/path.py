"""Elastic-net fits from a strong penalty down to a weak one, and the best by cross-validation."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.elastic_net import ElasticNet
from logit_desktop.engine.folds import Folds
from logit_desktop.engine.rows import Rows, require_every_class
from logit_desktop.engine.shrinkage import ShrunkFits
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import UserError

CHOOSING = "Choosing the penalty by cross-validation"
STRENGTHS = 100
# The weakest penalty, as a share of the lasso that keeps every slope at 0.
WEAKEST, WEAKEST_IF_WIDE = 1e-4, 1e-2
# No ridge makes a slope 0, so its path starts where this mix's would.
LEAST_MIX = 1e-3
# The path ends once a fit leaves less than this share of the intercept-only cost.
SATURATED = 1e-3
# In log odds. Only a fold's held-out loss is used, which changes by far less than its weights.
TOLERANCE, FOLD_TOLERANCE = 1e-6, 1e-5
# Folds are fitted together as far as their Hessians fit the cache, or are slight beside the data.
CACHED_VALUES, SLIGHT_SHARE = 1 << 16, 0.1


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
    whole = objective.likelihood().with_penalty(ElasticNet(1.0, mix)).conditioned().likelihood()
    counts = _training_counts(whole.rows, held_out)
    strengths, (path, *by_fold) = yield from _paths(whole, counts, mix)
    path = path @ whole.outward.T
    if not by_fold:
        return PenaltyPath(strengths, path, None, None, len(path) - 1)

    losses, sizes = [], []
    for training, weights in zip(counts[1:], by_fold, strict=True):
        yield Progress(CHOOSING, 1.0)
        held = counts[0] - training
        testing = whole.rows.recounted(held).subset(np.flatnonzero(held))
        with testing.own_threads():
            losses.append(whole.on(testing).costs(weights))
        sizes.append(testing.people)
    mean = np.average(losses, axis=0, weights=sizes)
    variance = np.average((np.array(losses) - mean) ** 2, axis=0, weights=sizes) / max(
        len(sizes) - 1, 1
    )
    return PenaltyPath(strengths, path, mean, np.sqrt(variance), int(mean.argmin()))


def _training_counts(rows: Rows, held_out: Sequence[Vector]) -> Matrix:
    """A line for all people, and one for each fold that holds anyone out."""
    counts, used = np.tile(rows.counted, (len(held_out) + 1, 1)), 1
    for fold in held_out:
        held = _checked(rows, fold)
        if held.any():
            counts[used] -= held
            used += 1
    return counts[:used]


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


def _paths(whole: AnyObjective, counts: Matrix, mix: float) -> Job[tuple[Vector, list[Matrix]]]:
    """The strengths, and the weights along them for each line of counts."""
    room = max(CACHED_VALUES, int(SLIGHT_SHARE * whole.rows.features.size))
    together = max(room // whole.size**2, 1)
    tolerances = np.append(TOLERANCE, np.full(len(counts) - 1, FOLD_TOLERANCE))
    activity = CHOOSING if len(counts) > 1 else "Fitting the penalty's path"
    paths: list[Matrix] = []
    for first in range(0, len(counts), together):
        yield Progress(activity, first / len(counts))
        group, found = slice(first, first + together), list[Matrix]()
        folds = Folds(whole, counts[group])
        starts = np.array([member.intercept_only()[0] for member in folds.members])
        with _at_work(whole):
            fits = ShrunkFits(folds, starts, ElasticNet(1.0, mix))
        if first == 0:
            strengths = _grid(whole, fits.strongest_pull(), mix)
            least_cost = SATURATED * whole.intercept_only()[1]
        for strength in strengths.tolist():
            done = (first + len(starts) * len(found) / len(strengths)) / len(counts)
            steps, is_going = fits.settle(ElasticNet(strength, mix), tolerances[group]), True
            while is_going:
                yield Progress(activity, done)
                with _at_work(whole):
                    is_going = next(steps, False)
            found.append(fits.aims)
            if first == 0 and fits.costs[0] < least_cost:
                break
        strengths = strengths[: len(found)]
        paths += list(np.stack(found, axis=1))
    return strengths, paths


@contextmanager
def _at_work(objective: AnyObjective) -> Iterator[None]:
    """Not to be held while the job waits, when its thread may be doing something else."""
    with np.errstate(all="ignore"), objective.rows.own_threads():
        yield
