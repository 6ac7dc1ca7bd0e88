"""Intervals and p-values from an estimate and its standard error."""

import math
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def wald_interval(estimate: float, se: float) -> tuple[float, float]:
    return estimate - Z_95 * se, estimate + Z_95 * se


def wald_p(estimate: float, se: float) -> float:
    """Two-sided; erfc keeps its digits far into the tail, where 1 − Φ is lost."""
    return math.erfc(abs(estimate / se) / math.sqrt(2))


def odds_ratio(weight: float) -> float:
    """e to the weight, or infinity where that is past the largest float."""
    return math.exp(weight) if weight < 709 else math.inf
