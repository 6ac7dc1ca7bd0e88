"""What one Spec gave on one Table."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from msgspec import structs

from logit_desktop.analysis.attempt import Attempt, ClassRun, Survey, check_method, drive
from logit_desktop.analysis.coefficients import Coefficient, coefficients
from logit_desktop.analysis.performance import Performance
from logit_desktop.analysis.preparation import prepare
from logit_desktop.analysis.problem import pose
from logit_desktop.analysis.run_notices import divergence, run_notices
from logit_desktop.data.table import Table
from logit_desktop.engine import Cost, Objective, covariance
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice
from logit_desktop.model.decision import Decision
from logit_desktop.model.model import Equation, Model
from logit_desktop.model.spec import Spec


@dataclass(frozen=True, eq=False)
class Analysis:
    spec: Spec
    attempt: Attempt
    model: Model
    coefficients: tuple[Coefficient, ...]
    training: Performance
    test: Performance | None
    # What training found, as against what was known before it.
    training_notices: tuple[Notice, ...]
    # What was noticed in the file and in the proposed set-up, for callers that have no window.
    earlier_notices: tuple[Notice, ...] = ()

    @property
    def table(self) -> Table:
        return self.attempt.problem.preparation.table

    @property
    def notices(self) -> tuple[Notice, ...]:
        preparation = self.attempt.problem.preparation
        return (*self.earlier_notices, *preparation.notices, *self.training_notices)

    def matches(self, table: Table, spec: Spec) -> bool:
        """Whether training again would give these weights. The decision rule comes after them."""
        return table is self.table and replace(spec, decision=self.spec.decision) == self.spec

    def decided_by(self, decision: Decision) -> "Analysis":
        decision.check()
        model = structs.replace(self.model, decision=decision)
        return replace(
            self,
            spec=replace(self.spec, decision=decision),
            model=model,
            training=self.training.answered_by(model),
            test=self.test and self.test.answered_by(model),
        )

    def mean_costs(self, cost: Cost) -> list[float]:
        """Each equation's cost on the training rows, without any penalty."""
        problem = self.attempt.problem
        return [
            Objective(problem.features, problem.targets[equation.event], cost).cost(weights)
            for equation, weights in zip(self.model.equations, self.model.weights, strict=True)
        ]

    @cached_property
    def log_likelihood(self) -> float:
        """With one-vs-all, the sum over the yes/no models."""
        return -self.training.count * sum(self.mean_costs(Cost.CROSS_ENTROPY))

    @property
    def aic(self) -> float:
        return 2 * len(self.coefficients) - 2 * self.log_likelihood

    @property
    def commonest_class(self) -> int:
        return int(np.argmax(self.training.class_counts))


def train(table: Table, spec: Spec) -> Job[Analysis]:
    return (yield from conclude((yield from make_attempt(table, spec))))


def make_attempt(table: Table, spec: Spec) -> Job[Attempt]:
    check_method(spec)
    problem = yield from pose((yield from prepare(table, spec)))
    is_plain = spec.optimizer == "auto" and spec.cost is Cost.CROSS_ENTROPY
    survey = yield from Survey.make(problem, shown=is_plain)
    attempt = survey.plan(spec)
    yield from drive((attempt,))
    return attempt


def conclude(attempt: Attempt) -> Job[Analysis]:
    """The results of an attempt that has ended."""
    if attempt.has_failed:
        raise divergence(attempt)
    problem, preparation = attempt.problem, attempt.problem.preparation
    equations, found = [], []
    for class_run in attempt.class_runs:
        equations.append(_equation(attempt, class_run))
        found += yield from coefficients(
            problem.encoder, equations[-1], class_run, len(problem.features)
        )
    model = problem.model(tuple(equations))
    yield Progress("Scoring the rows")
    training = Performance.measure(model, preparation, preparation.training_rows)
    test_rows = preparation.test_rows
    test = Performance.measure(model, preparation, test_rows) if len(test_rows) else None
    notices = (*problem.notices, *run_notices(attempt))
    return Analysis(attempt.spec, attempt, model, tuple(found), training, test, notices)


def _equation(attempt: Attempt, class_run: ClassRun) -> Equation:
    weights = class_run.run.last.step.weights
    equation = Equation(class_run.event, tuple(weights.tolist()), class_run.penalty)
    if class_run.cost is not Cost.CROSS_ENTROPY or not attempt.is_at_optimum(class_run):
        return equation
    rows = covariance(class_run.objective, weights).tolist()
    return structs.replace(equation, covariance=tuple(map(tuple, rows)))
