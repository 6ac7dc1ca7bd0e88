"""How well predicted risks tell events from non-events."""

import math
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Indices, Mask, Vector
from logit_desktop.stats.inference import wald_interval


@dataclass(frozen=True)
class Auc:
    estimate: float
    interval: tuple[float, float] | None


def auc(scores: Vector, is_event: Mask) -> Auc | None:
    """The area under the ROC curve with DeLong's interval, or None without both kinds of row."""
    events, others = np.sort(scores[is_event]), np.sort(scores[~is_event])
    if not len(events) or not len(others):
        return None
    event_places = _share_below(events, others)
    estimate = float(event_places.mean())
    if min(len(events), len(others)) < 2:
        return Auc(estimate, None)
    other_places = _share_below(others, events)
    variance = event_places.var(ddof=1) / len(events) + other_places.var(ddof=1) / len(others)
    # A perfect ranking has no variance in the sample, which does not make it certain.
    if variance == 0:
        return Auc(estimate, None)
    lower, upper = wald_interval(estimate, math.sqrt(variance))
    return Auc(estimate, (max(lower, 0.0), min(upper, 1.0)))


def _share_below(scores: Vector, sorted_rivals: Vector) -> Vector:
    """For each score, the share of rivals below it, with ties counting one half."""
    below = np.searchsorted(sorted_rivals, scores, "left")
    not_above = np.searchsorted(sorted_rivals, scores, "right")
    return (below + not_above) / (2 * len(sorted_rivals))


def brier(risks: Vector, is_event: Mask) -> float:
    return float(np.mean(np.square(risks - is_event)))


def confusion(actual: Indices, answered: Indices, classes: int) -> Indices:
    """Counts by actual class (rows) and answer (columns); the last column is for no answer."""
    answers = classes + 1
    counts = np.bincount(actual * answers + answered, minlength=classes * answers)
    return counts.reshape(classes, answers)
