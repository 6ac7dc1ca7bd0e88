"""What the objectives of all kinds of outcome have in common. They know no optimizer."""

import copy
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine.blocks import Block
from logit_desktop.engine.collinearity import is_well_conditioned, orthogonalize
from logit_desktop.engine.costs import Cost
from logit_desktop.engine.elastic_net import ElasticNet
from logit_desktop.engine.firth import Firth
from logit_desktop.engine.rows import Rows

Penalty: TypeAlias = Firth | ElasticNet | None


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


class AnyObjective(ABC):
    """A mean cost over weighted rows, of one or several linear predictors z."""

    kind = Cost.CROSS_ENTROPY
    # The outcome's kind, as messages name it.
    outcome_name: str
    # Ordered classes share one set of slopes, which z subtracts from each threshold.
    is_ordered = False
    # Whether the slopes are differences between classes, none of which a penalty may favour.
    is_symmetric = False

    def __init__(self, rows: Rows, penalty: Penalty) -> None:
        self.rows, self.penalty = rows, penalty
        self._meter = _Meter()

    @abstractmethod
    def intercept_only(self) -> tuple[Vector, float]:
        """The best weights that use no feature, and their cost without any penalty."""

    @abstractmethod
    def errors(self, block: Block, weights: Vector) -> Matrix:
        """Log odds against each row's own class, a line for each way to be wrong (else −inf)."""

    @abstractmethod
    def _sums(self, rows: Rows, weights: Vector, order: int) -> list[Any]:
        """The total cost without a penalty, and its derivatives up to `order`."""

    @abstractmethod
    def _firth_sums(self, penalty: Firth, weights: Vector, order: int) -> list[Any]:
        """The same with Firth's penalty."""

    @property
    def size(self) -> int:
        return self.rows.size * (self.rows.class_count - 1)

    @property
    def passes(self) -> float:
        """Passes over the data so far."""
        return self._meter.rows_read / len(self.rows)

    @property
    def is_likelihood(self) -> bool:
        """Whether this is the plain cross-entropy, which is convex."""
        return self.kind is Cost.CROSS_ENTROPY and self.penalty is None

    @property
    def is_smooth(self) -> bool:
        """A lasso puts a corner into the cost wherever a slope is 0."""
        return not (isinstance(self.penalty, ElasticNet) and self.penalty.mix > 0)

    def places(self, columns: int) -> Indices:
        """Where each linear predictor finds its intercept and slopes among the weights."""
        return np.arange((self.rows.class_count - 1) * columns).reshape(-1, columns)

    @cached_property
    def slope_places(self) -> Indices:
        """(sets of slopes, features)"""
        return self.places(self.rows.size)[: 1 if self.is_ordered else None, 1:]

    @cached_property
    def reach(self) -> Vector:
        """The most that a unit of each weight adds to any row's z."""
        return self.by_weight(self.rows.reach)

    def by_weight(self, by_column: Vector) -> Vector:
        """Each weight's value, from one for the column of ones and one for each feature."""
        values = np.empty(self.size)
        values[self.places(self.rows.size)] = by_column
        return values

    def cost(self, weights: Vector) -> float:
        return float(self._totals(weights, 0)[0]) / self.rows.people

    def cost_and_gradient(self, weights: Vector) -> tuple[float, Vector]:
        cost, gradient = self._totals(weights, 1)
        return float(cost) / self.rows.people, gradient / self.rows.people

    def glance(self, weights: Vector) -> tuple[float, Vector, int]:
        """Cost and gradient, and the rows read for them, which are left uncounted."""
        before = self._meter.rows_read
        cost, gradient = self.cost_and_gradient(weights)
        rows_read, self._meter.rows_read = self._meter.rows_read - before, before
        return cost, gradient, rows_read

    def hessian(self, weights: Vector) -> Matrix:
        return self.at(weights).hessian

    def at(self, weights: Vector) -> Point:
        """Cost, gradient and Hessian from one trip through the data."""
        cost, gradient, hessian = self._totals(weights, 2)
        people = self.rows.people
        return Point(weights, float(cost) / people, gradient / people, hessian / people)

    def costs(self, stack: Matrix) -> Vector:
        """The cost of each row of weights in `stack`."""
        return np.array([self.cost(weights) for weights in stack])

    def as_start(self, weights: Vector) -> Vector:
        """Arbitrary numbers, as weights that have a finite cost."""
        return weights

    def harmless(self, move: Vector) -> Vector:
        """A move like this one, that keeps the cost finite however far it is taken."""
        return move

    def largest_change(self, weights: Vector, move: Vector) -> float:
        """The most that a move from these weights changes any row's log odds."""

        def largest(block: Block) -> float:
            changes = self.errors(block, move)
            return float(np.abs(changes).max(where=changes != -np.inf, initial=0.0))

        return float(np.max(self.rows.each(largest, sparse=True)))

    def count_rows(self, rows_read: int) -> None:
        self._meter.rows_read += rows_read

    def on(self, rows: Rows) -> Self:
        """The same cost on other rows. Its work counts towards this objective's passes."""
        other = copy.copy(self)
        other.rows = rows
        for cached in ("_conditioned", "slope_places", "reach", "outward"):
            other.__dict__.pop(cached, None)
        return other

    def with_penalty(self, penalty: Penalty) -> Self:
        other = self.on(self.rows)
        other.penalty = penalty
        return other

    def likelihood(self) -> Self:
        """The plain cross-entropy on the same rows."""
        return self.with_penalty(None)

    def conditioned(self) -> Self:
        """This objective, in other columns if its own would cost a Hessian its digits."""
        return self._conditioned or self

    @cached_property
    def _conditioned(self) -> Self | None:
        rows = self.rows
        if rows.basis is not None:
            return None
        with rows.own_threads():
            if isinstance(self.penalty, ElasticNet):
                # This penalty tells collinear columns apart, so they must not be mixed.
                return self.on(rows.standardized())
            if is_well_conditioned(rows):
                return None
            return self.on(rows.seen_through(orthogonalize(rows)[0]))

    def inward(self, weights: Vector) -> Vector:
        """Weights of the caller's features, as weights of this objective's columns."""
        basis = self.rows.basis
        return weights if basis is None else self.for_weights(basis.inward) @ weights

    @cached_property
    def outward(self) -> Matrix:
        """Turns weights of this objective's columns into weights of the caller's features."""
        basis = self.rows.basis
        return np.eye(self.size) if basis is None else self.for_weights(basis.outward)

    def for_weights(self, conversion: Matrix) -> Matrix:
        """A conversion of one intercept and its slopes, applied to every linear predictor."""
        after, before = (self.places(columns) for columns in conversion.shape)
        signed = conversion.copy()
        signed[0, 1:] *= -1 if self.is_ordered else 1
        whole = np.zeros((after.max() + 1, before.max() + 1))
        whole[after[:, :, None], before[:, None, :]] = signed
        return whole

    @np.errstate(all="ignore")
    def _totals(self, weights: Vector, order: int) -> list[Any]:
        """The total cost and its derivatives up to `order`."""
        penalty, rows = self.penalty, self.rows
        if isinstance(penalty, Firth):
            self.count_rows(len(rows) * (2 if order else 1))
            return self._firth_sums(penalty, weights, order)
        self.count_rows(len(rows))
        sums = self._sums(rows, weights, order)
        if penalty is None:
            return sums
        terms = penalty.terms(weights, self.slope_places, rows.spreads, self.is_symmetric, order)
        return [total + rows.people * term for total, term in zip(sums, terms, strict=True)]
