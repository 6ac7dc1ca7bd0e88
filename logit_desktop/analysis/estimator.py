"""Estimates of combinations of a run's weights, with their uncertainty where that is valid."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.attempt import Attempt, ClassRun
from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine import covariance, profile
from logit_desktop.jobs import Job, Progress
from logit_desktop.model.spec import Intervals, Penalty
from logit_desktop.stats.inference import wald_interval, wald_p

# Profiling Firth's penalty takes about rows × weights³ of work. Past this it is done only on
# request, and otherwise the table says that the intervals are Wald's.
MOST_UNASKED_PROFILE_WORK = 3e7


@dataclass(frozen=True)
class Inference:
    estimate: float
    se: float | None = None
    p: float | None = None
    interval: tuple[float, float] | None = None

    def times(self, factor: float) -> "Inference":
        """For a factor above 0."""
        interval = self.interval and (self.interval[0] * factor, self.interval[1] * factor)
        return Inference(self.estimate * factor, self.se and self.se * factor, self.p, interval)


class Estimator:
    def __init__(self, attempt: Attempt, class_run: ClassRun) -> None:
        self.class_run = class_run
        self.weights = class_run.run.last.step.weights
        is_valid = attempt.allows_inference(class_run)
        self.covariance: Matrix | None = (
            covariance(class_run.objective, self.weights) if is_valid else None
        )
        work = len(attempt.problem.features) * len(self.weights) ** 3
        suits_firth = class_run.penalty is Penalty.FIRTH and work <= MOST_UNASKED_PROFILE_WORK
        self.profiles = is_valid and (attempt.spec.intervals is Intervals.PROFILE or suits_firth)
        self._profiled: dict[bytes, Inference] = {}

    def infer(self, direction: Vector) -> Job[Inference]:
        parts = np.flatnonzero(direction)
        estimate = float(direction[parts] @ self.weights[parts])
        if self.covariance is None:
            return Inference(estimate)
        along = direction[parts]
        se = float(np.sqrt(along @ self.covariance[np.ix_(parts, parts)] @ along))
        if not self.profiles:
            return Inference(estimate, se, wald_p(estimate, se), wald_interval(estimate, se))
        # An odds ratio mostly lies along a weight that has been profiled already.
        size = float(np.abs(along).max())
        key = (np.round(direction / size, 12) + 0.0).tobytes()
        if key not in self._profiled:
            yield Progress("Working out the intervals", len(self._profiled) / len(self.weights))
            lower, upper, p = profile(self.class_run.objective, self.weights, direction / size)
            self._profiled[key] = Inference(estimate / size, se / size, p, (lower, upper))
        return self._profiled[key].times(size)
