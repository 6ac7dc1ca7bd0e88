"""One update per row, computed a block of rows at a time with the same result."""

from collections.abc import Callable, Generator, Iterator
from itertools import count, islice

import numpy as np

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine.costs import Cost, Loss, odds_of
from logit_desktop.engine.objective import Objective
from logit_desktop.engine.rows import require_finite
from logit_desktop.engine.settings import rate_setting
from logit_desktop.engine.steps import Search, Step
from logit_desktop.messages import UserError

# For pass k: the order of the rows, and the rate of each update.
Schedule = Callable[[int], tuple[Indices, Vector]]

BLOCK_ROWS = 80
ROWS_BETWEEN_PAUSES = 50 * BLOCK_ROWS
SWEEPS_PER_CHECK = 3
# Once a sweep changes the slopes by less than this, more would move the weights by about 1e-12.
SETTLED = 3e-9
MOST_TRACED_VALUES = 6000
_EARLIER_ROWS = np.tri(BLOCK_ROWS, k=-1)


def in_file_order(objective: Objective, rate: float) -> Schedule:
    height = len(objective.rows)
    return lambda _: (np.arange(height), np.full(height, rate))


def stochastic_steps(objective: Objective, start: Vector, schedule: Schedule) -> Search:
    """A step is one pass over the rows."""
    weights, trace = start, None
    for number in count():
        cost, gradient = objective.cost_and_gradient(weights)
        yield Step(weights, cost, gradient, trace=trace)
        order, rates = schedule(number)
        if objective.penalty is not None:
            # A penalty belongs to no row, so its share of every update is taken at once.
            pull = gradient - objective.likelihood().cost_and_gradient(weights)[1]
            weights = weights - rates.sum() * pull
        weights, trace = yield from _one_pass(objective, weights, order, rates)


def _one_pass(
    objective: Objective, weights: Vector, order: Indices, rates: Vector
) -> Generator[None, None, tuple[Vector, Matrix | None]]:
    rows = objective.rows
    trace: list[Matrix] | None = [] if len(rows) * rows.size <= MOST_TRACED_VALUES else None
    for first in range(0, len(rows), ROWS_BETWEEN_PAUSES):
        if first:
            yield None
        span = slice(first, first + ROWS_BETWEEN_PAUSES)
        part = rows.block(order[span])
        signed = np.ascontiguousarray(part.design(part.signs).T)
        # A row that counts for more people than the average one moves the weights further.
        strides = signed * (part.counted(rates[span]) * (len(rows) / rows.people))[:, None]
        for top in range(0, len(signed), BLOCK_ROWS):
            block = slice(top, top + BLOCK_ROWS)
            slopes = _slopes_in_turn(objective.loss, weights, signed[block], strides[block])
            if trace is None:
                weights = weights - slopes @ strides[block]
            else:
                trace.append(weights - np.cumsum(slopes[:, None] * strides[block], axis=0))
                weights = trace[-1][-1].copy()
        objective.count_rows(len(signed))
    return weights, None if trace is None else np.vstack(trace)


def _slopes_in_turn(loss: Loss, weights: Vector, signed: Matrix, strides: Matrix) -> Vector:
    """Each row's slope of the cost, at the weights that the rows before it leave.

    Row i's error is signed_i · (weights − Σ_{j<i} slope_j strides_j). The system is strictly
    triangular, so each sweep makes at least one more row exact, and usually about ten do all.
    """
    height = len(signed)
    effects = signed @ strides.T
    effects *= _EARLIER_ROWS[:height, :height]
    errors = signed @ weights
    slopes = loss.slope(odds_of(errors))
    for _ in range(0, height, SWEEPS_PER_CHECK):
        for _ in range(SWEEPS_PER_CHECK):
            before, slopes = slopes, loss.slope(odds_of(errors - effects.dot(slopes)))
        before -= slopes
        if not before.dot(before) > SETTLED**2:
            break
    return slopes


def online_update(
    weights: Vector,
    features: Matrix,
    outcome: Vector,
    cost: Cost = Cost.CROSS_ENTROPY,
    rate: float = 0.01,
    passes: int = 1,
    row_weights: Vector | None = None,
) -> Iterator[Step]:
    """Move trained weights towards new rows: the start, then one step for each pass.

    The defaults suit normalized features. More passes forget more of the old rows.
    """
    objective = Objective(features, outcome, cost, row_weights)
    require_finite(objective.rows.features)
    if np.shape(weights) != (objective.size,):
        raise UserError(f"These features need {objective.size} weights, with the intercept first.")
    schedule = in_file_order(objective, float(rate_setting(float(rate)).check(rate)))
    return islice(filter(None, stochastic_steps(objective, weights, schedule)), passes + 1)
