"""A model as yes/no questions, which is what the checks of fit are defined for."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logit_desktop.analysis.attempt import Attempt
from logit_desktop.arrays import Indices, Mask, Matrix, Vector
from logit_desktop.engine import Objective, Run, StopReason, sigmoid
from logit_desktop.model.rows import Rows
from logit_desktop.model.spec import Kind


@dataclass(frozen=True, eq=False)
class View:
    question: str
    rows: Rows
    features: Matrix
    is_event: Mask
    weights: Vector

    @cached_property
    def risks(self) -> Vector:
        return sigmoid(self.weights[0] + self.features @ self.weights[1:])

    def part(self, chosen: Indices) -> "View":
        some = self.rows.part(chosen), self.features[chosen], self.is_event[chosen]
        return View(self.question, *some, self.weights)


def yes_no_views(attempt: Attempt) -> Iterator[View]:
    """A yes/no model is its own view. Classes that were fitted together get stand-ins, each fitted
    exactly: every class against the first or, if ordered, above against below each threshold.
    A stand-in with no optimum is passed over.
    """
    problem = attempt.problem
    rows, classes, kind = problem.preparation.training, problem.layout.classes, problem.layout.kind
    if not kind.is_joint:
        for each in attempt.class_runs:
            is_event = problem.actual == classes.index(each.event)
            yield View(each.event, rows, problem.features, is_event, each.run.last.step.weights)
        return
    for position in range(1, len(classes)):
        question, part, features = f"above {classes[position - 1]}", rows, problem.features
        is_event = problem.actual >= position
        if kind is Kind.MULTINOMIAL:
            either = np.flatnonzero((problem.actual == 0) | (problem.actual == position))
            question, part = f"{classes[position]} against {classes[0]}", rows.part(either)
            features, is_event = features.T.take(either, axis=1).T, is_event[either]
        run = Run(
            Objective(features, is_event.astype(np.float64), row_weights=part.people)
        ).finish()
        if run.reason is StopReason.CONVERGED:
            yield View(question, part, features, is_event, run.last.step.weights)
