"""The histories of one or more attempts as arrays, to be looked at from any moment."""

from enum import StrEnum
from functools import cached_property

import numpy as np

from logit_desktop.analysis.attempt import Attempt, ClassRun
from logit_desktop.arrays import Matrix, Vector
from logit_desktop.digits import brief, rounded
from logit_desktop.engine import Record
from logit_desktop.model.model import Model


class Measure(StrEnum):
    """How far along a run is. Each value is a field of Record."""

    STEPS = "number"
    PASSES = "passes"
    SECONDS = "seconds"


class Track:
    """One run's history, as it stood when the recording was made."""

    def __init__(self, class_run: ClassRun, measure: Measure, earlier: "Track | None") -> None:
        self.class_run, self.measure = class_run, measure
        self.is_growing = class_run.run.reason is None
        self.records = class_run.run.history()
        # Thirty times a second, so only the records that `earlier` lacks are gone through.
        known = min(len(earlier.records), len(self.records)) - 1 if earlier else 0
        if earlier and known and self.records[known - 1] is not earlier.records[known - 1]:
            known = 0  # The history has been thinned since.
        fresh, field = self.records[known:], measure.value
        figures = np.array([(getattr(record, field), record.step.cost) for record in fresh])
        table = np.hstack([figures, np.array([record.step.weights for record in fresh])])
        self._table: Matrix = np.vstack([earlier._table[:known], table]) if earlier else table
        self.moments, self.costs = self._table[:, 0], self._table[:, 1]
        # A row per record.
        self.weights = self._table[:, 2:]

    @cached_property
    def gaps(self) -> Vector:
        """How far each cost is above the optimum, down to what floats can tell apart."""
        optimum = self.class_run.optimum
        return np.maximum(self.costs - (optimum.step.cost if optimum else 0), 1e-16)

    @cached_property
    def row_by_row(self) -> tuple[Vector, Matrix]:
        """Moments and weights, after every row where a stochastic descent kept those."""
        if self.is_growing or self.records[-1].step.trace is None:
            return self.moments, self.weights
        moments, weights = [self.moments[:1]], [self.weights[:1]]
        for place, record in enumerate(self.records[1:], start=1):
            trace = record.step.trace
            assert trace is not None
            passes_since = record.number - self.records[place - 1].number
            span = (self.moments[place] - self.moments[place - 1]) / passes_since
            moments.append(self.moments[place] - span * np.arange(len(trace))[::-1] / len(trace))
            weights.append(trace)
        return np.concatenate(moments), np.concatenate(weights)

    def count_until(self, moment: float) -> int:
        """How many records there are by then. The start is always there."""
        return max(int(np.searchsorted(self.moments, moment, "right")), 1)

    def record_at(self, moment: float) -> Record:
        return self.records[self.count_until(moment) - 1]


class Recording:
    def __init__(
        self,
        attempts: tuple[Attempt, ...],
        measure: Measure = Measure.STEPS,
        earlier: "Recording | None" = None,
    ) -> None:
        is_sequel = earlier is not None and earlier.measure is measure
        known = (
            {t.class_run: t for row in earlier.tracks for t in row} if earlier and is_sequel else {}
        )
        self.attempts = attempts
        self.measure: Measure = measure
        # By attempt, and then by class.
        self.tracks: list[list[Track]] = [
            [Track(each, measure, known.get(each)) for each in attempt.class_runs]
            for attempt in attempts
        ]
        self.end = max(float(track.moments[-1]) for tracks in self.tracks for track in tracks)

    @cached_property
    def timeline(self) -> Vector:
        """Every moment at which something changed."""
        return np.unique(np.concatenate([track.moments for row in self.tracks for track in row]))

    @property
    def is_up_to_date(self) -> bool:
        return all(
            track.records[-1] is run.last and track.is_growing == (run.reason is None)
            for row in self.tracks
            for track in row
            for run in [track.class_run.run]
        )

    def model_at(self, attempt: int, moment: float) -> Model:
        records = (track.record_at(moment) for track in self.tracks[attempt])
        return self.attempts[attempt].problem.model(record.step.weights for record in records)

    def best_known_model(self) -> Model:
        """The optimum where there is one: it tells early on which predictors matter."""
        records = (track.class_run.optimum or track.records[-1] for track in self.tracks[0])
        return self.attempts[0].problem.model(record.step.weights for record in records)

    def describe(self, moment: float) -> str:
        end = self.end
        if self.measure is Measure.STEPS:
            return f"step {moment:,.0f} of {end:,.0f}"
        if self.measure is Measure.PASSES:
            return f"pass {brief(moment)} of {brief(end)}"
        return f"{rounded(1000 * moment)} of {rounded(1000 * end)} ms"
