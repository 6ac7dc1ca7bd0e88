"""A cost with its derivatives, over weighted rows. It knows no optimizer."""

import copy
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.collinearity import is_well_conditioned, orthogonalize
from logit_desktop.engine.costs import LOSSES, Cost, odds_of
from logit_desktop.engine.firth import Firth
from logit_desktop.engine.rows import BLOCK_VALUES, Block, Rows, checked_rows
from logit_desktop.messages import UserError


class Point(NamedTuple):
    """The objective at some weights, to second order."""

    weights: Vector
    cost: float
    gradient: Vector
    hessian: Matrix


@dataclass
class _Meter:
    """Shared by an objective and those derived from it."""

    rows_read: int = 0


class Objective:
    """The mean cost of weights (intercept first) on rows of features with a 0/1 outcome."""

    def __init__(
        self,
        features: ArrayLike,
        outcome: ArrayLike,
        cost: Cost = Cost.CROSS_ENTROPY,
        row_weights: ArrayLike | None = None,
        penalty: Firth | None = None,
    ) -> None:
        self.kind = Cost(cost)
        if penalty is not None and self.kind is not Cost.CROSS_ENTROPY:
            raise UserError("Firth's method needs the cross-entropy cost, not the squared error.")
        self.loss = LOSSES[self.kind]
        self.penalty = penalty
        self.rows = checked_rows(features, outcome, row_weights)
        self._meter = _Meter()

    @property
    def size(self) -> int:
        return self.rows.size

    @property
    def passes(self) -> float:
        """Passes over the data so far."""
        return self._meter.rows_read / len(self.rows)

    @property
    def is_likelihood(self) -> bool:
        """Whether this is the plain cross-entropy, which is convex."""
        return self.kind is Cost.CROSS_ENTROPY and self.penalty is None

    def cost(self, weights: Vector) -> float:
        return float(self._totals(weights, 0)[0]) / self.rows.people

    def cost_and_gradient(self, weights: Vector) -> tuple[float, Vector]:
        cost, gradient = self._totals(weights, 1)
        return float(cost) / self.rows.people, gradient / self.rows.people

    def hessian(self, weights: Vector) -> Matrix:
        return self.at(weights).hessian

    def at(self, weights: Vector) -> Point:
        """Cost, gradient and Hessian from one trip through the data."""
        cost, gradient, hessian = self._totals(weights, 2)
        people = self.rows.people
        return Point(weights, float(cost) / people, gradient / people, hessian / people)

    @np.errstate(all="ignore")
    def costs(self, stack: Matrix) -> Vector:
        """The cost of each row of weights in `stack`."""
        if self.penalty is not None:
            return np.array([self.cost(weights) for weights in stack])

        def totals(block: Block) -> list[Vector]:
            design = block.design(block.signs)
            height = max(BLOCK_VALUES // 8 // len(block.signs), 4)
            sums = np.empty(len(stack))
            for first in range(0, len(stack), height):
                errors = stack[first : first + height] @ design
                values = block.counted(self.loss.value(errors, odds_of(errors)))
                sums[first : first + height] = values.sum(axis=1)
            return [sums]

        self.count_rows(len(stack) * len(self.rows))
        costs: Vector = self.rows.sums(totals)[0] / self.rows.people
        return costs

    def intercept_only(self) -> tuple[Vector, float]:
        """The best weights that use no feature, and their cost without any penalty."""
        share, weights = self.rows.event_share, np.zeros(self.size)
        if not 0 < share < 1:
            share = 0.5  # With one class the best intercept is infinite, so leave it at 0.
        weights[0] = math.log(share / (1 - share))
        return weights, self.loss.of_constant(share)

    def count_rows(self, rows_read: int) -> None:
        self._meter.rows_read += rows_read

    def on(self, rows: Rows) -> "Objective":
        """The same cost on other rows. Its work counts towards this objective's passes."""
        other = copy.copy(self)
        other.rows = rows
        other.__dict__.pop("_orthogonal", None)
        return other

    def likelihood(self) -> "Objective":
        """The plain cross-entropy on the same rows."""
        other = self.on(self.rows)
        other.kind, other.loss, other.penalty = Cost.CROSS_ENTROPY, LOSSES[Cost.CROSS_ENTROPY], None
        return other

    def conditioned(self) -> "Objective":
        """This objective, in orthogonal columns if its own would cost a Hessian its digits."""
        return self._orthogonal or self

    @cached_property
    def _orthogonal(self) -> "Objective | None":
        rows = self.rows
        with rows.own_threads():
            if rows.basis is not None or is_well_conditioned(rows):
                return None
            return self.on(Rows(rows.features, rows.signs, rows.counts, orthogonalize(rows)[0]))

    def inward(self, weights: Vector) -> Vector:
        """Weights of the caller's features, as weights of this objective's columns."""
        return weights if self.rows.basis is None else self.rows.basis.inward @ weights

    @np.errstate(all="ignore")
    def _totals(self, weights: Vector, order: int) -> list[Any]:
        """The total cost and its derivatives up to `order`."""
        loss, penalty = self.loss, self.penalty
        needed = order if penalty is None else 2

        def totals(block: Block) -> list[Any]:
            errors = block.errors(weights)
            odds = odds_of(errors)
            sums: list[Any] = [loss.total(errors, odds, block.counts)]
            if needed >= 1:
                sums.append(block.project(block.counted(loss.slope(odds) * block.signs)))
            if needed == 2:
                sums.append(block.gram(block.counted(loss.curvature(odds))))
            return sums

        rows = self.rows if penalty is None else self.rows.in_doubt(weights)
        sums = rows.sums(totals)
        self.count_rows(len(self.rows) * (2 if penalty and order else 1))
        if penalty is None:
            return sums
        terms = penalty.terms(rows, weights, sums[2], order)
        return [total + term for total, term in zip(sums, terms, strict=False)]
