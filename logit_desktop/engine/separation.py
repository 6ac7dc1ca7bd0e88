"""Separation: some weighted sum of columns never points to the wrong class.

The likelihood then has no finite optimum. The cheap proofs come first, and a linear programme
settles what they leave open.
"""

from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.boundary import BoundarySearch
from logit_desktop.engine.newton import largest_correction, newton_steps, settle
from logit_desktop.engine.objective import Objective
from logit_desktop.engine.rows import Block, Rows, require_finite
from logit_desktop.engine.subsample import fastest_steps

QUICK_STEPS = 16
QUICK_TOLERANCE = 1e-6
# Beyond this, more Newton steps after a failed fit cost more than the linear programme.
MOST_VALUES_TO_REFIT = 500_000


@dataclass(frozen=True)
class Separation:
    """Columns that are enough to separate. Complete means that no row lies on the boundary."""

    columns: tuple[int, ...]
    complete: bool


@np.errstate(all="ignore")
def find_separation(
    features: Matrix,
    outcome: Vector,
    weights: Vector | None = None,
    row_weights: Vector | None = None,
) -> Separation | None:
    """The separation in the data, if any. The `weights` of a finished fit make this quick."""
    objective = Objective(features, outcome, row_weights=row_weights)
    with objective.rows.own_threads():
        found = _evidence(objective, weights)
    if found is None:
        return None
    if isinstance(found, BoundarySearch):
        return Separation(found.few_columns(), found.is_complete)
    return Separation(found.columns, found.complete or BoundarySearch(objective.rows).is_complete)


def is_separated(objective: Objective, weights: Vector) -> bool:
    with objective.rows.own_threads():
        return _evidence(objective.likelihood(), weights) is not None


def _evidence(objective: Objective, weights: Vector | None) -> Separation | BoundarySearch | None:
    rows = objective.rows
    if not 0 < rows.event_share < 1:
        return Separation((), complete=True)
    inner = objective.conditioned()
    if weights is not None and _overlaps(inner, inner.inward(weights)):
        return None
    if alone := _single_columns(rows):
        return alone
    if weights is None or rows.features.size <= MOST_VALUES_TO_REFIT:
        route = newton_steps if weights is not None else fastest_steps
        quick = settle(route(inner, inner.intercept_only()[0]), QUICK_TOLERANCE, QUICK_STEPS)
        if _overlaps(inner, quick.weights):
            return None
    search = BoundarySearch(rows)
    return search if search.is_separated else None


def _overlaps(objective: Objective, weights: Vector) -> bool:
    """Proof that nothing separates: positive row weights under which the classes' sums agree.

    The misses |y − p| are such weights but for the gradient. Newton's move cancels the gradient,
    and leaves them positive if it changes no z by as much as 1. A sample that overlaps in every
    direction is proof for all rows.
    """
    sample = objective.rows.sample
    if sample is not None:
        part = objective.on(sample)
        refit = settle(newton_steps(part, weights), 1e-2, 4)
        if _overlaps(part, refit.weights):
            return True
    return largest_correction(objective, weights) < 0.5


def _single_columns(rows: Rows) -> Separation | None:
    """The columns in which one class ends where the other begins, or sooner."""

    def ranges(block: Block) -> list[Vector]:
        classes = [block.columns[:, block.counted(block.signs) * sign > 0] for sign in (-1, 1)]
        lowest = [values.min(axis=1, initial=np.inf) for values in classes]
        return [*lowest, *(-values.max(axis=1, initial=-np.inf) for values in classes)]

    extremes = np.min(rows.each(ranges), axis=0)
    if not np.isfinite(extremes).all():
        require_finite(rows.features)
    lowest, highest = extremes[:2], -extremes[2:]
    gap = np.maximum(lowest[0] - highest[1], lowest[1] - highest[0])
    varies = highest.max(axis=0) > lowest.min(axis=0)
    columns = np.flatnonzero((gap >= 0) & varies)
    return Separation(tuple(columns.tolist()), bool((gap > 0).any())) if len(columns) else None
