"""People counted at each distinct score, which is all that rank statistics depend on."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Indices, Mask, Vector


@dataclass(frozen=True, eq=False)
class Tally:
    """The distinct scores that somebody has, rising, with the events and non-events at each."""

    scores: Vector
    events: Vector
    non_events: Vector

    @classmethod
    def of(cls, scores: Vector, is_event: Mask, people: Vector | None = None) -> "Tally":
        if people is None:
            return cls._of_single_people(scores, is_event)
        present = np.flatnonzero(people)
        order = present[np.argsort(scores[present])]
        scores, counts = scores[order], people[order].astype(np.float64)
        events, starts = counts * is_event[order], _run_starts(scores)
        if len(starts) < len(scores):
            scores = scores[starts]
            events, counts = np.add.reduceat(events, starts), np.add.reduceat(counts, starts)
        return cls(scores, events, counts - events)

    @classmethod
    def _of_single_people(cls, scores: Vector, is_event: Mask) -> "Tally":
        """Sorting values is several times as quick as finding their order."""
        ordered = np.sort(scores)
        starts = _run_starts(ordered)
        distinct, counts = ordered, np.ones(len(scores))
        if len(starts) < len(scores):
            distinct, counts = ordered[starts], np.add.reduceat(counts, starts)
        places = np.searchsorted(distinct, np.sort(scores.compress(is_event)))
        events = np.bincount(places, np.ones(len(places)), len(distinct)).astype(
            np.float64, copy=False
        )
        return cls(distinct, events, np.subtract(counts, events, out=counts))

    @property
    def people(self) -> Vector:
        return self.events + self.non_events


def _run_starts(ordered: Vector) -> Indices:
    is_new = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    return np.flatnonzero(is_new)
