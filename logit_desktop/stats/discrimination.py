"""How well predicted risks tell events from non-events."""

import math
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Indices, Mask, Vector
from logit_desktop.stats.inference import Estimate, wald_interval
from logit_desktop.stats.passes import each_run
from logit_desktop.stats.ranking import tally_parts
from logit_desktop.stats.weighted import mean_by_runs, of_run

Auc = Estimate


def auc(scores: Vector, is_event: Mask, people: Vector | None = None) -> Auc | None:
    """The area under the ROC curve with DeLong's interval, or None without both kinds of row."""
    events, others = _Places(), _Places()
    for part in tally_parts(scores, is_event, people):
        below = others.count_below(part.non_events), events.count_below(part.events)
        events.add(part.events, below[0])
        others.add(part.non_events, below[1])
    if not events.people or not others.people:
        return None
    estimate = events.total / (events.people * others.people)
    if min(events.people, others.people) < 2:
        return Auc(estimate, None)
    variance = (
        events.variance_of_mean / others.people**2 + others.variance_of_mean / events.people**2
    )
    # A perfect ranking has no variance in the sample, which does not make it certain.
    if variance == 0:
        return Auc(estimate, None)
    lower, upper = wald_interval(estimate, math.sqrt(variance))
    return Auc(estimate, (max(lower, 0.0), min(upper, 1.0)))


@dataclass
class _Places:
    """Of one side's people so far: how many of the other side lie below each of them."""

    people: float = 0.0
    total: float = 0.0
    # About the mean.
    squares: float = 0.0

    def count_below(self, coming: Vector) -> Vector:
        """At each of the next scores, this side's people below it. Ties count one half."""
        below = np.cumsum(coming)
        below += self.people - coming / 2
        return below

    def add(self, counts: Vector, places: Vector) -> None:
        people, total = float(counts.sum()), float(counts @ places)
        if not people:
            return
        self.squares += float(counts @ np.square(places - total / people))
        if self.people:
            gap = total / people - self.total / self.people
            self.squares += gap**2 * people * self.people / (people + self.people)
        self.people, self.total = self.people + people, self.total + total

    @property
    def variance_of_mean(self) -> float:
        return self.squares / (self.people - 1) / self.people


def brier(risks: Vector, is_event: Mask, people: Vector | None = None) -> float | None:
    return mean_by_runs(lambda run: np.square(risks[run] - is_event[run]), len(risks), people)


def confusion(
    actual: Indices, answered: Indices, classes: int, people: Vector | None = None
) -> Indices:
    """Counts by actual class (rows) and answer (columns); the last column is for no answer."""
    answers = classes + 1

    def count(run: slice) -> Indices:
        cells = actual[run] * answers + answered[run]
        return np.bincount(cells, of_run(people, run), classes * answers)

    return np.sum(each_run(count, len(actual)), axis=0, dtype=np.intp).reshape(classes, answers)
