"""Tests and measures of fit that follow from log-likelihoods."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Mask, Vector

# As in R's glm, no risk counts as nearer to 0 or 1 than this, so that every logarithm is finite.
LEAST_RISK = float(np.finfo(np.float64).eps)


def bounded(risks: Vector) -> Vector:
    return np.clip(risks, LEAST_RISK, 1 - LEAST_RISK)


def log_odds(risks: Vector) -> Vector:
    odds = bounded(risks)
    odds /= 1 - odds
    return np.log(odds, out=odds)


def log_likelihoods(risks: Vector, is_event: Mask) -> Vector:
    """ln P(what happened), for one person of each row."""
    given = bounded(risks)
    # The risk for an event, and 1 less it otherwise, without a branch for each row.
    given -= ~is_event
    return np.log(np.abs(given, out=given), out=given)


def chi_square_p(statistic: float, df: int) -> float | None:
    """The upper tail, or None without degrees of freedom."""
    if df < 1 or math.isnan(statistic):
        return None
    half = statistic / 2
    if half <= 0:
        return 1.0
    if half == math.inf:
        return 0.0
    # Q(a + 1, x) = Q(a, x) + x^a e^−x / a!, from Q(0, x) = 0 or Q(½, x) = erfc √x.
    # All terms are positive, so the sum keeps its digits however small it is.
    powers = (df / 2 - step for step in range(1, df // 2 + 1))
    terms = (math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in powers)
    return min(math.fsum(terms) + (math.erfc(math.sqrt(half)) if df % 2 else 0.0), 1.0)


@dataclass(frozen=True)
class ChiSquareTest:
    statistic: float
    df: int
    p: float

    @classmethod
    def of(cls, statistic: float, df: int) -> "ChiSquareTest | None":
        p = chi_square_p(statistic, df)
        return None if p is None else cls(max(float(statistic), 0.0), df, p)


def null_log_likelihood(class_counts: Iterable[float]) -> float:
    """That of giving everybody each class's overall share."""
    counts = [float(count) for count in class_counts if count > 0]
    total = sum(counts)
    return math.fsum(count * math.log(count / total) for count in counts)


@dataclass(frozen=True)
class FitStatistics:
    """Each R² is None where the outcome has one class, which leaves nothing to explain."""

    log_likelihood: float
    null_log_likelihood: float
    aic: float
    bic: float
    mcfadden: float | None
    cox_snell: float | None
    nagelkerke: float | None

    @classmethod
    def of(
        cls,
        log_likelihood: float,
        null_log_likelihood: float,
        weight_count: int,
        people_count: float,
    ) -> "FitStatistics":
        """`weight_count` includes the intercepts or thresholds."""
        aic = -2 * log_likelihood + 2 * weight_count
        bic = -2 * log_likelihood + weight_count * math.log(max(people_count, 1))
        if null_log_likelihood == 0:
            return cls(log_likelihood, null_log_likelihood, aic, bic, None, None, None)
        return cls(
            log_likelihood,
            null_log_likelihood,
            aic,
            bic,
            mcfadden=1 - log_likelihood / null_log_likelihood,
            cox_snell=cox_snell(log_likelihood, null_log_likelihood, people_count),
            nagelkerke=nagelkerke(log_likelihood, null_log_likelihood, people_count),
        )


def cox_snell(log_likelihood: float, null_log_likelihood: float, people_count: float) -> float:
    """1 − (L₀ / L)^(2/n). A perfect fit, with a log-likelihood of 0, gives the most it can be."""
    return -math.expm1(min(2 * (null_log_likelihood - log_likelihood) / people_count, 700.0))


def nagelkerke(log_likelihood: float, null_log_likelihood: float, people_count: float) -> float:
    highest = cox_snell(0.0, null_log_likelihood, people_count)
    return cox_snell(log_likelihood, null_log_likelihood, people_count) / highest
