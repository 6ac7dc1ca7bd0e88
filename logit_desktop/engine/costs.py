"""The sigmoid, and what one row costs.

A row's *error* is its log odds of the wrong class: z for a non-event and −z for an event. Its
*miss*, sigmoid(error), is |y − p|. Costs written in these terms never subtract from 1, so they
keep their digits however sure the model is.
"""

import math
from enum import StrEnum
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from logit_desktop.arrays import Vector

# e^700 is finite, and the sigmoid is exactly 1 long before.
LARGEST_EXPONENT = 700.0
# numpy converts a Python float anew in every call, which shows on a hundred rows.
_CAP: Vector = np.array(LARGEST_EXPONENT)
_ONE: Vector = np.array(1.0)
FACTORS = 16
FEWEST_ROWS_TO_MULTIPLY = 1000


class Cost(StrEnum):
    CROSS_ENTROPY = "cross-entropy"
    SQUARED_ERROR = "squared-error"


def odds_of(log_odds: ArrayLike) -> Vector:
    """e^z, capped short of overflow."""
    odds: Vector = np.exp(np.minimum(log_odds, _CAP))
    return odds


def sigmoid(z: ArrayLike) -> Vector:
    """1 / (1 + e^−z), to full relative precision in both tails."""
    odds = odds_of(z)
    odds /= _ONE + odds
    return odds


def variance_of(odds: Vector) -> Vector:
    """p (1 − p)."""
    inverse_hit = _ONE + odds
    return odds / inverse_hit / inverse_hit


class Loss(Protocol):
    """A row's cost and its first two derivatives by the error, from the odds of a miss."""

    def value(self, error: Vector, odds: Vector) -> Vector: ...

    def of_constant(self, share: float) -> float:
        """The mean cost of always predicting the share of events."""

    def terms(self, error: Vector, counts: Vector | None, order: int) -> list[Any]:
        """The total cost, and each row's counted derivatives up to `order`."""
        odds = odds_of(error)
        derivatives = [each(odds) for each in (self.slope, self.curvature)[:order]]
        counted = derivatives if counts is None else [each * counts for each in derivatives]
        return [_total(self.value(error, odds), counts), *counted]

    def slope(self, odds: Vector) -> Vector: ...

    def curvature(self, odds: Vector) -> Vector: ...


class CrossEntropy(Loss):
    """−ln(1 − miss)."""

    def value(self, error: Vector, odds: Vector) -> Vector:
        # Beyond the cap on the odds, the cost is the error itself.
        return np.maximum(np.log1p(odds), error)

    def of_constant(self, share: float) -> float:
        return -share * math.log(share) - (1 - share) * math.log1p(-share)

    def terms(self, error: Vector, counts: Vector | None, order: int) -> list[Any]:
        """In fewer sweeps, unless some odds overflow."""
        odds = np.exp(error)
        factors = odds + _ONE
        terms: list[Any] = [_log_total(odds, factors, counts)]
        if not terms[0] < math.inf:
            return super().terms(error, counts, order)
        if order >= 1:
            odds /= factors
            terms.append(odds if counts is None else np.multiply(odds, counts, out=odds))
        if order == 2:
            terms.append(np.divide(odds, factors, out=factors))
        return terms

    def slope(self, odds: Vector) -> Vector:
        return odds / (_ONE + odds)

    def curvature(self, odds: Vector) -> Vector:
        return variance_of(odds)


def _log_total(odds: Vector, factors: Vector, counts: Vector | None) -> float:
    """Σ count · ln(1 + odds). Logarithms are slow, so take one of each product of several rows."""
    if len(odds) >= FEWEST_ROWS_TO_MULTIPLY:
        if counts is None:
            spare = len(odds) % FACTORS
            products = np.multiply.reduce(factors[spare:].reshape(FACTORS, -1))
            products[:spare] *= factors[:spare]
            factors = products
        logs = np.log(factors)
        total = float(np.add.reduce(logs))
        # Adding 1 rounds away tiny costs, and a product of huge ones overflows.
        if 1e-3 * len(odds) < total < math.inf:
            return total if counts is None else _total(logs, counts)
    return _total(np.log1p(odds), counts)


def _total(values: Vector, counts: Vector | None) -> float:
    return float(np.add.reduce(values) if counts is None else values.dot(counts))


class SquaredError(Loss):
    """miss²."""

    def value(self, error: Vector, odds: Vector) -> Vector:
        return np.square(odds / (_ONE + odds))

    def of_constant(self, share: float) -> float:
        return share * (1 - share)

    def slope(self, odds: Vector) -> Vector:
        # 2 miss² (1 − miss)
        inverse_hit = _ONE + odds
        miss = odds / inverse_hit
        return (miss + miss) * miss / inverse_hit

    def curvature(self, odds: Vector) -> Vector:
        return self.slope(odds) * (2.0 - odds) / (_ONE + odds)


LOSSES: dict[Cost, Loss] = {Cost.CROSS_ENTROPY: CrossEntropy(), Cost.SQUARED_ERROR: SquaredError()}
