"""From raw rows to the design matrix."""

import math
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

import numpy as np
from msgspec import Struct, structs

from logit_desktop.arrays import Indices, Mask, Matrix, Vector
from logit_desktop.data.table import Table
from logit_desktop.digits import brief
from logit_desktop.messages import UserError, listed, quoted
from logit_desktop.model.predictors import AnyPredictor, CategoryPredictor, Inputs
from logit_desktop.model.terms import AnyTerm, Level, Log

MOST_CODES_SHOWN = 8


class Encoder(Struct, frozen=True, dict=True):
    predictors: tuple[AnyPredictor, ...]
    terms: tuple[AnyTerm, ...]
    # Whether a missing value counts as the predictor's typical one.
    fills_gaps: bool = False

    @cached_property
    def by_name(self) -> dict[str, AnyPredictor]:
        return {predictor.name: predictor for predictor in self.predictors}

    @cached_property
    def groups(self) -> dict[str, list[int]]:
        """The positions of each predictor's terms, and of each interaction's."""
        groups: dict[str, list[int]] = {}
        for place, term in enumerate(self.terms):
            groups.setdefault(term.group, []).append(place)
        return groups

    @cached_property
    def logged(self) -> set[str]:
        return {term.column for term in self.terms if isinstance(term, Log)}

    def without(self, unwanted: Collection[AnyTerm]) -> "Encoder":
        """Drop terms, with those that rest on them and the predictors left with none."""
        terms = tuple(
            term
            for term in self.terms
            if not any(part in unwanted for part in term.in_original_units(self.by_name))
        )
        used = {column for term in terms for column in term.columns}
        predictors = tuple(each for each in self.predictors if each.name in used)
        return structs.replace(self, predictors=predictors, terms=terms)

    def read_rows(self, table: Table, rows: Indices | None = None) -> Inputs:
        return {each.name: each.read_column(table[each.name], rows) for each in self.predictors}

    def is_usable(self, name: str, values: Vector) -> Mask:
        """Which of a predictor's values the model can answer for."""
        is_known = np.isfinite(values) & (values > 0 if name in self.logged else True)
        return is_known | np.isnan(values) if self.fills_gaps else is_known

    def usable_rows(self, inputs: Inputs) -> Mask:
        usable = np.ones(case_count(inputs), bool)
        for name in self.by_name:
            usable &= self.is_usable(name, inputs[name])
        return usable

    def read_value(self, name: str, value: object) -> float:
        """One value of a typed case. It may be left empty only where training rows had gaps too."""
        predictor = self.by_name[name]
        if is_blank(value) and predictor.had_gaps:
            return math.nan
        number = predictor.read_value(value)
        if name in self.logged and number <= 0:
            raise UserError("The model takes the logarithm of this, so it must be above 0.")
        return number

    def read_case(self, case: Mapping[str, object]) -> Inputs:
        absent = [
            n for n, each in self.by_name.items() if case.get(n) is None and not each.had_gaps
        ]
        # Leaving a name out is more often a slip than a statement that the value is unknown.
        absent += [name for name in self.by_name if name not in case and name not in absent]
        if absent:
            raise UserError(f"The model needs a value for {listed(map(quoted, absent))}.")
        inputs = {}
        for name in self.by_name:
            try:
                inputs[name] = np.array([self.read_value(name, case[name])])
            except UserError as error:
                raise UserError(f"{name}: {error}", code=error.notice.code) from None
        return inputs

    def typical_inputs(self, count: int = 1) -> dict[str, Vector]:
        return {each.name: np.full(count, each.typical) for each in self.predictors}

    def evaluate(self, inputs: Inputs) -> Iterator[Vector]:
        """The design matrix, one column at a time."""
        for term in self.terms:
            yield term.evaluate(self.by_name, inputs)

    def design(self, inputs: Inputs) -> Matrix:
        design = np.empty((case_count(inputs), len(self.terms)), order="F")
        for position, column in enumerate(self.evaluate(inputs)):
            design[:, position] = column
        return design

    def coding_text(self, name: str, level: str) -> str:
        """A level's values in its category's terms, as in "black → 1, 0"."""
        predictor = self.by_name[name]
        assert isinstance(predictor, CategoryPredictor)
        if level not in predictor.positions or len(predictor.levels) > MOST_CODES_SHOWN:
            return level
        case = {name: np.array([predictor.positions[level]])}
        terms = (term for term in self.terms if isinstance(term, Level) and term.column == name)
        return f"{level} → {', '.join(brief(t.evaluate(self.by_name, case)[0]) for t in terms)}"

    @cached_property
    def to_original_units(self) -> Matrix:
        """The matrix A for which A · (normalized weights) gives the weights in original units."""
        places = {term: place for place, term in enumerate((None, *self.terms))}
        conversion = np.zeros((len(places), len(places)))
        conversion[0, 0] = 1
        for term in self.terms:
            for part, multiple in term.in_original_units(self.by_name).items():
                conversion[places[part], places[term]] = multiple
        return conversion


def case_count(inputs: Inputs) -> int:
    return len(next(iter(inputs.values())))


def is_blank(value: object) -> bool:
    return value is None or value != value or not str(value).strip()
