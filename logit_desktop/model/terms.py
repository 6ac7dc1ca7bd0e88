"""The columns of the design matrix, as plain data that numpy evaluates and equations print."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from msgspec import Struct

from logit_desktop.arrays import Vector
from logit_desktop.model.predictors import AnyPredictor, CategoryPredictor, Inputs, NumberPredictor

INTERCEPT = "(Intercept)"

Predictors: TypeAlias = Mapping[str, AnyPredictor]


class Term(Struct, frozen=True, tag_field="type"):
    column: str

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.column,)

    @property
    def group(self) -> str:
        """The predictor, or the interaction, that it belongs to."""
        return ":".join(self.columns)

    def number(self, predictors: Predictors) -> NumberPredictor:
        predictor = predictors[self.column]
        assert isinstance(predictor, NumberPredictor)
        return predictor

    def values(self, predictors: Predictors, inputs: Inputs) -> Vector:
        return predictors[self.column].filled(inputs[self.column])


class Amount(Term, frozen=True, tag="amount"):
    """A normalized number."""

    @property
    def name(self) -> str:
        return self.column

    def evaluate(self, predictors: Predictors, inputs: Inputs) -> Vector:
        return self.number(predictors).normalize(self.values(predictors, inputs))

    def in_original_units(self, predictors: Predictors) -> "Expansion":
        number = self.number(predictors)
        return {self: 1 / number.scale, None: -number.center / number.scale}


class Square(Term, frozen=True, tag="square"):
    """The square of a normalized number. Squaring a year or an income first would lose digits."""

    @property
    def name(self) -> str:
        return f"{self.column}^2"

    def evaluate(self, predictors: Predictors, inputs: Inputs) -> Vector:
        return np.square(Amount(self.column).evaluate(predictors, inputs))

    def in_original_units(self, predictors: Predictors) -> "Expansion":
        amount = Amount(self.column)
        line = amount.in_original_units(predictors)
        slope, offset = line[amount], line[None]
        return {self: slope**2, amount: 2 * slope * offset, None: offset**2}


class Log(Term, frozen=True, tag="log"):
    """(ln x − center) / scale, in place of x."""

    center: float
    scale: float

    @property
    def name(self) -> str:
        return f"log({self.column})"

    def evaluate(self, predictors: Predictors, inputs: Inputs) -> Vector:
        return (np.log(self.values(predictors, inputs)) - self.center) / self.scale

    def in_original_units(self, predictors: Predictors) -> "Expansion":
        return {self: 1 / self.scale, None: -self.center / self.scale}


class Spline(Term, frozen=True, tag="spline"):
    """One curved piece of a restricted cubic spline, in Harrell's form, over the column's scale.

    The piece is the sum of multiple × max(x − knot, 0)³ over its `cubes`.
    """

    knots: tuple[float, ...]
    piece: int

    @property
    def name(self) -> str:
        return self.column + "'" * (self.piece + 1)

    @property
    def cubes(self) -> list[tuple[float, float]]:
        """Each as (multiple, knot). Past the last knot they add up to a straight line."""
        knot, (before_last, last) = self.knots[self.piece], self.knots[-2:]
        unit, gap = (last - self.knots[0]) ** -2, last - before_last
        return [
            (unit, knot),
            (-unit * (last - knot) / gap, before_last),
            (unit * (before_last - knot) / gap, last),
        ]

    def evaluate(self, predictors: Predictors, inputs: Inputs) -> Vector:
        values, last = self.values(predictors, inputs), self.knots[-1]
        # The straight line is written out, since far out the cubes cancel and lose their digits.
        within = np.minimum(values, last)
        slope = sum(3 * multiple * (last - knot) ** 2 for multiple, knot in self.cubes)
        piece = slope * (values - within)
        for multiple, knot in self.cubes[:2]:
            past = np.maximum(within - knot, 0)
            piece += multiple * past * past * past
        return piece / self.number(predictors).scale

    def in_original_units(self, predictors: Predictors) -> "Expansion":
        return {self: 1 / self.number(predictors).scale}


class Level(Term, frozen=True, tag="level"):
    """1 at one level of a category, `at_reference` at its reference level, and otherwise 0."""

    level: str
    at_reference: int = 0

    @property
    def name(self) -> str:
        return f"{self.column}={self.level}"

    def evaluate(self, predictors: Predictors, inputs: Inputs) -> Vector:
        category, values = predictors[self.column], self.values(predictors, inputs)
        assert isinstance(category, CategoryPredictor)
        coded: Vector = (values == category.positions[self.level]).astype(np.float64)
        if self.at_reference:
            coded[values == category.positions[category.reference]] = self.at_reference
        return coded

    def in_original_units(self, predictors: Predictors) -> "Expansion":
        return {self: 1.0}


class WasMissing(Term, frozen=True, tag="was-missing"):
    """1 where the column's value had to be filled in."""

    @property
    def name(self) -> str:
        return f"missing({self.column})"

    def evaluate(self, predictors: Predictors, inputs: Inputs) -> Vector:
        return np.isnan(inputs[self.column]).astype(np.float64)

    def in_original_units(self, predictors: Predictors) -> "Expansion":
        return {self: 1.0}


Factor: TypeAlias = Amount | Square | Log | Spline | Level


class Product(Struct, frozen=True, tag_field="type", tag="product"):
    """One term of a two-way interaction."""

    left: Factor
    right: Factor

    @property
    def name(self) -> str:
        return f"{self.left.name}:{self.right.name}"

    @property
    def columns(self) -> tuple[str, ...]:
        return self.left.column, self.right.column

    @property
    def group(self) -> str:
        return ":".join(self.columns)

    def evaluate(self, predictors: Predictors, inputs: Inputs) -> Vector:
        return self.left.evaluate(predictors, inputs) * self.right.evaluate(predictors, inputs)

    def in_original_units(self, predictors: Predictors) -> "Expansion":
        return {
            _times(left, right): one * other
            for left, one in self.left.in_original_units(predictors).items()
            for right, other in self.right.in_original_units(predictors).items()
        }


def _times(left: "AnyTerm | None", right: "AnyTerm | None") -> "AnyTerm | None":
    if isinstance(left, Factor) and isinstance(right, Factor):
        return Product(left, right)
    return right if left is None else left


AnyTerm: TypeAlias = Factor | WasMissing | Product

# A term as a sum of multiples of terms that are not normalized. None is the constant.
Expansion: TypeAlias = dict[AnyTerm | None, float]
