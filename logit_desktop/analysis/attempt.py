"""One optimizer's go at a problem: a run for each yes/no model, advanced side by side."""

from dataclasses import dataclass, field

from logit_desktop.analysis.problem import Problem
from logit_desktop.engine import (
    Cost,
    Firth,
    Objective,
    Record,
    Run,
    Separation,
    StopReason,
    find_separation,
)
from logit_desktop.jobs import Job, Progress, Stopped
from logit_desktop.messages import Remedy, UserError
from logit_desktop.model.spec import Penalty, Spec

# In log-likelihood. Every weight is then within 0.002 standard errors of its best value.
AT_OPTIMUM = 1e-6


@dataclass(frozen=True, eq=False)
class ClassRun:
    """The training of one yes/no model."""

    event: str
    cost: Cost
    penalty: Penalty
    objective: Objective
    run: Run
    # The exact fit of the same objective, which may be `run` itself. None if it has no optimum.
    exact: Run | None = None
    separation: Separation | None = None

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
    def steps(self) -> int:
        return max(each.run.last.number for each in self.class_runs)

    @property
    def seconds(self) -> float:
        return sum(each.run.last.seconds for each in self.class_runs)

    def is_at_optimum(self, class_run: ClassRun) -> bool:
        gap = class_run.gap
        return gap is not None and gap * len(self.problem.features) < AT_OPTIMUM


@dataclass(eq=False)
class Survey:
    """What exact fits tell about a problem. Each is made once, for all the attempts on it."""

    problem: Problem
    separations: dict[str, Separation | None] = field(default_factory=dict)
    _exact: dict[tuple[str, Cost, Penalty], ClassRun] = field(default_factory=dict)

    @classmethod
    def make(cls, problem: Problem, shown: bool) -> Job["Survey"]:
        """`shown` draws the plain exact fit live, for when it is the fit that was asked for."""
        survey = cls(problem)
        plain = [survey._exact_run(event, Cost.CROSS_ENTROPY) for event in problem.targets]
        attempt = Attempt(problem, problem.preparation.spec, tuple(plain))
        while _advance([each.run for each in plain]):
            yield Progress("Training", partial=(attempt,) if shown else None)
        for each in plain:
            yield Progress("Checking for separation")
            survey.separations[each.event] = find_separation(
                problem.features, problem.targets[each.event], each.run.last.step.weights
            )
        return survey

    def plan(self, spec: Spec) -> Attempt:
        runs = tuple(self._class_run(event, spec) for event in self.problem.targets)
        return Attempt(self.problem, spec, runs)

    def _class_run(self, event: str, spec: Spec) -> ClassRun:
        separation = self.separations[event]
        is_automatic = spec.optimizer == "auto" and spec.penalty is Penalty.AUTO
        use_firth = spec.penalty is Penalty.FIRTH or (is_automatic and separation is not None)
        cost = Cost.CROSS_ENTROPY if use_firth else spec.cost
        penalty = Penalty.FIRTH if use_firth else Penalty.NONE
        exact = self._exact_run(event, cost, penalty)
        objective, run = exact.objective, exact.run
        if spec.optimizer != "auto" or spec.settings:
            objective = self._objective(event, cost, penalty)
            run = Run(objective, spec.optimizer, spec.settings, spec.seed)
        has_optimum = use_firth or separation is None
        return ClassRun(
            event, cost, penalty, objective, run, exact.run if has_optimum else None, separation
        )

    def _exact_run(self, event: str, cost: Cost, penalty: Penalty = Penalty.NONE) -> ClassRun:
        key = event, cost, penalty
        if key not in self._exact:
            objective = self._objective(*key)
            self._exact[key] = ClassRun(*key, objective, Run(objective))
        return self._exact[key]

    def _objective(self, event: str, cost: Cost, penalty: Penalty) -> Objective:
        firth = Firth() if penalty is Penalty.FIRTH else None
        return Objective(self.problem.features, self.problem.targets[event], cost, penalty=firth)


def check_method(spec: Spec) -> None:
    if spec.penalty is Penalty.FIRTH and spec.cost is not Cost.CROSS_ENTROPY:
        raise UserError(
            "Firth's method works on the cross-entropy, and not on the squared error.",
            Remedy("Use the cross-entropy", {"cost": Cost.CROSS_ENTROPY}),
        )


def drive(attempts: tuple[Attempt, ...]) -> Job[None]:
    """Run attempts to their ends. Stop ends them where they are, and keeps what they reached."""
    class_runs = [each for attempt in attempts for each in attempt.class_runs]
    yardsticks = {each.exact: None for each in class_runs if each.exact not in (None, each.run)}
    while _advance([run for run in yardsticks if run]):
        yield Progress("Finding the exact optimum, for comparison")
    runs = list({each.run: None for each in class_runs})
    try:
        while _advance(runs):
            yield Progress("Training", _fraction_done(runs), attempts)
    except Stopped:
        for run in runs:
            run.stop()
    yield Progress("Working out the results", partial=attempts)


def _advance(runs: list[Run]) -> bool:
    going = [run.advance() for run in runs if run.reason is None]
    return any(going)


def _fraction_done(runs: list[Run]) -> float | None:
    """Unknown for the exact methods, which end long before their step limit."""
    going = [run for run in runs if run.reason is None and not run.optimizer.exact]
    return min((run.last.number / float(run.settings["steps"]) for run in going), default=None)
