"""Intervals and p-values from an estimate and its standard error."""

import math
from dataclasses import dataclass

from logit_desktop.engine import Z_95


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95 % interval, where it has one."""

    estimate: float
    interval: tuple[float, float] | None


def wald_interval(estimate: float, se: float) -> tuple[float, float]:
    return estimate - Z_95 * se, estimate + Z_95 * se


def wald_p(estimate: float, se: float) -> float:
    """Two-sided; erfc keeps its digits far into the tail, where 1 − Φ is lost."""
    return math.erfc(abs(estimate / se) / math.sqrt(2))


def odds_ratio(weight: float) -> float:
    """e to the weight, or infinity where that is past the largest float."""
    return math.exp(weight) if weight < 709 else math.inf


def proportion(count: float, total: float) -> Estimate | None:
    """With Wilson's interval, uncorrected for continuity; None out of nobody."""
    if not total:
        return None
    centre = count + Z_95**2 / 2
    reach = Z_95 * math.sqrt(count * (total - count) / total + Z_95**2 / 4)
    lower = (centre - reach) / (total + Z_95**2) if count else 0.0
    upper = (centre + reach) / (total + Z_95**2) if count < total else 1.0
    return Estimate(count / total, (lower, upper))


def ratio(estimate: float, variance_of_log: float) -> Estimate:
    """With an interval that is symmetric on the log scale, where there is any spread to go by."""
    if not estimate or not 0 < variance_of_log < math.inf:
        return Estimate(estimate, None)
    factor = math.exp(Z_95 * math.sqrt(variance_of_log))
    return Estimate(estimate, (estimate / factor, estimate * factor))
