"""What a model knows about each of its columns, and how it reads new values of them."""

import math
import re
from collections.abc import Mapping
from functools import cached_property
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from logit_desktop.arrays import Indices, Mask, Vector
from logit_desktop.data.columns import Column, NumberColumn
from logit_desktop.data.levels import LevelFinder
from logit_desktop.data.typed_number import read_typed_number
from logit_desktop.data.units import stated_unit
from logit_desktop.digits import brief, exact
from logit_desktop.messages import UserError, quoted
from logit_desktop.model.spec import Normalization

UNUSUAL_SDS = 4
MISTAKEN_SDS = 10
UNKNOWN = math.inf
GROUPED_BY_POINT = r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3}"

# By predictor: amounts in raw units, or positions among its levels. NaN marks a gap in either,
# and UNKNOWN a cell that holds something else.
Inputs: TypeAlias = Mapping[str, Vector]


class Predictor(Struct, frozen=True, dict=True, kw_only=True, tag_field="type"):
    name: str
    label: str = ""
    unit: str = ""
    # Whether some training rows had their value filled in.
    had_gaps: bool = False

    @property
    def shown_name(self) -> str:
        return self.label or self.name

    @property
    def title(self) -> str:
        return f"{self.shown_name} ({self.unit})" if self.unit else self.shown_name

    def value_text(self, value: float) -> str:
        raise NotImplementedError

    def setting_text(self, value: float) -> str:
        """As in "age = 58 years"."""
        return f"{self.shown_name} = {self.value_text(value)}"


class NumberPredictor(Predictor, frozen=True, tag="number"):
    """An amount, which enters the model as (value − center) / scale."""

    normalization: Normalization
    center: float
    scale: float
    mean: float
    sd: float
    lowest: float
    highest: float
    typical: float

    def filled(self, values: Vector) -> Vector:
        return _filled(values, self.typical)

    def normalize(self, values: Vector) -> Vector:
        return (values - self.center) / self.scale

    def read_column(self, column: Column, rows: Indices | None) -> Vector:
        if not isinstance(column, NumberColumn):
            raise UserError(f"The model needs numbers in {quoted(self.name)}, but it holds text.")
        if column.unit == "%" != self.unit and self.highest <= 1:
            raise UserError(
                f"{quoted(self.name)} is written in per cent here, but the model learned from "
                f"values of {self.range_text}. Write it the same way, without the % sign.",
                code="ambiguous",
            )
        values = _at(column.values, rows)
        if column.unreadable:
            return np.where(_at(column.is_unreadable, rows), UNKNOWN, values)
        return values

    @cached_property
    def typed_unit(self) -> str:
        """What may be typed after the number. A unit such as "1000" would pass for part of it."""
        unit = stated_unit(self.name, self.unit)
        return "" if re.match(r"[\d.,]|[eE][-+]?\d", unit) else unit

    def read_value(self, value: object) -> float:
        if isinstance(value, Real) and math.isfinite(value):
            return float(value)
        text = str(value).strip().removesuffix(self.typed_unit).strip()
        number = read_typed_number(text)
        # The app itself shows 45.300, but where only 45300 is in range the point groups thousands.
        if re.fullmatch(GROUPED_BY_POINT, text):
            grouped = float(text.replace(".", ""))
            if self.is_doubtful(number, grouped):
                decimal = exact(number) if text.endswith("0") else f"{text}0"
                raise UserError(
                    f"The point could mean two things: type {exact(grouped)} or {decimal}.",
                    code="ambiguous",
                )
        return number

    @property
    def has_two_values(self) -> bool:
        """Only then is the variance as large as the mean and the range allow."""
        return math.isclose(self.sd**2, (self.mean - self.lowest) * (self.highest - self.mean))

    def covers(self, values: Vector | float) -> Mask:
        return np.asarray((self.lowest <= values) & (values <= self.highest))

    def is_doubtful(self, taken: Vector | float, other: Vector | float) -> Mask:
        """Whether the training rows make the other reading the likelier one."""
        is_nearer = np.abs(other - self.typical) < np.abs(taken - self.typical)
        return np.asarray(~self.covers(taken) & (is_nearer | self.covers(other)))

    def value_text(self, value: float) -> str:
        return "unknown" if math.isnan(value) else f"{self.number_text(value)} {self.unit}".strip()

    @cached_property
    def range_text(self) -> str:
        return f"{self.number_text(self.lowest)} to {self.number_text(self.highest)}"

    def number_text(self, value: float) -> str:
        """With digits enough to tell values apart, however far from 0 the range lies."""
        span = self.highest - self.lowest
        extra = math.log10(max(abs(value) / span, 1)) if span > 0 and math.isfinite(value) else 0
        return brief(value, min(4 + int(extra), 15))

    def distance(self, value: float) -> float:
        """How many standard deviations a value lies from the training rows' mean."""
        # In a column of two values, a rare one is far out and yet perfectly ordinary.
        if not self.sd or (self.lowest == 0 and self.highest == 1 and value in (0, 1)):
            return 0.0
        return abs(value - self.mean) / self.sd

    def caution(self, value: float) -> str:
        """Why a value deserves a second look, or nothing."""
        distance = self.distance(value)
        if distance > MISTAKEN_SDS:
            return f"Likely a mistake: over {MISTAKEN_SDS} standard deviations from the mean."
        if distance > UNUSUAL_SDS:
            return f"Unusual: over {UNUSUAL_SDS} standard deviations from the mean."
        if value < self.lowest or value > self.highest:
            return f"Outside the training range, {self.range_text}."
        return ""


class CategoryPredictor(Predictor, frozen=True, tag="category"):
    levels: tuple[str, ...]
    reference: str
    commonest: str

    @property
    def typical(self) -> float:
        return self.positions[self.commonest]

    def filled(self, values: Vector) -> Vector:
        return _filled(values, self.typical)

    @cached_property
    def positions(self) -> dict[str, float]:
        return {level: float(position) for position, level in enumerate(self.levels)}

    @cached_property
    def _finder(self) -> LevelFinder:
        return LevelFinder(self.levels)

    def _position_of(self, text: str) -> float:
        level = self._finder.find(text)
        return UNKNOWN if level is None else self.positions[level]

    def read_column(self, column: Column, rows: Indices | None) -> Vector:
        categories = column.categories
        # The extra entry at the end is where a missing cell's code of −1 lands.
        positions = np.array([*map(self._position_of, categories.levels), math.nan])
        return positions.take(_at(categories.codes, rows))

    def read_value(self, value: object) -> float:
        return self.positions[self._finder.require(value, self.name)]

    def value_text(self, value: float) -> str:
        return "unknown" if math.isnan(value) else self.levels[int(value)]


def _at(values: NDArray[Any], rows: Indices | None) -> NDArray[Any]:
    return values if rows is None else values.take(rows)


def _filled(values: Vector, typical: float) -> Vector:
    gaps = np.isnan(values)
    return np.where(gaps, typical, values) if gaps.any() else values


AnyPredictor: TypeAlias = NumberPredictor | CategoryPredictor
