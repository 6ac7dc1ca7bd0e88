"""The columns of the design matrix, as plain data that numpy evaluates and equations print."""

from typing import TypeAlias

import numpy as np
from msgspec import Struct

from logit_desktop.arrays import Vector
from logit_desktop.model.predictors import AnyPredictor, CategoryPredictor, NumberPredictor

INTERCEPT = "(Intercept)"


class Term(Struct, frozen=True, tag_field="type"):
    column: str


class Amount(Term, frozen=True, tag="amount"):
    """A normalized number."""

    @property
    def name(self) -> str:
        return self.column

    def evaluate(self, predictor: AnyPredictor, values: Vector) -> Vector:
        assert isinstance(predictor, NumberPredictor)
        return predictor.normalize(values)

    def in_original_units(self, predictor: AnyPredictor) -> "Expansion":
        assert isinstance(predictor, NumberPredictor)
        return {self: 1 / predictor.scale, None: -predictor.center / predictor.scale}


class Square(Term, frozen=True, tag="square"):
    """The square of a normalized number. Squaring a year or an income first would lose digits."""

    @property
    def name(self) -> str:
        return f"{self.column}^2"

    def evaluate(self, predictor: AnyPredictor, values: Vector) -> Vector:
        return np.square(Amount(self.column).evaluate(predictor, values))

    def in_original_units(self, predictor: AnyPredictor) -> "Expansion":
        amount = Amount(self.column)
        line = amount.in_original_units(predictor)
        slope, offset = line[amount], line[None]
        return {self: slope**2, amount: 2 * slope * offset, None: offset**2}


class Level(Term, frozen=True, tag="level"):
    """1 at one level of a category, `at_reference` at its reference level, and otherwise 0."""

    level: str
    at_reference: int = 0

    @property
    def name(self) -> str:
        return f"{self.column}={self.level}"

    def evaluate(self, predictor: AnyPredictor, values: Vector) -> Vector:
        assert isinstance(predictor, CategoryPredictor)
        coded: Vector = (values == predictor.positions[self.level]).astype(np.float64)
        if self.at_reference:
            coded[values == predictor.positions[predictor.reference]] = self.at_reference
        return coded

    def in_original_units(self, predictor: AnyPredictor) -> "Expansion":
        return {self: 1.0}


AnyTerm: TypeAlias = Amount | Square | Level

# A term as a sum of multiples of terms that are not normalized. None is the constant.
Expansion: TypeAlias = dict[AnyTerm | None, float]
