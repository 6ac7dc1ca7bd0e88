"""What multinomial and ordinal objectives share: their rows, and Jeffreys' penalty."""

from abc import abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.base import AnyObjective, Penalty
from logit_desktop.engine.firth import Firth
from logit_desktop.engine.inputs import checked_class_rows
from logit_desktop.engine.jeffreys import Jeffreys


class ClassObjective(AnyObjective):
    """The mean negative log-likelihood of rows whose `classes` are positions from 0."""

    def __init__(
        self,
        features: ArrayLike,
        classes: ArrayLike,
        class_count: int,
        row_weights: ArrayLike | None = None,
        penalty: Penalty = None,
    ) -> None:
        super().__init__(checked_class_rows(features, classes, class_count, row_weights), penalty)

    @property
    def class_count(self) -> int:
        return self.rows.class_count

    def intercept_only(self) -> tuple[Vector, float]:
        shares, weights = self.rows.shares, np.zeros(self.size)
        if not self.rows.has_every_class:
            # The best intercepts are infinite, so treat the classes alike.
            shares = np.full(self.class_count, 1 / self.class_count)
        weights[self.places(self.rows.size)[:, 0]] = self._intercepts_for(shares)
        return weights, -float(shares @ np.log(shares))

    @abstractmethod
    def _intercepts_for(self, shares: Vector) -> Vector:
        """The intercepts that give the classes these probabilities."""

    @abstractmethod
    def information(self, z: NDArray[Any]) -> NDArray[Any]:
        """W, (m, m, rows): a person's expected information about the m linear predictors z."""

    @abstractmethod
    def information_slope(self, z: NDArray[Any], spread: Matrix) -> NDArray[Any]:
        """The gradient by z of tr(W spread), (m, rows)."""

    def _firth_sums(self, penalty: Firth, weights: Vector, order: int) -> list[Any]:
        # Unless the classes are ordered, the Hessian is the expected information.
        sums = self._sums(self.rows, weights, order if self.is_ordered else 2)
        if not sums[0] < np.inf:
            return sums[: order + 1]
        terms = Jeffreys(self, weights).terms(None if self.is_ordered else sums[2], order)
        return [total + term for total, term in zip(sums, terms, strict=False)]
