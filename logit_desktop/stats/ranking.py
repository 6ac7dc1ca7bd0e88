"""People counted at each distinct score, which is all that rank statistics depend on."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Mask, Vector
from logit_desktop.stats.passes import RUN_ROWS, each_of


@dataclass(frozen=True, eq=False)
class Tally:
    """The distinct scores that somebody has, rising, with the events and non-events at each."""

    scores: Vector
    events: Vector
    non_events: Vector

    @classmethod
    def of(cls, scores: Vector, is_event: Mask, people: Vector | None = None) -> "Tally":
        parts = ((t.scores, t.events, t.non_events) for t in tally_parts(scores, is_event, people))
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def people(self) -> Vector:
        return self.events + self.non_events


def tally_parts(scores: Vector, is_event: Mask, people: Vector | None = None) -> Iterator[Tally]:
    """The tally from the lowest scores up, in parts that fit the processor's cache."""
    if people is not None:
        present = np.flatnonzero(people)
        order = present[np.argsort(scores[present])]
        counts = people[order].astype(np.float64)
        events = counts * is_event[order]
        yield _without_ties(scores[order], events, counts - events)
        return

    # Sorting values is several times as quick as finding their order.
    def ordered(side: Mask) -> Vector:
        values = scores.compress(side)
        values.sort()
        return values

    sides = each_of(ordered, (is_event, ~is_event), len(scores))
    cuts = np.sort(np.concatenate([side[RUN_ROWS::RUN_ROWS] for side in sides]))
    for own, others in zip(*(np.split(s, s.searchsorted(cuts)) for s in sides), strict=True):
        both = np.concatenate([own, others])
        # This kind of sort finds the two rising runs, and only merges them.
        order = both.argsort(kind="stable")
        events = (order < len(own)).astype(np.float64)
        yield _without_ties(both.take(order), events, 1 - events)


def _without_ties(ordered: Vector, events: Vector, non_events: Vector) -> Tally:
    is_new = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    if is_new.all():
        return Tally(ordered, events, non_events)
    starts = np.flatnonzero(is_new)
    return Tally(ordered[starts], *(np.add.reduceat(each, starts) for each in (events, non_events)))
