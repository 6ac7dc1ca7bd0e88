"""The histories of one or more attempts as arrays, to be looked at from any moment."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from logit_desktop.analysis.attempt import Attempt, ClassRun
from logit_desktop.arrays import Matrix, Vector
from logit_desktop.digits import brief, rounded
from logit_desktop.engine import Record
from logit_desktop.model.model import Equation, Model


class Measure(StrEnum):
    """How far along a run is. Each value is a field of Record."""

    STEPS = "number"
    PASSES = "passes"
    SECONDS = "seconds"


@dataclass(frozen=True, eq=False)
class Track:
    """One run's history, as it stood when the recording was made."""

    class_run: ClassRun
    records: tuple[Record, ...]
    measure: Measure

    @cached_property
    def moments(self) -> Vector:
        field = self.measure.value
        return np.array([getattr(record, field) for record in self.records], dtype=np.float64)

    @cached_property
    def costs(self) -> Vector:
        return np.array([record.step.cost for record in self.records])

    @cached_property
    def weights(self) -> Matrix:
        """A row per record."""
        return np.array([record.step.weights for record in self.records])

    @cached_property
    def gaps(self) -> Vector:
        """How far each cost is above the optimum, down to what floats can tell apart."""
        optimum = self.class_run.optimum
        return np.maximum(self.costs - (optimum.step.cost if optimum else 0), 1e-16)

    @cached_property
    def row_by_row(self) -> tuple[Vector, Matrix]:
        """Moments and weights, after every row where a stochastic descent kept those."""
        if self.records[-1].step.trace is None:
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
    def __init__(self, attempts: tuple[Attempt, ...], measure: Measure = Measure.STEPS) -> None:
        self.attempts = attempts
        self.measure = measure
        # By attempt, and then by class.
        self.tracks = [
            [Track(each, each.run.history(), measure) for each in attempt.class_runs]
            for attempt in attempts
        ]
        # Every moment at which something changed.
        self.timeline: Vector = np.unique(
            np.concatenate([track.moments for tracks in self.tracks for track in tracks])
        )

    def model_at(self, attempt: int, moment: float) -> Model:
        equations = (
            Equation(track.class_run.event, tuple(track.record_at(moment).step.weights.tolist()))
            for track in self.tracks[attempt]
        )
        return self.attempts[attempt].problem.model(tuple(equations))

    def best_known_model(self) -> Model:
        """The optimum where there is one: it tells early on which predictors matter."""
        records = [(t, t.class_run.optimum or t.records[-1]) for t in self.tracks[0]]
        equations = (
            Equation(t.class_run.event, tuple(r.step.weights.tolist())) for t, r in records
        )
        return self.attempts[0].problem.model(tuple(equations))

    def describe(self, moment: float) -> str:
        end = float(self.timeline[-1])
        if self.measure is Measure.STEPS:
            return f"step {moment:,.0f} of {end:,.0f}"
        if self.measure is Measure.PASSES:
            return f"pass {brief(moment)} of {brief(end)}"
        return f"{rounded(1000 * moment)} of {rounded(1000 * end)} ms"
