"""One update per row, computed a block of rows at a time with the same result."""

import math
from collections.abc import Callable, Generator, Iterator
from itertools import count, islice

import numpy as np

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.blocks import Block
from logit_desktop.engine.costs import Cost, odds_of
from logit_desktop.engine.elastic_net import ElasticNet
from logit_desktop.engine.firth import Firth
from logit_desktop.engine.multinomial import MultinomialObjective, softmax
from logit_desktop.engine.objective import Objective
from logit_desktop.engine.rows import require_finite
from logit_desktop.engine.settings import rate_setting
from logit_desktop.engine.steps import Search, Step
from logit_desktop.messages import UserError

# For pass k: the order of the rows, and the rate of each update.
Schedule = Callable[[int], tuple[Indices, Vector]]
# Weights after the penalty has pulled at them for updates of this total rate.
Decay = Callable[[Vector, float], Vector]
# From weights, and a block's design, strides and place: the slope of each of its rows.
InTurn = Callable[[Vector, Matrix, Matrix, slice], Matrix]

# One row's update could put an ordinal model's thresholds out of order.
ROW_BY_ROW = (Objective, MultinomialObjective)

BLOCK_ROWS = 96
# Few enough to stay in the cache.
ROWS_BETWEEN_PAUSES = 20 * BLOCK_ROWS
SWEEPS_PER_CHECK = 3
# A check costs half a sweep, and fewer sweeps than this are seldom enough.
FIRST_CHECK = 8
# Its tanh is exactly 1.
SATURATING = 40.0
# Once a sweep changes the slopes by less than this, more would move the weights by about 1e-12.
SETTLED = 3e-9
SHORTEST_STRIDE = 0.01
MOST_TRACED_VALUES = 6000
_EARLIER_ROWS = np.tri(BLOCK_ROWS, k=-1)
_QUARTER_OF_EARLIER_ROWS = -0.25 * _EARLIER_ROWS
_ONES = np.ones(BLOCK_ROWS)


def in_file_order(objective: AnyObjective, rate: float) -> Schedule:
    height = len(objective.rows)
    return lambda _: (np.arange(height), np.full(height, rate))


def stochastic_steps(objective: AnyObjective, start: Vector, schedule: Schedule) -> Search:
    """A step is one pass over the rows."""
    weights, trace, decay = start, None, _ridge_decay(objective)
    for number in count():
        # The cost is for the record: the method itself never needs it.
        cost, gradient, rows_read = objective.glance(weights)
        yield Step(weights, cost, gradient, trace=trace)
        order, rates = schedule(number)
        if isinstance(objective.penalty, Firth):
            # This penalty belongs to no row, so its share of every update is taken at once.
            objective.count_rows(rows_read)
            pull = gradient - objective.likelihood().cost_and_gradient(weights)[1]
            weights = weights - rates.sum() * pull
        weights, trace = yield from _one_pass(objective, weights, order, rates, decay)


def _ridge_decay(objective: AnyObjective) -> Decay | None:
    """A ridge alone shrinks weights exponentially, which is stable at any rate."""
    if not isinstance(objective.penalty, ElasticNet):
        return None
    require_finite(objective.rows.features)
    layout = objective.slope_places, objective.rows.spreads, objective.is_symmetric
    curvatures, axes = np.linalg.eigh(
        objective.penalty.terms(np.zeros(objective.size), *layout, 2)[2]
    )
    return lambda weights, rate: axes @ (np.exp(-rate * curvatures) * (weights @ axes))


def _one_pass(
    objective: AnyObjective, weights: Vector, order: Indices, rates: Vector, decay: Decay | None
) -> Generator[None, None, tuple[Vector, Matrix | None]]:
    rows = objective.rows
    trace: list[Matrix] | None = [] if len(rows) * objective.size <= MOST_TRACED_VALUES else None
    for first in range(0, len(rows), ROWS_BETWEEN_PAUSES):
        if first:
            yield None
        span = slice(first, first + ROWS_BETWEEN_PAUSES)
        part = rows.block(order[span])
        design, slopes_in_turn = _prepared(objective, part)
        # A row that counts for more people than the average one moves the weights further.
        paces = part.counted(rates[span]) * (len(rows) / rows.people)
        strides = design * paces[:, None]
        for top in range(0, len(design), BLOCK_ROWS):
            block = slice(top, top + BLOCK_ROWS)
            if decay:
                # Half before the rows and half after them, so that neither has the last word.
                weights = decay(weights, paces[block].sum() / 2)
            slopes = slopes_in_turn(weights, design[block], strides[block], block)
            if trace is not None:
                moves = slopes.reshape(len(slopes), -1, 1) * strides[block, None]
                trace.append(weights - moves.reshape(len(slopes), -1).cumsum(axis=0))
            weights = weights - slopes.T.dot(strides[block]).ravel()
            if decay:
                weights = decay(weights, paces[block].sum() / 2)
            if trace is not None:
                trace[-1][-1] = weights
        objective.count_rows(len(design))
    return weights, None if trace is None else np.vstack(trace)


def _prepared(objective: AnyObjective, part: Block) -> tuple[Matrix, InTurn]:
    """The rows' design matrix, and how to find their slopes."""
    if not isinstance(objective, Objective):
        observed = np.eye(objective.rows.class_count)[part.outcome, 1:]

        def residuals(weights: Vector, design: Matrix, strides: Matrix, block: slice) -> Matrix:
            z = design @ weights.reshape(-1, design.shape[1]).T
            return _in_turn(lambda z: softmax(z.T)[1:].T - observed[block], z, design, strides)

        return np.ascontiguousarray(part.design().T), residuals

    def slopes(weights: Vector, signed: Matrix, strides: Matrix, _: slice) -> Vector:
        errors = signed.dot(weights)
        if objective.kind is Cost.CROSS_ENTROPY:
            return _misses_in_turn(errors, signed, strides)
        return _in_turn(
            lambda errors: objective.loss.slope(odds_of(errors)), errors, signed, strides
        )

    return np.ascontiguousarray(part.design(part.signs).T), slopes


def _in_turn(
    slope: Callable[[Matrix], Matrix], z: Matrix, design: Matrix, strides: Matrix
) -> Matrix:
    """Each row's slope of the cost, at the weights that the rows before it leave.

    Row i then has z_i − Σ_{j<i} slope_j (design_i · strides_j). The system is strictly
    triangular, so each sweep makes at least one more row exact, and usually about ten do all.
    """
    height = len(design)
    effects = design @ strides.T
    effects *= _EARLIER_ROWS[:height, :height]
    slopes = slope(z)
    for _ in range(0, height, SWEEPS_PER_CHECK):
        for _ in range(SWEEPS_PER_CHECK):
            before, slopes = slopes, slope(z - effects.dot(slopes))
        before -= slopes
        if not np.vdot(before, before) > SETTLED**2:
            break
    return slopes


def _misses_in_turn(errors: Vector, signed: Matrix, strides: Matrix) -> Vector:
    """The same for the cross-entropy, whose sweep is one product and one tanh.

    A miss is (1 + t) / 2 with t = tanh(error / 2). The first row waits for no other, so its miss
    is known, and its place in t can hold a 1 that brings in the constant terms.
    """
    height = len(signed)
    system = signed.dot(strides.T)
    system *= _QUARTER_OF_EARLIER_ROWS[:height, :height]
    errors *= 0.5
    first = math.tanh(errors[0])
    errors[0] = SATURATING
    # A miss enters as 1 + t: the 1s, and the first row's t, are constant.
    t = _ONES[:height].copy()
    t[0] += first
    np.add(system.dot(t), errors, out=system[:, 0])
    t, product, tanh = np.tanh(errors), system.dot, np.tanh
    # Short strides pass less of a slope's error on to the weights.
    stride = math.sqrt(np.vdot(strides, strides) / strides.size)
    settled = SETTLED / min(max(stride, SHORTEST_STRIDE), 0.5)
    for sweep in range(1, height + FIRST_CHECK):
        before, t = t, tanh(product(t))
        if sweep >= FIRST_CHECK:
            before -= t
            if not before.dot(before) > settled**2:
                break
    t[0] = first
    return 0.5 + 0.5 * t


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
