"""Separation: some weighted sum of columns never points to the wrong class.

The likelihood then has no finite optimum. The cheap proofs come first, and a linear programme
settles what they leave open.
"""

from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.blocks import Block
from logit_desktop.engine.boundary import BoundarySearch
from logit_desktop.engine.newton import largest_correction, newton_steps, settle
from logit_desktop.engine.objective import Objective
from logit_desktop.engine.rows import Rows, require_finite
from logit_desktop.engine.subsample import fastest_steps
from logit_desktop.jobs import Job, Progress, finish

CHECKING = Progress("Checking for separation")
QUICK_STEPS = 16
QUICK_TOLERANCE = 1e-6
# Beyond this, more Newton steps after a failed fit cost more than the linear programme.
MOST_VALUES_TO_REFIT = 500_000


@dataclass(frozen=True)
class Separation:
    """Columns that are enough to separate. Complete means that no row lies on the boundary."""

    columns: tuple[int, ...]
    complete: bool


UNDESCRIBED = Separation((), complete=False)


def find_separation(
    features: Matrix,
    outcome: Vector,
    weights: Vector | None = None,
    row_weights: Vector | None = None,
) -> Separation | None:
    """`separation_in`, for arrays with a yes/no outcome."""
    return separation_in(Objective(features, outcome, row_weights=row_weights), weights)


def separation_in(objective: AnyObjective, weights: Vector | None = None) -> Separation | None:
    """The separation in the rows, if any. The `weights` of a finished fit make this quick."""
    return finish(search_for_separation(objective, weights))


def search_for_separation(
    objective: AnyObjective, weights: Vector | None = None, described: bool = True
) -> Job[Separation | None]:
    """`separation_in`, as a job. Unless `described`, it only says whether there is any."""
    yield CHECKING
    if not objective.is_likelihood:
        objective = objective.likelihood()
    with np.errstate(all="ignore"), objective.rows.own_threads():
        found = _evidence(objective, weights)
    if found is None:
        return None
    if not described:
        return UNDESCRIBED
    if isinstance(found, BoundarySearch):
        return Separation((yield from found.few_columns()), found.is_complete)
    if not found.columns:
        return found
    yield CHECKING
    return Separation(found.columns, found.complete or BoundarySearch(objective).is_complete)


def is_separated(objective: AnyObjective, weights: Vector) -> bool:
    with objective.rows.own_threads():
        return _evidence(objective.likelihood(), weights) is not None


def _evidence(
    objective: AnyObjective, weights: Vector | None
) -> Separation | BoundarySearch | None:
    rows = objective.rows
    if not rows.has_every_class:
        return Separation((), complete=bool(np.count_nonzero(rows.shares) == 1))
    inner = objective.conditioned()
    if weights is not None and _overlaps(inner, inner.inward(weights)):
        return None
    if alone := _single_columns(rows, objective.is_ordered):
        return alone
    if weights is None or rows.features.size <= MOST_VALUES_TO_REFIT:
        route = newton_steps if weights is not None else fastest_steps
        quick = settle(route(inner, inner.intercept_only()[0]), QUICK_TOLERANCE, QUICK_STEPS)
        if _overlaps(inner, quick.weights):
            return None
    search = BoundarySearch(objective)
    return search if search.is_separated else None


def _overlaps(objective: AnyObjective, weights: Vector) -> bool:
    """Proof that nothing separates: positive row weights under which the classes' sums agree.

    The misses |y − p| are such weights but for the gradient. Newton's move cancels the gradient,
    and leaves them positive if it changes no z by as much as 1. A sample that overlaps in every
    direction is proof for all rows.
    """
    sample = objective.rows.sample
    if sample is not None and sample.gram_inverse is not None:
        part = objective.on(sample)
        refit = settle(newton_steps(part, weights), 1e-2, 4)
        if _overlaps(part, refit.weights):
            return True
    return largest_correction(objective, weights) < 0.5


def _single_columns(rows: Rows, is_ordered: bool) -> Separation | None:
    """The columns in which some classes end where the others begin, or sooner."""

    def ranges(block: Block) -> list[Vector]:
        positions = rows.classes_in(block.outcome)
        if block.counts is not None:
            positions = np.where(block.counts > 0, positions, -1)
        classes = [block.columns[:, positions == each] for each in range(rows.class_count)]
        lowest = [values.min(axis=1, initial=np.inf) for values in classes]
        return [*lowest, *(-values.max(axis=1, initial=-np.inf) for values in classes)]

    extremes = np.min(rows.each(ranges), axis=0)
    if not np.isfinite(extremes).all():
        require_finite(rows.features)
    lowest, highest = extremes[: rows.class_count], -extremes[rows.class_count :]
    if is_ordered:
        # One slope serves every threshold, so it must part all the classes, in their order.
        rising, falling = _gaps(lowest, highest), _gaps(lowest[::-1], highest[::-1])
        parted = narrowest = np.maximum(rising.min(axis=0), falling.min(axis=0))
    else:
        order = np.lexsort((highest, lowest), axis=0)
        gaps = _gaps(*(np.take_along_axis(ends, order, axis=0) for ends in (lowest, highest)))
        parted, narrowest = gaps.max(axis=0), gaps.min(axis=0)
    varies = highest.max(axis=0) > lowest.min(axis=0)
    columns = tuple(np.flatnonzero((parted >= 0) & varies).tolist())
    return Separation(columns, bool((narrowest > 0).any())) if columns else None


def _gaps(lowest: Matrix, highest: Matrix) -> Matrix:
    """After each class but the last: from the end of all so far, to the start of all the rest."""
    return np.minimum.accumulate(lowest[::-1])[-2::-1] - np.maximum.accumulate(highest)[:-1]
