"""One optimizer's go at a problem: a run for each yes/no model, advanced side by side."""

from dataclasses import dataclass

from logit_desktop.analysis.problem import Problem
from logit_desktop.engine import (
    AnyObjective,
    Cost,
    PenaltyPath,
    Record,
    Run,
    Separation,
    StopReason,
)
from logit_desktop.jobs import Job, Progress, Stopped
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Penalty, Spec

# In log-likelihood. Every weight is then within 0.002 standard errors of its best value.
AT_OPTIMUM = 1e-6


@dataclass(frozen=True, eq=False)
class ClassRun:
    """The training of one yes/no model or, if `event` is empty, of all classes together."""

    event: str
    cost: Cost
    penalty: Penalty
    objective: AnyObjective
    run: Run
    # The exact fit of the same objective, which may be `run` itself. None if it has no optimum.
    exact: Run | None = None
    separation: Separation | None = None
    # The cross-validation that chose the penalty's strength.
    path: PenaltyPath | None = None

    @property
    def optimum(self) -> Record | None:
        found = self.exact is not None and self.exact.reason is StopReason.CONVERGED
        return self.exact.last if found and self.exact else None

    @property
    def gap(self) -> float | None:
        """How far the cost ended above the optimum."""
        optimum = self.optimum
        return None if optimum is None else max(self.run.last.step.cost - optimum.step.cost, 0.0)

    @property
    def has_failed(self) -> bool:
        """An exact method diverges only where no optimum exists, and its weights still classify."""
        return self.run.reason is StopReason.DIVERGED and not self.run.optimizer.exact

    @property
    def is_unbounded(self) -> bool:
        return self.separation is not None and self.penalty is Penalty.NONE


@dataclass(frozen=True, eq=False)
class Attempt:
    """Safe to read from the window while the worker advances it."""

    problem: Problem
    spec: Spec
    class_runs: tuple[ClassRun, ...]

    @property
    def reason(self) -> StopReason | None:
        """Why it ended: of the classes' reasons, the one that matters most."""
        reasons = {each.run.reason for each in self.class_runs}
        order = (None, StopReason.DIVERGED, StopReason.STOPPED, StopReason.STEP_LIMIT)
        return next(reason for reason in (*order, *reversed(StopReason)) if reason in reasons)

    @property
    def has_failed(self) -> bool:
        return any(each.has_failed for each in self.class_runs)

    @property
    def has_firth(self) -> bool:
        return any(each.penalty is Penalty.FIRTH for each in self.class_runs)

    @property
    def steps(self) -> int:
        return max(each.run.last.number for each in self.class_runs)

    @property
    def seconds(self) -> float:
        return sum(each.run.last.seconds for each in self.class_runs)

    def is_at_optimum(self, class_run: ClassRun) -> bool:
        gap = class_run.gap
        return gap is not None and gap * self.problem.preparation.training.count < AT_OPTIMUM

    def allows_inference(self, class_run: ClassRun) -> bool:
        """Standard errors hold only at the optimum of the cross-entropy, for unshrunk weights."""
        is_likelihood = class_run.cost is Cost.CROSS_ENTROPY and not class_run.penalty.shrinks
        return is_likelihood and self.is_at_optimum(class_run)

    @property
    def model(self) -> Model:
        return self.problem.model(each.run.last.step.weights for each in self.class_runs)


def drive(attempts: tuple[Attempt, ...]) -> Job[None]:
    """Run attempts to their ends. Stop ends them where they are, and keeps what they reached."""
    class_runs = [each for attempt in attempts for each in attempt.class_runs]
    yardsticks = {each.exact: None for each in class_runs if each.exact not in (None, each.run)}
    while advance_together([run for run in yardsticks if run]):
        yield Progress("Finding the exact optimum, for comparison")
    runs = list({each.run: None for each in class_runs})
    try:
        while advance_together(runs):
            yield Progress("Training", _fraction_done(runs), attempts)
    except Stopped:
        for run in runs:
            run.stop()
    yield Progress("Working out the results", partial=attempts)


def advance_together(runs: list[Run]) -> bool:
    going = [run.advance() for run in runs if run.reason is None]
    return any(going)


def _fraction_done(runs: list[Run]) -> float | None:
    """Unknown for the exact methods, which end long before their step limit."""
    going = [run for run in runs if run.reason is None and not run.optimizer.exact]
    return min((run.last.number / float(run.settings["steps"]) for run in going), default=None)
