"""Curves through every distinct risk, from the highest cut-off down. Tied people move together."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from logit_desktop.arrays import Indices, Vector
from logit_desktop.stats.cutoffs import Cutoffs

THRESHOLDS = 200
HIGHEST_THRESHOLD = 0.99


@dataclass(frozen=True, eq=False)
class Roc:
    """From (0, 0), whose cut-off is infinite, to (1, 1)."""

    cutoffs: Vector
    false_positive_rate: Vector
    sensitivity: Vector


def roc(cutoffs: Cutoffs) -> Roc | None:
    if not cutoffs.events or not cutoffs.non_events:
        return None
    return Roc(
        np.append(cutoffs.risks, np.inf)[::-1],
        cutoffs.non_events_from[::-1] / cutoffs.non_events,
        cutoffs.events_from[::-1] / cutoffs.events,
    )


@dataclass(frozen=True, eq=False)
class PrecisionRecall:
    """Each precision holds from the recall before it, and `average_precision` is that area."""

    cutoffs: Vector
    recall: Vector
    precision: Vector
    average_precision: float
    prevalence: float


def precision_recall(cutoffs: Cutoffs) -> PrecisionRecall | None:
    if not cutoffs.events:
        return None
    found, called = _positives(cutoffs)
    recall, precision = found / cutoffs.events, found / called
    area = float(np.diff(recall, prepend=0) @ precision)
    return PrecisionRecall(cutoffs.risks[::-1], recall, precision, area, float(precision[-1]))


@dataclass(frozen=True, eq=False)
class Lift:
    """The share of events found among those at highest risk, over what chance would find."""

    cutoffs: Vector
    share_of_people: Vector
    lift: Vector


def lift(cutoffs: Cutoffs) -> Lift | None:
    if not cutoffs.events:
        return None
    found, called = _positives(cutoffs)
    of_people, of_events = called / called[-1], found / cutoffs.events
    return Lift(cutoffs.risks[::-1], of_people, of_events / of_people)


def _positives(cutoffs: Cutoffs) -> tuple[Vector, Vector]:
    """True positives and all positives."""
    found = cutoffs.events_from[-2::-1]
    return found, found + cutoffs.non_events_from[-2::-1]


@dataclass(frozen=True, eq=False)
class DecisionCurve:
    """Net benefit, TP/n − FP/n · t / (1 − t). That of treating nobody is 0."""

    thresholds: Vector
    model: Vector
    treat_all: Vector


def decision_curve(cutoffs: Cutoffs, thresholds: Vector | None = None) -> DecisionCurve | None:
    """At the thresholds below 1; by default from 0 to a little past where any choice differs."""
    people = cutoffs.events + cutoffs.non_events
    if not people:
        return None
    if thresholds is None:
        reach = 1.1 * max(cutoffs.risks[-1], cutoffs.events / people)
        thresholds = np.linspace(0, min(reach, HIGHEST_THRESHOLD), THRESHOLDS)
    thresholds = thresholds[thresholds < 1]
    odds = thresholds / (1 - thresholds)
    places = np.searchsorted(cutoffs.risks, thresholds)
    return DecisionCurve(
        thresholds,
        model=(cutoffs.events_from[places] - cutoffs.non_events_from[places] * odds) / people,
        treat_all=(cutoffs.events - cutoffs.non_events * odds) / people,
    )


def visible_points(x: Vector, y: Vector, columns: int = 2000) -> Indices:
    """Which points draw the same line on a plot this many pixels wide, where x never falls.

    They are the first, last, lowest and highest in each column of pixels.
    """
    if len(x) <= 4 * columns:
        return np.arange(len(x))
    starts = np.searchsorted(x, np.linspace(x[0], x[-1], columns, endpoint=False))
    kept = [
        (start, start + y[start:end].argmin(), start + y[start:end].argmax(), end - 1)
        for start, end in pairwise([*starts.tolist(), len(x)])
        if start < end
    ]
    return np.unique(np.array(kept, np.intp))
