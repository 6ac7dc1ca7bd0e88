"""The sigmoid, and what one row costs.

A row's *error* is its log odds of the wrong class: z for a non-event and −z for an event. Its
*miss*, sigmoid(error), is |y − p|. Costs written in these terms never subtract from 1, so they
keep their digits however sure the model is.
"""

from enum import StrEnum
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from logit_desktop.arrays import Vector

# e^700 is finite, and the sigmoid is exactly 1 long before.
LARGEST_EXPONENT = 700.0


class Cost(StrEnum):
    CROSS_ENTROPY = "cross-entropy"
    SQUARED_ERROR = "squared-error"


def odds_of(log_odds: ArrayLike) -> Vector:
    """e^z, capped short of overflow."""
    odds: Vector = np.exp(np.minimum(log_odds, LARGEST_EXPONENT))
    return odds


def sigmoid(z: ArrayLike) -> Vector:
    """1 / (1 + e^−z), to full relative precision in both tails."""
    odds = odds_of(z)
    return odds / (1.0 + odds)


def variance_of(odds: Vector) -> Vector:
    """p (1 − p)."""
    inverse_hit = 1.0 + odds
    return odds / inverse_hit / inverse_hit


class Loss(Protocol):
    """A row's cost and its first two derivatives by the error, from the odds of a miss."""

    def value(self, error: Vector, odds: Vector) -> Vector: ...

    def slope(self, odds: Vector) -> Vector: ...

    def curvature(self, odds: Vector) -> Vector: ...


class CrossEntropy:
    """−ln(1 − miss)."""

    def value(self, error: Vector, odds: Vector) -> Vector:
        # Beyond the cap on the odds, the cost is the error itself.
        return np.maximum(np.log1p(odds), error)

    def slope(self, odds: Vector) -> Vector:
        return odds / (1.0 + odds)

    def curvature(self, odds: Vector) -> Vector:
        return variance_of(odds)


class SquaredError:
    """miss²."""

    def value(self, error: Vector, odds: Vector) -> Vector:
        return np.square(odds / (1.0 + odds))

    def slope(self, odds: Vector) -> Vector:
        # 2 miss² (1 − miss)
        inverse_hit = 1.0 + odds
        miss = odds / inverse_hit
        return (miss + miss) * miss / inverse_hit

    def curvature(self, odds: Vector) -> Vector:
        return self.slope(odds) * (2.0 - odds) / (1.0 + odds)


LOSSES: dict[Cost, Loss] = {Cost.CROSS_ENTROPY: CrossEntropy(), Cost.SQUARED_ERROR: SquaredError()}
