"""What exact fits tell about a problem, and from that the plan of each attempt on it."""

import math
from dataclasses import dataclass, field

from logit_desktop.analysis.attempt import Attempt, ClassRun, advance_together
from logit_desktop.analysis.preparation import Preparation
from logit_desktop.analysis.problem import Problem, pose
from logit_desktop.analysis.selection import select_backward
from logit_desktop.arrays import Vector
from logit_desktop.engine import (
    AnyObjective,
    Cost,
    ElasticNet,
    Firth,
    PenaltyPath,
    Run,
    Separation,
    penalty_path,
    search_for_separation,
)
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Remedy, UserError
from logit_desktop.model.spec import Penalty, Spec
from logit_desktop.model.split import deal_folds

PENALTY_FOLDS = 10


@dataclass(eq=False)
class Survey:
    """Each exact fit is made once, for all the attempts of a race."""

    problem: Problem
    # By run.
    separations: dict[str, Separation | None] = field(default_factory=dict)
    paths: dict[str, PenaltyPath] = field(default_factory=dict)
    _exact: dict[tuple[str, Cost, Penalty], ClassRun] = field(default_factory=dict)

    @classmethod
    def make(
        cls, preparation: Preparation, shown: bool = False, described: bool = True
    ) -> Job["Survey"]:
        """`shown` draws the plain exact fit live, for when it is the fit that was asked for.

        `described` finds out how the classes are separated, which only a notice needs.
        """
        spec = preparation.spec
        _check_method(spec)
        problem = yield from pose(preparation)
        if spec.select_backward:
            problem = yield from select_backward(problem)
        survey = cls(problem)
        if not spec.penalty.shrinks:
            yield from survey._look_for_separation(shown, described)
        elif spec.strength is None:
            yield from survey._choose_strengths()
        return survey

    def plan(self, spec: Spec) -> Attempt:
        runs = tuple(self._class_run(event, spec) for event in self.problem.layout.runs)
        return Attempt(self.problem, spec, runs)

    def _look_for_separation(self, shown: bool, described: bool) -> Job[None]:
        problem = self.problem
        plain = tuple(self._exact_run(run, Cost.CROSS_ENTROPY) for run in problem.layout.runs)
        partial = (Attempt(problem, problem.preparation.spec, plain),) if shown else None
        while advance_together([each.run for each in plain]):
            yield Progress("Training", partial=partial)
        for each in plain:
            yield Progress("Checking for separation")
            weights = each.run.last.step.weights
            search = search_for_separation(each.objective, weights, described)
            self.separations[each.event] = yield from search

    def _choose_strengths(self) -> Job[None]:
        problem, spec = self.problem, self.problem.preparation.spec
        folds = penalty_folds(problem)
        for run in problem.layout.runs:
            self.paths[run] = yield from penalty_path(
                problem.objective(run), spec.lasso_share, folds
            )

    def _class_run(self, event: str, spec: Spec) -> ClassRun:
        separation, penalty, cost = self.separations.get(event), spec.penalty, spec.cost
        if penalty is Penalty.AUTO:
            use_firth = spec.optimizer == "auto" and separation is not None
            penalty, cost = (
                (Penalty.FIRTH, Cost.CROSS_ENTROPY) if use_firth else (Penalty.NONE, cost)
            )
        exact = self._exact_run(event, cost, penalty)
        objective, run = exact.objective, exact.run
        if spec.optimizer != "auto" or spec.settings:
            objective = self._objective(event, cost, penalty)
            run = Run(objective, spec.optimizer, spec.settings, spec.seed)
        yardstick = exact.run if penalty is not Penalty.NONE or separation is None else None
        path = self.paths.get(event)
        return ClassRun(event, cost, penalty, objective, run, yardstick, separation, path)

    def _exact_run(self, event: str, cost: Cost, penalty: Penalty = Penalty.NONE) -> ClassRun:
        key = event, cost, penalty
        if key not in self._exact:
            objective = self._objective(*key)
            self._exact[key] = ClassRun(*key, objective, Run(objective))
        return self._exact[key]

    def _objective(self, event: str, cost: Cost, penalty: Penalty) -> AnyObjective:
        if not penalty.shrinks:
            return self.problem.objective(
                event, cost, Firth() if penalty is Penalty.FIRTH else None
            )
        spec, path = self.problem.preparation.spec, self.paths.get(event)
        strength = spec.strength if path is None else float(path.strengths[path.best])
        assert strength is not None
        return self.problem.objective(event, cost, ElasticNet(strength, spec.lasso_share))


def penalty_folds(problem: Problem) -> list[Vector]:
    training, cohort = problem.preparation.training, problem.preparation.cohort
    count = min(PENALTY_FOLDS, training.count)
    return deal_folds(training, problem.actual, count, cohort.spec.seed, groups=cohort.groups)


def _check_method(spec: Spec) -> None:
    is_penalized = spec.penalty not in (Penalty.AUTO, Penalty.NONE)
    if spec.cost is not Cost.CROSS_ENTROPY and (is_penalized or spec.kind.is_joint):
        what = "A penalty" if is_penalized else f"The {spec.kind} model"
        remedy = Remedy("Use the cross-entropy", {"cost": Cost.CROSS_ENTROPY})
        raise UserError(f"{what} works on the cross-entropy, and not on the squared error.", remedy)
    if spec.penalty.shrinks and spec.select_backward:
        raise UserError(
            "Backward selection goes by the AIC, which shrunk weights do not have. "
            "The lasso selects predictors by itself.",
            Remedy("Use the lasso alone", {"select_backward": False, "penalty": Penalty.LASSO}),
        )
    if spec.strength is not None and not 0 < spec.strength < math.inf:
        raise UserError("The penalty's strength must be a number above 0.")
    if not 0 <= spec.mix <= 1:
        raise UserError("The lasso's share in the elastic net must be from 0 to 1.")
