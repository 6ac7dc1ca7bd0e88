"""The cases that the user kept, as the present model answers them."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logit_desktop.analysis.cases import leading_chance
from logit_desktop.analysis.form import Form, KeptCase, read_form
from logit_desktop.analysis.scoring import answer_columns
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.data.columns import Column, NumberColumn, TextColumn
from logit_desktop.data.names import distinct_names
from logit_desktop.data.table import Table
from logit_desktop.digits import DASH, chances, exact
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import AnyPredictor, NumberPredictor

MOST_KEPT = 500


def next_name(model: Model, kept: Sequence[KeptCase]) -> str:
    taken = {case.name for case in kept}
    names = (f"{model.noun.capitalize()} {n}" for n in range(len(kept) + 1, 2 * len(kept) + 2))
    return next(name for name in names if name not in taken)


class AnsweredCases:
    def __init__(
        self, model: Model, kept: tuple[KeptCase, ...], former: "AnsweredCases | None" = None
    ) -> None:
        """Answers that `former` has from the same model are not worked out again."""
        self.model, self.kept = model, kept
        known = former._forms if former and former.model is model else {}
        self._forms: dict[int, Form] = {
            id(case): known.get(id(case)) or read_form(model, case.typed) for case in kept
        }
        self.forms = [self._forms[id(case)] for case in kept]

    def to_compare(self) -> ResultTable:
        """The answers come first, as there may be more values than fit."""
        model, rows = self.model, []
        for case, form in zip(self.kept, self.forms, strict=True):
            answer: tuple[str, ...] = (form.waiting, DASH, DASH)
            if found := form.prediction:
                answer = (
                    found.prediction,
                    leading_chance(model, form),
                    chances(found.interval or ()),
                )
            values = (_cell(each, case, form) for each in model.encoder.predictors)
            rows.append((case.name, *answer, *values))
        titles = (each.title for each in model.encoder.predictors)
        headers = ("Name", "Answer", "Probability", "95 % interval", *titles)
        return ResultTable("Kept cases", headers, tuple(rows), word_columns=2)

    def to_export(self) -> Table:
        """With every digit, and with the column names that scoring a file expects and gives."""
        model, found = self.model, [form.prediction for form in self.forms]
        columns = [_texts("name", [case.name for case in self.kept])]
        for each in model.encoder.predictors:
            if isinstance(each, NumberPredictor):
                columns.append(_numbers(each.name, [f.values.get(each.name) for f in self.forms]))
            else:
                columns.append(_texts(each.name, [c.typed.get(each.name, "") for c in self.kept]))
        inputs = {
            name: np.array([form.values.get(name, math.nan) for form in self.forms])
            for name in model.encoder.by_name
        }
        columns += answer_columns(model, inputs, np.array([each is not None for each in found]))
        if any(p and p.interval for p in found):
            for end, name in enumerate(("lower_95", "upper_95")):
                columns.append(
                    _numbers(name, [p and p.interval and p.interval[end] for p in found])
                )
        remarks = [
            " ".join([form.waiting, *(f"{name}: {text}" for name, text in form.cautions.items())])
            for form in self.forms
        ]
        if any(each.strip() for each in remarks):
            columns.append(_texts("problem", [each.strip() for each in remarks]))
        # The predictors keep their names, so that the file can be scored again.
        first, *others = (column.name for column in columns)
        *others, first = distinct_names([*others, first])
        named = (replace(c, name=name) for c, name in zip(columns, [first, *others], strict=True))
        return Table("Kept cases", tuple(named))


def _cell(predictor: AnyPredictor, case: KeptCase, form: Form) -> str:
    value = form.values.get(predictor.name, math.nan)
    if isinstance(predictor, NumberPredictor) and value == value:
        return exact(value)
    return case.typed.get(predictor.name, "").strip() or DASH


def _texts(name: str, cells: list[str]) -> Column:
    return TextColumn(name=name, values=np.array(cells, dtype=object))


def _numbers(name: str, cells: Sequence[object]) -> Column:
    return NumberColumn(name=name, values=np.array(cells, dtype=np.float64))
