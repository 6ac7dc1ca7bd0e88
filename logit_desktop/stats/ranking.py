"""People counted at each distinct score, which is all that rank statistics depend on."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Mask, Vector


@dataclass(frozen=True, eq=False)
class Tally:
    """The distinct scores that somebody has, rising, with the events and non-events at each."""

    scores: Vector
    events: Vector
    non_events: Vector

    @classmethod
    def of(cls, scores: Vector, is_event: Mask, people: Vector | None = None) -> "Tally":
        if people is not None:
            present = people > 0
            scores, is_event, people = scores[present], is_event[present], people[present]
        if not len(scores):
            return cls(np.zeros(0), np.zeros(0), np.zeros(0))
        order = np.argsort(scores)
        scores = scores[order]
        counts = np.ones(len(scores)) if people is None else people[order].astype(np.float64)
        events = counts * is_event[order]
        is_new = scores[1:] != scores[:-1]
        if not is_new.all():
            starts = np.flatnonzero(np.concatenate([[True], is_new]))
            scores = scores[starts]
            events, counts = np.add.reduceat(events, starts), np.add.reduceat(counts, starts)
        return cls(scores, events, counts - events)

    @property
    def people(self) -> Vector:
        return self.events + self.non_events
