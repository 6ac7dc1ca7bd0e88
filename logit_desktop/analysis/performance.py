"""How a model does on a set of rows whose classes are known."""

from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from logit_desktop.analysis.encoding import scores_of, scores_of_design
from logit_desktop.analysis.preparation import Preparation
from logit_desktop.analysis.problem import Problem
from logit_desktop.arrays import Indices, Vector
from logit_desktop.model.model import Model
from logit_desktop.model.rows import Rows
from logit_desktop.model.scores import Scores
from logit_desktop.stats.discrimination import Auc, auc, brier, confusion
from logit_desktop.stats.passes import each_of


@dataclass(frozen=True, eq=False)
class Performance:
    rows: Rows
    actual: Indices
    scores: Scores
    answers: Indices
    confusion: Indices
    # By event, how well its own equation ranks the rows.
    aucs: dict[str, Auc | None]
    # With several classes, the sum over them.
    brier: float

    @classmethod
    def measure(cls, model: Model, preparation: Preparation, rows: Rows) -> "Performance":
        actual = preparation.outcome.actual.take(rows.indices).astype(np.intp)
        scores = scores_of(model, preparation.table, rows.indices)
        return cls.of(model, rows, actual, scores)

    @classmethod
    def in_training(cls, model: Model, problem: Problem) -> "Performance":
        scores = scores_of_design(model, problem.features)
        return cls.of(model, problem.preparation.training, problem.actual, scores)

    @classmethod
    def of(cls, model: Model, rows: Rows, actual: Indices, scores: Scores) -> "Performance":
        ranked = list(zip(model.events, scores.odds, scores.risks, strict=True))

        def judge(each: tuple[str, Vector, Vector]) -> tuple[Auc | None, float]:
            event, odds, risks = each
            is_event = actual == model.classes.index(event)
            return auc(odds, is_event, rows.people), brier(risks, is_event, rows.people) or 0.0

        areas, errors = zip(*each_of(judge, ranked, len(rows)), strict=True)
        aucs, squared_error = dict(zip(model.events, areas, strict=True)), sum(errors)
        answers = model.answer(scores)
        counts = confusion(actual, answers, len(model.classes), rows.people)
        return cls(rows, actual, scores, answers, counts, aucs, squared_error)

    def answered_by(self, model: Model) -> "Performance":
        """The same scores under another decision rule."""
        return self.with_answers(model.answer(self.scores))

    def with_answers(self, answers: Indices) -> "Performance":
        counts = confusion(self.actual, answers, len(self.confusion), self.rows.people)
        return replace(self, answers=answers, confusion=counts)

    @property
    def count(self) -> int:
        return self.rows.count

    @property
    def right(self) -> int:
        return int(np.trace(self.confusion))

    @property
    def accuracy(self) -> float:
        return self.right / self.count

    @property
    def class_counts(self) -> Indices:
        return np.asarray(self.confusion.sum(axis=1))

    @property
    def auc(self) -> Auc | None:
        """With several classes, the mean over those that these rows have."""
        known = [each for each in self.aucs.values() if each]
        if len(self.aucs) == 1 or not known:
            return next(iter(self.aucs.values()))
        return Auc(fmean(each.estimate for each in known), None)
