"""A model's figures on one set of predictions, labelled by how far they can be believed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import partial
from statistics import fmean

import numpy as np

from logit_desktop.analysis.performance import Performance
from logit_desktop.analysis.validation.curves import Curves
from logit_desktop.arrays import Indices, Vector
from logit_desktop.jobs import Job, Progress
from logit_desktop.model.model import Model
from logit_desktop.model.scores import Scores
from logit_desktop.model.spec import Kind
from logit_desktop.stats.calibration import calibration, log_loss
from logit_desktop.stats.discrimination import brier
from logit_desktop.stats.inference import Estimate
from logit_desktop.stats.likelihood import bounded


class Basis(StrEnum):
    EXTERNAL = "external"
    HELD_OUT = "held-out"
    CROSS_VALIDATED = "cross-validated"
    CORRECTED = "corrected"
    APPARENT = "apparent"


@dataclass(frozen=True)
class Figures:
    """None where these rows, or this way of validating, give no such figure."""

    auc: Estimate | None = None
    brier: Estimate | None = None
    log_loss: Estimate | None = None
    calibration_intercept: Estimate | None = None
    calibration_slope: Estimate | None = None
    observed_over_expected: Estimate | None = None

    @classmethod
    def mean_of(cls, several: Sequence["Figures"]) -> "Figures":
        return cls(**{f.name: _mean(getattr(e, f.name) for e in several) for f in fields(cls)})


@dataclass(frozen=True, eq=False)
class Evidence:
    basis: Basis
    overall: Figures
    # By event, each against the rest. A yes/no model has one, which is also `overall`.
    by_class: dict[str, Figures]
    # The bootstrap corrects figures, and has no predictions of its own.
    performance: Performance | None = None
    curves: dict[str, Curves] = field(default_factory=dict)
    # Whether a rule chose each fold's cut-off, so that its answers are not at the model's.
    has_own_cutoffs: bool = False

    @classmethod
    def at_once(cls, basis: Basis, performance: Performance) -> "Evidence":
        """Only the figures that training has already worked out."""
        by_class = {event: Figures(auc) for event, auc in performance.aucs.items()}
        return cls(basis, Figures(performance.auc, bare(performance.brier)), by_class, performance)


def weigh(basis: Basis, model: Model, performance: Performance, drawn: bool) -> Job[Evidence]:
    """`drawn` adds the curves."""
    scores, people = performance.scores, performance.rows.people
    by_class, curves = {}, {}
    for event, own, risks in zip(model.events, scores.own, scores.risks, strict=True):
        yield Progress("Checking the calibration")
        is_event = performance.actual == model.classes.index(event)
        found = calibration(risks, is_event, people)
        by_class[event] = Figures(
            performance.aucs[event],
            bare(brier(risks, is_event, people)),
            bare(log_loss(risks, is_event, people)),
            found.intercept,
            found.slope,
            found.observed_over_expected,
        )
        if drawn:
            yield Progress("Working out the curves")
            if made := Curves.of(own, risks, is_event, people):
                curves[event] = made
    loss = partial(overall_log_loss, scores, performance.actual, people)
    return Evidence(basis, overall_figures(model, by_class, loss), by_class, performance, curves)


def overall_figures(
    model: Model, by_class: dict[str, Figures], loss: Callable[[], float]
) -> Figures:
    """With several classes, the AUC is their mean and the Brier score their sum."""
    parts = list(by_class.values())
    if model.kind is Kind.BINARY:
        return parts[0]
    aucs = [each.auc.estimate for each in parts if each.auc]
    squared_error = sum(each.brier.estimate for each in parts if each.brier)
    return Figures(bare(fmean(aucs) if aucs else None), bare(squared_error), bare(loss()))


def overall_log_loss(scores: Scores, actual: Indices, people: Vector | None) -> float:
    given = scores.probabilities[actual, np.arange(len(actual))]
    return -float(np.average(np.log(bounded(given)), weights=people))


def bare(value: float | None) -> Estimate | None:
    """A figure that has no interval."""
    return None if value is None else Estimate(value, None)


def _mean(figures: Iterable[Estimate | None]) -> Estimate | None:
    """Limits are averaged too: going over the same people again makes nothing more certain."""
    known = [each for each in figures if each]
    if not known:
        return None
    limits = [each.interval for each in known if each.interval]
    interval = None
    if len(limits) == len(known):
        interval = fmean(low for low, _ in limits), fmean(high for _, high in limits)
    return Estimate(fmean(each.estimate for each in known), interval)
