"""Whether risks come true as often as they say."""

import math
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Mask, Matrix, Vector
from logit_desktop.stats.batch_fit import Design, Intercepts, Lines, fit_together
from logit_desktop.stats.inference import Estimate, proportion, ratio, wald_interval
from logit_desktop.stats.likelihood import (
    ChiSquareTest,
    bounded,
    log_likelihoods,
    log_odds,
    null_log_likelihood,
)
from logit_desktop.stats.passes import each_run
from logit_desktop.stats.weighted import mean_and_sd, mean_by_runs, of_run, quantiles

GROUPS = 10
# In deviance. The last step is then within 1e-7 standard errors.
EXACT_GAIN = 1e-14
# Log odds nearer than this differ by rounding alone.
SAME_LOGIT = 2.0**-32
# The classes nearly always overlap among these already.
FIRST_ROWS = 1000


@dataclass(frozen=True)
class Calibration:
    """Logistic regressions of the outcome on the log odds of the risks, and the totals.

    `intercept` holds the slope at 1. `slope` is fitted with an intercept of its own.
    """

    intercept: Estimate | None
    slope: Estimate | None
    observed: int
    expected: float
    observed_over_expected: Estimate | None


def calibration(risks: Vector, is_event: Mask, people: Vector | None = None) -> Calibration:
    if people is None:
        total, observed, expected = len(risks), int(np.count_nonzero(is_event)), float(risks.sum())
    else:
        total, observed, expected = int(people.sum()), int(people @ is_event), float(people @ risks)
    # The variance of ln O is (1 − O/n) / O, and E is fixed.
    variance = 1 / observed - 1 / total if observed else math.inf
    over_expected = ratio(observed / expected, variance) if expected else None
    if not 0 < observed < total:
        return Calibration(None, None, observed, expected, over_expected)

    logits = log_odds(risks)[None]
    counts = np.broadcast_to(1.0 if people is None else people, logits.shape)
    centre, spread = mean_and_sd(logits[0], people) or (0.0, 0.0)
    level = math.log(observed / (total - observed))

    def estimates(
        design: Design, start: Matrix, bases: list[float], mixing: Matrix
    ) -> list[Estimate | None]:
        fit = fit_together(design, start, is_event, counts, EXACT_GAIN)
        if not fit.is_converged[0] or not np.linalg.det(fit.information[0]) > 0:
            return [None] * len(bases)
        values = bases + mixing @ fit.moves[0]
        errors = np.sqrt(np.diag(mixing @ np.linalg.inv(fit.information[0]) @ mixing.T))
        return [
            Estimate(v, wald_interval(v, se))
            for v, se in zip(values.tolist(), errors.tolist(), strict=True)
        ]

    # Risks that beat the overall share are nearly where both fits end. From risks that are sure
    # and wrong, Newton's method would crawl.
    null = null_log_likelihood((observed, total - observed))
    is_near = -total * (log_loss(risks, is_event, people) or 0.0) > null
    shift = 0.0 if is_near else level - centre
    (intercept,) = estimates(
        Intercepts(len(risks)), logits + shift if shift else logits, [shift], np.eye(1)
    )
    slope = None
    if classes_overlap(logits, is_event, counts)[0]:
        unscale = np.array([[1, -centre / spread], [0, 1 / spread]])
        start, line = (logits, [0.0, 1.0]) if is_near else (np.full_like(logits, level), [level, 0])
        _, slope = estimates(Lines((logits - centre) / spread), start, line, unscale)
    return Calibration(intercept, slope, observed, expected, over_expected)


def classes_overlap(logits: Matrix, is_event: Mask, counts: Matrix) -> Mask:
    """For each row of logits, whether a calibration slope exists: neither class is wholly above."""
    if len(is_event) > FIRST_ROWS:
        first = slice(FIRST_ROWS)
        if (early := classes_overlap(logits[:, first], is_event[first], counts[:, first])).all():
            return early
    present = counts > 0

    def reaches_above(upper: Mask) -> Mask:
        highest = np.where(present & upper, logits, -np.inf).max(axis=1)
        lowest = np.where(present & ~upper, logits, np.inf).min(axis=1)
        return np.asarray(highest > lowest + SAME_LOGIT)

    return reaches_above(is_event) & reaches_above(~is_event)


def log_loss(risks: Vector, is_event: Mask, people: Vector | None = None) -> float | None:
    return mean_by_runs(lambda run: -log_likelihoods(risks[run], is_event[run]), len(risks), people)


@dataclass(frozen=True)
class RiskGroup:
    """People of similar risk."""

    people: int
    events: int
    expected: float

    @property
    def mean_risk(self) -> float:
        return self.expected / self.people

    @property
    def observed_risk(self) -> Estimate:
        share = proportion(self.events, self.people)
        assert share is not None
        return share


def risk_groups(
    risks: Vector, events: Vector | Mask, people: Vector | None
) -> tuple[RiskGroup, ...]:
    """Cut at the distinct deciles. `events` has how many of each row's people had one."""
    deciles = quantiles(risks, np.arange(GROUPS + 1) / GROUPS, people)
    if deciles is None:
        return ()
    inner = deciles[(deciles > deciles[0]) & (deciles < deciles[-1])]
    return groups_between(inner, risks, events, people)


def groups_between(
    breaks: Vector, risks: Vector, events: Vector | Mask, people: Vector | None
) -> tuple[RiskGroup, ...]:
    """Each group includes its upper break. No group is empty."""

    def sums(run: slice) -> Matrix:
        groups = (risks[run] > breaks[:, None]).sum(axis=0, dtype=np.uint8).astype(np.intp)
        counts, expected = of_run(people, run), bounded(risks[run])
        columns = counts, events[run], expected if counts is None else counts * expected
        return np.array([np.bincount(groups, column, len(breaks) + 1) for column in columns])

    totals = np.sum(each_run(sums, len(risks)), axis=0).T.tolist()
    return tuple(RiskGroup(int(n), int(had), expected) for n, had, expected in totals if n)


@dataclass(frozen=True)
class HosmerLemeshow:
    test: ChiSquareTest
    groups: tuple[RiskGroup, ...]


def hosmer_lemeshow(
    risks: Vector, is_event: Mask, people: Vector | None = None
) -> HosmerLemeshow | None:
    """For the rows that the model was fitted to. None where ties leave fewer than three groups."""
    found = risk_groups(risks, is_event if people is None else is_event * people, people)
    # (O − E)² / E of the events and of the non-events add up to this.
    statistic = sum((g.events - g.expected) ** 2 / (g.expected * (1 - g.mean_risk)) for g in found)
    test = ChiSquareTest.of(statistic, len(found) - 2)
    return None if test is None else HosmerLemeshow(test, found)
