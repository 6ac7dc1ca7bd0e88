"""What happens at any cut-off, from one sorting of the risks."""

import math
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Mask, Vector
from logit_desktop.digits import whole_shares
from logit_desktop.stats.inference import Estimate, proportion, ratio
from logit_desktop.stats.ranking import Tally


@dataclass(frozen=True)
class Classification:
    """People by outcome and answer.

    The undecided stay in the totals of sensitivity, specificity and accuracy, so that a wider band
    cannot flatter a model. `decided` gives the figures without them.
    """

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int
    undecided_events: int = 0
    undecided_non_events: int = 0

    @property
    def events(self) -> int:
        return self.true_positives + self.false_negatives + self.undecided_events

    @property
    def non_events(self) -> int:
        return self.false_positives + self.true_negatives + self.undecided_non_events

    @property
    def sensitivity(self) -> Estimate | None:
        return proportion(self.true_positives, self.events)

    @property
    def specificity(self) -> Estimate | None:
        return proportion(self.true_negatives, self.non_events)

    @property
    def positive_predictive_value(self) -> Estimate | None:
        return proportion(self.true_positives, self.true_positives + self.false_positives)

    @property
    def negative_predictive_value(self) -> Estimate | None:
        return proportion(self.true_negatives, self.true_negatives + self.false_negatives)

    @property
    def accuracy(self) -> Estimate | None:
        return proportion(self.true_positives + self.true_negatives, self.events + self.non_events)

    @property
    def positive_likelihood_ratio(self) -> Estimate | None:
        return self._likelihood_ratio(self.true_positives, self.false_positives)

    @property
    def negative_likelihood_ratio(self) -> Estimate | None:
        return self._likelihood_ratio(self.false_negatives, self.true_negatives)

    def _likelihood_ratio(self, events: int, non_events: int) -> Estimate | None:
        """P(answer | event) / P(answer | non-event), with Simel's interval."""
        if not non_events or not self.events:
            return None
        if not events:
            return Estimate(0.0, None)
        variance = (1 / events - 1 / self.events) + (1 / non_events - 1 / self.non_events)
        return ratio(events * self.non_events / (non_events * self.events), variance)

    def out_of(self, people: int = 100) -> "Classification | None":
        """The same shares in whole people, by largest remainder."""
        cells = list(vars(self).values())
        return Classification(*whole_shares(cells, people)) if any(cells) else None


@dataclass(frozen=True, eq=False)
class Cutoffs:
    """The distinct risks, rising, and the people at or above each. A final 0 is for above all.

    A cut-off that is chosen here is the lowest risk that it calls positive.
    """

    risks: Vector
    events_from: Vector
    non_events_from: Vector

    @classmethod
    def of(cls, risks: Vector, is_event: Mask, people: Vector | None = None) -> "Cutoffs":
        tally = Tally.of(risks, is_event, people)

        def at_or_above(counts: Vector) -> Vector:
            return np.append(np.cumsum(counts[::-1])[::-1], 0.0)

        return cls(tally.scores, at_or_above(tally.events), at_or_above(tally.non_events))

    @property
    def events(self) -> int:
        return int(self.events_from[0])

    @property
    def non_events(self) -> int:
        return int(self.non_events_from[0])

    def at(self, cutoff: float, band: float = 0.0) -> Classification:
        """Positive from cutoff + band up, negative below cutoff − band, and undecided between."""
        low, high = self.risks.searchsorted(cutoff - band), self.risks.searchsorted(cutoff + band)
        events, non_events = self.events_from, self.non_events_from
        return Classification(
            true_positives=int(events[high]),
            false_positives=int(non_events[high]),
            false_negatives=int(events[0] - events[low]),
            true_negatives=int(non_events[0] - non_events[low]),
            undecided_events=int(events[low] - events[high]),
            undecided_non_events=int(non_events[low] - non_events[high]),
        )

    def candidates(self) -> "Cutoffs":
        """Without the risks that no rule would choose, as no event has them. The ends stay."""
        is_kept = np.append(self.events_from[:-1] > self.events_from[1:], True)
        is_kept[[0, -2]] = True
        risks = self.risks[is_kept[:-1]]
        return Cutoffs(risks, self.events_from[is_kept], self.non_events_from[is_kept])

    def by_youden(self) -> float | None:
        """The cut-off with the largest sensitivity + specificity."""
        # A miss costs 1 / events of sensitivity, and a false alarm 1 / non-events of specificity.
        return self.by_costs(false_negative=self.non_events, false_positive=self.events)

    def by_sensitivity(self, target: float) -> float | None:
        """The highest cut-off whose sensitivity is at least the target."""
        if not self.events:
            return None
        enough = np.flatnonzero(self.events_from[:-1] / self.events >= target)
        return float(self.risks[enough[-1]]) if len(enough) else None

    def by_costs(self, false_negative: float, false_positive: float) -> float | None:
        """The cut-off with the least total cost on these people; of equals, the most sensitive.

        Where calling nobody positive costs least, it lies just above the highest risk.
        """
        if not self.events or not self.non_events:
            return None
        costs = (
            false_negative * (self.events - self.events_from)
            + false_positive * self.non_events_from
        )
        best = int(np.argmax(costs <= costs.min() * (1 + 1e-15)))
        if best == len(self.risks):
            return math.nextafter(self.risks[-1], math.inf)
        return float(self.risks[best])
