"""What one Spec gave on one Table."""

from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from logit_desktop.analysis.attempt import Attempt, drive
from logit_desktop.analysis.coefficients import Coefficient, coefficients
from logit_desktop.analysis.cutoff_rules import check_cutoff_rule, ruled_decision
from logit_desktop.analysis.effects import Effect, effects
from logit_desktop.analysis.estimator import Estimator
from logit_desktop.analysis.finishing import finished_model, fit_statistics
from logit_desktop.analysis.fit_checks import check_fit
from logit_desktop.analysis.performance import Performance
from logit_desktop.analysis.preparation import Preparation, prepare
from logit_desktop.analysis.problem import Problem
from logit_desktop.analysis.run_notices import divergence, run_notices
from logit_desktop.analysis.survey import Survey
from logit_desktop.analysis.validation.result import Validation
from logit_desktop.analysis.validation.verdict import verdict
from logit_desktop.data.table import Table
from logit_desktop.engine import Cost
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice
from logit_desktop.model.decision import Decision
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Spec
from logit_desktop.stats.cutoffs import Cutoffs
from logit_desktop.stats.likelihood import FitStatistics
from logit_desktop.stats.passes import own_threads


@dataclass(frozen=True, eq=False)
class Analysis:
    spec: Spec
    attempt: Attempt
    model: Model
    coefficients: tuple[Coefficient, ...]
    effects: tuple[Effect, ...]
    # Whether the intervals are the profile likelihood's, for at least one class.
    is_profiled: bool
    statistics: FitStatistics
    training: Performance
    test: Performance | None
    # What training found, as against what was known before it.
    training_notices: tuple[Notice, ...]
    # What was noticed in the file and in the proposed set-up, for callers that have no window.
    earlier_notices: tuple[Notice, ...] = ()
    # It comes after training, and takes longer.
    validation: Validation | None = None

    @property
    def problem(self) -> Problem:
        return self.attempt.problem

    @property
    def preparation(self) -> Preparation:
        return self.problem.preparation

    @property
    def table(self) -> Table:
        return self.preparation.table

    @property
    def notices(self) -> tuple[Notice, ...]:
        later = self.validation.notices if self.validation else ()
        return (*self.earlier_notices, *self.preparation.notices, *self.training_notices, *later)

    def matches(self, table: Table, spec: Spec) -> bool:
        """Whether training again would give these weights."""
        return table is self.table and spec.trains_as(self.spec)

    def following(self, spec: Spec) -> "Analysis":
        """The same weights, with what another Spec applies after training."""
        model = structs.replace(self.model, decision=self.decision_under(spec), per=dict(spec.per))
        training, test = self.training, self.test
        if model.decision != self.model.decision:
            training, test = training.answered_by(model), test and test.answered_by(model)
        return replace(
            self,
            spec=self.spec.answering_as(spec),
            model=model,
            training=training,
            test=test,
            validation=self.validation and self.validation.answered_by(model, spec, training, test),
        )

    def decision_under(self, spec: Spec) -> Decision:
        check_cutoff_rule(spec)
        decision = ruled_decision(spec, self._cutoffs()) if spec.cutoff_rule else spec.decision
        decision.check()
        return decision

    def _cutoffs(self) -> Cutoffs:
        training = self.training
        if self.validation and (curves := self.validation.apparent.curves):
            return curves[self.model.classes[1]].cutoffs
        return Cutoffs.of(training.scores.own[0], training.actual == 1, training.rows.people)

    def validated(self, validation: Validation) -> "Analysis":
        """The decision rule may have changed while validation ran."""
        model = self.model
        if model.account:
            found = validation.for_account(verdict(self, validation))
            account = structs.replace(model.account, validation=found)
            model = structs.replace(model, account=account)
        validation = validation.answered_by(model, self.spec, self.training, self.test)
        return replace(self, model=model, validation=validation)

    @property
    def commonest_class(self) -> int:
        return int(np.argmax(self.training.class_counts))


def train(table: Table, spec: Spec) -> Job[Analysis]:
    with own_threads(table.row_count):
        attempt = yield from make_attempt((yield from prepare(table, spec)))
        return (yield from conclude(attempt))


def make_attempt(preparation: Preparation, described: bool = True) -> Job[Attempt]:
    """The whole recipe on the preparation's training rows, up to the weights."""
    spec = preparation.spec
    is_plain = spec.optimizer == "auto" and spec.cost is Cost.CROSS_ENTROPY
    attempt = (yield from Survey.make(preparation, is_plain, described)).plan(spec)
    yield from drive((attempt,))
    return attempt


def conclude(attempt: Attempt) -> Job[Analysis]:
    """The results of an attempt that has ended."""
    if attempt.has_failed:
        raise divergence(attempt)
    problem, preparation = attempt.problem, attempt.problem.preparation
    estimators = [Estimator(attempt, class_run) for class_run in attempt.class_runs]
    weights, ratios = [], []
    for estimator in estimators:
        weights += yield from coefficients(problem, estimator)
        ratios += yield from effects(problem, estimator)
    statistics = fit_statistics(attempt)
    model = finished_model(attempt, estimators, weights, statistics)
    yield Progress("Scoring the rows")
    training = Performance.in_training(model, problem)
    test = Performance.measure(model, preparation, preparation.test) if preparation.test else None
    findings = yield from check_fit(attempt, model)
    found = Analysis(
        spec=attempt.spec,
        attempt=attempt,
        model=model,
        coefficients=tuple(weights),
        effects=tuple(ratios),
        is_profiled=any(each.profiles for each in estimators),
        statistics=statistics,
        training=training,
        test=test,
        training_notices=(*problem.notices, *run_notices(attempt), *findings),
    )
    return found.following(found.spec) if found.spec.cutoff_rule else found
