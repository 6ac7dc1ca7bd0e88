"""From raw rows to the design matrix, with figures learned from the training rows alone."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

import numpy as np
from msgspec import Struct

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.data.columns import Column, NumberColumn
from logit_desktop.data.table import Table
from logit_desktop.digits import brief
from logit_desktop.messages import UserError, listed, quoted
from logit_desktop.model.predictors import (
    AnyPredictor,
    CategoryPredictor,
    Inputs,
    NumberPredictor,
)
from logit_desktop.model.spec import Coding, Spec
from logit_desktop.model.terms import Amount, AnyTerm, Level, Square

MOST_CODES_SHOWN = 8


class Encoder(Struct, frozen=True, dict=True):
    predictors: tuple[AnyPredictor, ...]
    terms: tuple[AnyTerm, ...]

    @classmethod
    def learn(cls, table: Table, rows: Indices, spec: Spec) -> "Encoder":
        predictors = tuple(_learn_predictor(table[name], rows, spec) for name in spec.predictors)
        return cls(predictors, tuple(term for each in predictors for term in _terms(each, spec)))

    @cached_property
    def by_name(self) -> dict[str, AnyPredictor]:
        return {predictor.name: predictor for predictor in self.predictors}

    def without(self, unwanted: Collection[AnyTerm]) -> "Encoder":
        """Drop terms, with the squares that rest on them and the predictors left with none."""
        terms = tuple(
            term
            for term in self.terms
            if term not in unwanted and Amount(term.column) not in unwanted
        )
        used = {term.column for term in terms}
        return Encoder(tuple(each for each in self.predictors if each.name in used), terms)

    def read_rows(self, table: Table, rows: Indices | slice = slice(None)) -> Inputs:
        return {each.name: each.read_column(table[each.name], rows) for each in self.predictors}

    def read_case(self, case: Mapping[str, object]) -> Inputs:
        absent = [name for name in self.by_name if case.get(name) is None]
        if absent:
            raise UserError(f"The model needs a value for {listed(map(quoted, absent))}.")
        inputs = {}
        for name, predictor in self.by_name.items():
            try:
                inputs[name] = np.array([predictor.read_value(case[name])])
            except UserError as error:
                raise UserError(f"{name}: {error}", code=error.notice.code) from None
        return inputs

    def evaluate(self, inputs: Inputs) -> Iterator[Vector]:
        """The design matrix, one column at a time."""
        for term in self.terms:
            yield term.evaluate(self.by_name[term.column], inputs[term.column])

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
        value = np.array([predictor.positions[level]])
        codes = (term.evaluate(predictor, value)[0] for term in self.terms if term.column == name)
        return f"{level} → {', '.join(map(brief, codes))}"

    @cached_property
    def to_original_units(self) -> Matrix:
        """The matrix A for which A · (normalized weights) gives the weights in original units."""
        places = {term: place for place, term in enumerate((None, *self.terms))}
        conversion = np.zeros((len(places), len(places)))
        conversion[0, 0] = 1
        for term in self.terms:
            for part, multiple in term.in_original_units(self.by_name[term.column]).items():
                conversion[places[part], places[term]] = multiple
        return conversion


def case_count(inputs: Inputs) -> int:
    return len(next(iter(inputs.values())))


def is_amount(column: Column, spec: Spec) -> bool:
    return isinstance(column, NumberColumn) and column.name not in spec.categorical


def _learn_predictor(column: Column, rows: Indices, spec: Spec) -> AnyPredictor:
    if isinstance(column, NumberColumn) and is_amount(column, spec):
        how = spec.normalization_of(column.name)
        return NumberPredictor.learn(column, column.values[rows], how)
    categories = column.categories
    reference = spec.references.get(column.name, "")
    return CategoryPredictor.learn(categories, categories.codes[rows], reference)


def _terms(predictor: AnyPredictor, spec: Spec) -> list[AnyTerm]:
    name = predictor.name
    if isinstance(predictor, NumberPredictor):
        return [Amount(name), Square(name)] if name in spec.squares else [Amount(name)]
    at_reference = -1 if spec.coding is Coding.EFFECT else 0
    return [
        Level(name, level, at_reference)
        for level in predictor.levels
        if level != predictor.reference
    ]
