"""The fastest exact route: a good first guess, a fit on a sample, then corrections on all rows."""

from collections.abc import Generator
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.base import AnyObjective, Point
from logit_desktop.engine.elastic_net import ElasticNet
from logit_desktop.engine.firth import Firth
from logit_desktop.engine.firth_steps import firth_steps
from logit_desktop.engine.linalg import invert, learn_curvature
from logit_desktop.engine.newton import (
    TOLERANCE,
    halved_until_better,
    last_step,
    length,
    newton_steps,
    no_worse,
)
from logit_desktop.engine.objective import Objective
from logit_desktop.engine.rows import Rows
from logit_desktop.engine.shrinkage import shrunk_steps
from logit_desktop.engine.steps import Search, Step

# Near separation, discriminant analysis would stretch the weights without limit.
MOST_EXPLAINED = 0.75
SAMPLE_STEPS = 10
# In log odds. The sample's own optimum is off by about this much.
SAMPLE_TOLERANCE = 0.2
FIRTH_SAMPLE_STEPS = 40
FIRTH_SAMPLE_TOLERANCE = 0.05
# One Hessian from all rows saves more passes than it costs, unless there are this many weights.
WIDE = 150
# BFGS must halve the distance this often, or full Newton steps are the better buy.
PATIENCE = 3
# The share by which the Hessian changes, for each unit of a move in log odds.
DRIFT = 0.25
SHORT_MOVE = 0.05
LAST_MOVE = 1000 * TOLERANCE


def fastest_steps(objective: AnyObjective, start: Vector) -> Search:
    """From the intercept-only weights. Newton steps finish whatever the short cuts leave."""
    sample = objective.rows.sample
    if isinstance(objective.penalty, ElasticNet):
        return (yield from shrunk_steps(objective, start))
    if isinstance(objective.penalty, Firth):
        if sample is not None:
            yield Step(start, objective.cost(start))
            start = yield from _firth_guess(objective, start)
        return (yield from firth_steps(objective, start))
    if not objective.is_likelihood:
        return (yield from newton_steps(objective, start))
    reached = first = Step(start, objective.intercept_only()[1])
    yield first
    if sample is not None:
        rough = _sample_optimum(objective, sample)
        if rough is None:
            yield None
            rough = _sample_optimum(objective, objective.rows.wider_sample)
        if rough is not None:
            reached = yield from _short_cut(objective, rough, first)
    yield from newton_steps(
        objective, _first_guess(objective) if reached is first else reached.weights
    )


def _firth_guess(objective: AnyObjective, start: Vector) -> Generator[None, None, Vector]:
    """A level without events takes many steps to reach its weight, so a sample takes them."""
    sample, weights = objective.rows.wider_sample, start
    if sample is None:
        return start
    for step in islice(firth_steps(objective.on(sample), start), FIRTH_SAMPLE_STEPS):
        weights = step.weights
        if step.distance < FIRTH_SAMPLE_TOLERANCE:
            break
        yield None
    likelihood = objective.likelihood()
    return weights if likelihood.cost(weights) < likelihood.intercept_only()[1] else start


def _first_guess(objective: AnyObjective) -> Point:
    """Linear discriminant analysis, which is the optimum if the classes are normal and alike."""
    rows = objective.rows
    weights, cost = objective.intercept_only()
    inverse = rows.gram_inverse if isinstance(objective, Objective) else None
    if inverse is None or not rows.has_every_class:
        return objective.at(weights)
    share = float(rows.shares[1])
    moments = rows.sums(
        lambda block: [block.project(block.counted(np.subtract(block.signs < 0, share)))],
        sparse=True,
    )[0]
    least_squares = inverse.times(moments)
    variance = share * (1 - share)
    explained = min(float(least_squares @ moments) / rows.people / variance, MOST_EXPLAINED)
    # Measure from halfway between the classes' mean fitted values.
    least_squares[0] -= explained * (0.5 - share)
    guess = objective.at(weights + least_squares / (variance * (1 - explained)))
    return guess if guess.cost <= cost else objective.at(weights)


class _Rough(NamedTuple):
    weights: Vector
    inverse_hessian: Matrix
    sample: Rows


def _sample_optimum(objective: AnyObjective, rows: Rows | None) -> _Rough | None:
    """None if the sample misses a level or is separated."""
    if rows is None or rows.gram_inverse is None:
        return None
    sample = objective.on(rows.roughly(rows))
    point, reach = _first_guess(sample), objective.by_weight(rows.reach)
    for _ in range(SAMPLE_STEPS):
        inverse = invert(point.hessian)
        if inverse is None:
            break
        move = -inverse.times(point.gradient)
        if length(move, point.weights, reach) < SAMPLE_TOLERANCE:
            return _Rough(point.weights + move, inverse.matrix(), rows)
        following = halved_until_better(sample, point, move)
        if following is None:
            break
        point = following[0]
    return None


def _short_cut(objective: AnyObjective, rough: _Rough, step: Step) -> Generator[Step, None, Step]:
    """BFGS on all rows, from the sample's optimum and Hessian. Returns where it gave up."""
    weights, inverse_hessian, sample = rough
    reach, goal, waited = objective.by_weight(sample.reach), np.inf, 0
    for number in count():
        inverse = None
        if number == 1 and objective.size < WIDE:
            _, cost, gradient, hessian = objective.on(objective.rows.roughly(sample)).at(weights)
            inverse = invert(hessian)
        else:
            cost, gradient = objective.cost_and_gradient(weights)
        if waited == PATIENCE or not no_worse(cost, step.cost):
            break
        if inverse is not None:
            inverse_hessian = inverse.matrix()
        elif step.gradient is not None:
            learn_curvature(inverse_hessian, weights - step.weights, gradient - step.gradient)
        move, before = -(inverse_hessian @ gradient), step.distance
        step = Step(weights, cost, gradient, distance=length(move, weights, reach))
        yield step
        # A move leaves the same share of the distance as the one before it did, or the share by
        # which that one changed the Hessian.
        left = step.distance * max(step.distance / before, DRIFT * before)
        if step.distance < LAST_MOVE and 0 < left < TOLERANCE:
            yield last_step(weights, cost, gradient, move, left)
        goal, waited = (step.distance / 2, 0) if step.distance < goal else (goal, waited + 1)
        if inverse is not None and step.distance < SHORT_MOVE:
            move -= inverse.times(_bend(objective.on(sample), weights, move))
        weights = weights + move
    return step


def _bend(sample: AnyObjective, weights: Vector, move: Vector) -> Vector:
    """What Newton's method overlooks of the gradient's change along a move. It saves a pass."""
    behind, here, ahead = (sample.cost_and_gradient(weights + at * move)[1] for at in (-1, 0, 1))
    return (behind + ahead) / 2 - here
