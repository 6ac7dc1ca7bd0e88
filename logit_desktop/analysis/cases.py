"""The cases that the one-vs-all tree lists: the one typed in, and rows of the table."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from logit_desktop.analysis import wording
from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.form import Form
from logit_desktop.analysis.verdicts import Verdict
from logit_desktop.digits import DASH, chance
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind

MOST_VALUES_NAMED = 12


def leading_chance(model: Model, form: Form) -> str:
    """The figure beside a case's answer: the probability that the rule in force went by."""
    if form.prediction is None or form.scores is None:
        return DASH
    if model.kind is Kind.BINARY:
        return chance(form.prediction.probability, model.threshold)
    winner = Verdict.of(model, form.scores).winner
    return chance(winner.deciding, model.threshold) if winner else DASH


class Selection(StrEnum):
    TEST = "Test rows"
    TRAINING = "Training rows"
    WRONG = "Rows with a wrong answer"

    @classmethod
    def offered(cls, analysis: Analysis) -> list["Selection"]:
        return [each for each in cls if analysis.test or each is not cls.TEST]


@dataclass(frozen=True)
class Case:
    name: str
    values: str
    verdict: Verdict
    # Empty for the case that was typed in.
    actual: str = ""


class CaseList:
    """Each case is worked out only when it is asked for, so a million rows cost nothing."""

    def __init__(self, analysis: Analysis, selection: Selection, form: Form) -> None:
        self._analysis, model = analysis, analysis.model
        self._typed = []
        if form.scores is not None:
            values = wording.held_at(model, form.values, MOST_VALUES_NAMED)
            self._typed.append(Case("Typed in", values, Verdict.of(model, form.scores)))
        parts = {Selection.TEST: analysis.test, Selection.TRAINING: analysis.training}
        self._parts = [
            (part, np.flatnonzero((part.answers != part.actual) | (selection is which)))
            for which, part in parts.items()
            if part and selection in (which, Selection.WRONG)
        ]

    def __len__(self) -> int:
        return len(self._typed) + sum(len(places) for _, places in self._parts)

    def case(self, number: int) -> Case:
        if number < len(self._typed):
            return self._typed[number]
        number -= len(self._typed)
        if number >= len(self._parts[0][1]):
            number, (part, places) = number - len(self._parts[0][1]), self._parts[1]
        else:
            part, places = self._parts[0]
        place, model, table = int(places[number]), self._analysis.model, self._analysis.table
        inputs = model.encoder.read_rows(table, part.rows.indices[place : place + 1])
        values = {name: float(column[0]) for name, column in inputs.items()}
        return Case(
            table.place(int(part.rows.indices[place])).capitalize(),
            wording.held_at(model, values, MOST_VALUES_NAMED),
            Verdict.of(model, part.scores, place),
            model.classes[part.actual[place]],
        )

    def as_rows(self, count: int) -> list[tuple[str, ...]]:
        """The first cases as a flat table."""
        cases = [self.case(number) for number in range(count)]
        names = [vote.name for case in cases[:1] for vote in case.verdict.votes]
        rows = [
            (c.name, *(chance(v.deciding) for v in c.verdict.votes), c.verdict.answer, c.actual)
            for c in cases
        ]
        return [("", *names, "Answer", "Actually"), *rows]
