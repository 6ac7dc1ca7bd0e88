"""How well predicted risks tell events from non-events."""

import math

import numpy as np

from logit_desktop.arrays import Indices, Mask, Vector
from logit_desktop.stats.inference import Estimate, wald_interval
from logit_desktop.stats.ranking import Tally
from logit_desktop.stats.weighted import mean

Auc = Estimate


def auc(scores: Vector, is_event: Mask, people: Vector | None = None) -> Auc | None:
    """The area under the ROC curve with DeLong's interval, or None without both kinds of row."""
    tally = Tally.of(scores, is_event, people)
    events, others = tally.events.sum(), tally.non_events.sum()
    if not events or not others:
        return None
    event_places = _count_below(tally.non_events)
    estimate = float(tally.events @ event_places / (events * others))
    if min(events, others) < 2:
        return Auc(estimate, None)
    variance = (
        _variance_of_mean(event_places, tally.events) / others**2
        + _variance_of_mean(_count_below(tally.events), tally.non_events) / events**2
    )
    # A perfect ranking has no variance in the sample, which does not make it certain.
    if variance == 0:
        return Auc(estimate, None)
    lower, upper = wald_interval(estimate, math.sqrt(variance))
    return Auc(estimate, (max(lower, 0.0), min(upper, 1.0)))


def _count_below(rivals: Vector) -> Vector:
    """At each distinct score, the rivals below it, with ties counting one half."""
    below = np.cumsum(rivals)
    below -= rivals / 2
    return below


def _variance_of_mean(values: Vector, people: Vector) -> float:
    total = people.sum()
    gaps = values - people @ values / total
    return float(people @ np.square(gaps, out=gaps) / (total - 1) / total)


def brier(risks: Vector, is_event: Mask, people: Vector | None = None) -> float | None:
    return mean(np.square(risks - is_event), people)


def confusion(
    actual: Indices, answered: Indices, classes: int, people: Vector | None = None
) -> Indices:
    """Counts by actual class (rows) and answer (columns); the last column is for no answer."""
    answers = classes + 1
    counts = np.bincount(actual * answers + answered, people, minlength=classes * answers)
    return counts.astype(np.intp).reshape(classes, answers)
