"""Whether risks come true as often as they say."""

import math
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Indices, Mask, Matrix, Vector
from logit_desktop.stats.batch_fit import Design, Lines, SharedDesign, fit_together
from logit_desktop.stats.inference import Estimate, proportion, ratio, wald_interval
from logit_desktop.stats.likelihood import (
    ChiSquareTest,
    bounded,
    log_likelihoods,
    log_odds,
    null_log_likelihood,
)
from logit_desktop.stats.ranking import Tally
from logit_desktop.stats.weighted import headcounts, mean, quantiles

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
    counts = headcounts(people, len(risks))
    total, observed, expected = float(counts.sum()), int(counts @ is_event), float(counts @ risks)
    # The variance of ln O is (1 − O/n) / O, and E is fixed.
    variance = 1 / observed - 1 / total if observed else math.inf
    over_expected = ratio(observed / expected, variance) if expected else None
    if not 0 < observed < total:
        return Calibration(None, None, observed, expected, over_expected)

    logits, counts = log_odds(risks)[None], counts[None]
    centre = float(np.vdot(logits, counts)) / total
    centred = logits - centre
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
    is_near = float(np.vdot(log_likelihoods(risks, is_event), counts)) > null
    shift = 0.0 if is_near else level - centre
    (intercept,) = estimates(
        SharedDesign(np.ones((len(risks), 1))), logits + shift, [shift], np.eye(1)
    )
    slope = None
    if classes_overlap(logits, is_event, counts)[0]:
        spread = math.sqrt(np.vdot(np.square(centred), counts) / total)
        unscale = np.array([[1, -centre / spread], [0, 1 / spread]])
        start, line = (logits, [0.0, 1.0]) if is_near else (np.full_like(logits, level), [level, 0])
        _, slope = estimates(Lines(centred / spread), start, line, unscale)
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
    return mean(-log_likelihoods(risks, is_event), people)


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


def risk_groups(tally: Tally) -> tuple[RiskGroup, ...]:
    """Cut at the distinct deciles, each group including its upper break. No group is empty."""
    breaks = quantiles(tally.scores, np.arange(GROUPS + 1) / GROUPS, tally.people)
    if breaks is None:
        return ()
    ends = np.searchsorted(
        tally.scores, breaks[(breaks > breaks[0]) & (breaks < breaks[-1])], "right"
    )
    return groups_from(tally, np.array(sorted({0, *ends.tolist()} - {len(tally.scores)})))


def groups_from(tally: Tally, starts: Indices) -> tuple[RiskGroup, ...]:
    """Each group runs from its start among the scores to the next one's."""
    people = tally.people
    columns = (people, tally.events, people * bounded(tally.scores))
    sums = np.array([np.add.reduceat(column, starts) for column in columns]).T.tolist()
    return tuple(RiskGroup(int(n), int(events), expected) for n, events, expected in sums)


@dataclass(frozen=True)
class HosmerLemeshow:
    test: ChiSquareTest
    groups: tuple[RiskGroup, ...]


def hosmer_lemeshow(
    risks: Vector, is_event: Mask, people: Vector | None = None
) -> HosmerLemeshow | None:
    """For the rows that the model was fitted to. None where ties leave fewer than three groups."""
    found = risk_groups(Tally.of(risks, is_event, people))
    # (O − E)² / E of the events and of the non-events add up to this.
    statistic = sum((g.events - g.expected) ** 2 / (g.expected * (1 - g.mean_risk)) for g in found)
    test = ChiSquareTest.of(statistic, len(found) - 2)
    return None if test is None else HosmerLemeshow(test, found)
