"""The cost of a yes/no outcome, with its derivatives."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.base import AnyObjective, Penalty
from logit_desktop.engine.blocks import WORKING_VALUES, Block
from logit_desktop.engine.costs import LOSSES, Cost, Loss, odds_of
from logit_desktop.engine.firth import Firth
from logit_desktop.engine.inputs import checked_rows
from logit_desktop.engine.rows import Rows
from logit_desktop.messages import UserError


class Objective(AnyObjective):
    """The mean cost of weights (intercept first) on rows of features with a 0/1 outcome."""

    outcome_name = "a yes/no outcome"

    def __init__(
        self,
        features: ArrayLike,
        outcome: ArrayLike,
        cost: Cost = Cost.CROSS_ENTROPY,
        row_weights: ArrayLike | None = None,
        penalty: Penalty = None,
    ) -> None:
        self.kind = Cost(cost)
        if penalty is not None and self.kind is not Cost.CROSS_ENTROPY:
            method = "Firth's method" if isinstance(penalty, Firth) else "A penalty"
            raise UserError(f"{method} needs the cross-entropy cost, not the squared error.")
        super().__init__(checked_rows(features, outcome, row_weights), penalty)

    @property
    def loss(self) -> Loss:
        return LOSSES[self.kind]

    def by_weight(self, by_column: Vector) -> Vector:
        return by_column

    @np.errstate(all="ignore")
    def costs(self, stack: Matrix) -> Vector:
        if self.penalty is not None:
            return super().costs(stack)

        def totals(block: Block) -> list[Vector]:
            design = block.design(block.signs)
            height = max(WORKING_VALUES // 8 // len(block.signs), 4)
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
        share, weights = float(self.rows.shares[1]), np.zeros(self.size)
        if not 0 < share < 1:
            share = 0.5  # With one class the best intercept is infinite, so leave it at 0.
        weights[0] = math.log(share / (1 - share))
        return weights, self.loss.of_constant(share)

    def errors(self, block: Block, weights: Vector) -> Matrix:
        return block.errors(weights)[None]

    def likelihood(self) -> Self:
        other = super().likelihood()
        other.kind = Cost.CROSS_ENTROPY
        return other

    def _sums(self, rows: Rows, weights: Vector, order: int) -> list[Any]:
        loss = LOSSES[self.kind]

        def totals(block: Block) -> list[Any]:
            sums = loss.terms(block.errors(weights), block.counts, order)
            if order >= 1:
                sums[1] = block.by_weight(sums[1])
            if order == 2:
                sums[2] = block.gram(sums[2])
            return sums

        return rows.sums(totals, sparse=True)

    def _firth_sums(self, penalty: Firth, weights: Vector, order: int) -> list[Any]:
        rows = self.rows.in_doubt(weights)
        sums = self._sums(rows, weights, 2)
        terms = penalty.terms(rows, weights, sums[2], order)
        return [total + term for total, term in zip(sums, terms, strict=False)]
