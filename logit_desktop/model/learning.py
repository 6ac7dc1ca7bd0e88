"""Learning an Encoder from training rows: ranges, levels, fills and knots, and so its terms."""

import numpy as np
from msgspec import structs

from logit_desktop.arrays import Vector
from logit_desktop.data.columns import Column, NumberColumn
from logit_desktop.data.table import Table
from logit_desktop.messages import UserError, quoted
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.predictors import AnyPredictor, CategoryPredictor, NumberPredictor
from logit_desktop.model.rows import Rows
from logit_desktop.model.spec import Coding, Gaps, Normalization, Shape, Spec
from logit_desktop.model.terms import (
    Amount,
    AnyTerm,
    Factor,
    Level,
    Log,
    Product,
    Spline,
    Square,
    WasMissing,
)
from logit_desktop.stats.knots import OUTER_KNOTS, place_knots
from logit_desktop.stats.passes import each_of
from logit_desktop.stats.weighted import mean_and_sd, ranked

# In standard deviations.
FAR_FROM_ZERO = 1000


def is_amount(column: Column, spec: Spec) -> bool:
    return isinstance(column, NumberColumn) and column.name not in spec.categorical


def learn_encoder(table: Table, training: Rows, spec: Spec) -> Encoder:
    if spec.knots not in OUTER_KNOTS:
        raise UserError(f"A spline takes from {min(OUTER_KNOTS)} to {max(OUTER_KNOTS)} knots.")
    columns = [table[name] for name in spec.predictors]
    learned = each_of(lambda column: _learn(column, training, spec), columns, len(training))
    predictors = [predictor for predictor, _ in learned]
    factors = {predictor.name: own for predictor, own in learned}
    terms: list[AnyTerm] = []
    for predictor in predictors:
        terms += factors[predictor.name]
        if predictor.had_gaps and spec.gaps is Gaps.FILL_AND_MARK:
            terms.append(WasMissing(predictor.name))
    for one, other in spec.interactions:
        terms += [Product(a, b) for a in factors.get(one, ()) for b in factors.get(other, ())]
    return Encoder(tuple(predictors), tuple(terms), fills_gaps=spec.gaps is not Gaps.LEAVE_OUT)


def _learn(column: Column, training: Rows, spec: Spec) -> tuple[AnyPredictor, list[Factor]]:
    name, rows = column.name, training
    if spec.gaps is not Gaps.LEAVE_OUT and column.missing.any():
        rows = training.part(~column.missing[training.indices])
    if not len(rows):
        raise UserError(f"No training row has a value in {quoted(name)}. Leave it out.")
    had_gaps = len(rows) < len(training)
    if not (isinstance(column, NumberColumn) and is_amount(column, spec)):
        category = _category(column, rows, spec, had_gaps)
        return category, _coded(category, spec.coding)
    values = column.values.take(rows.indices)
    number = _number(column, values, rows, spec.normalization_of(name), had_gaps)
    if _loses_digits(number, spec):
        number = structs.replace(number, center=number.mean)
    return number, _shaped(name, values, rows, spec)


def spline_terms(name: str, values: Vector, people: Vector | None, count: int) -> list[Spline]:
    """None, if the values are so few that fewer than three of the knots differ."""
    knots = tuple(place_knots(values, count, people).tolist())
    return [Spline(name, knots, piece) for piece in range(len(knots) - 2)]


def _number(
    column: Column, values: Vector, rows: Rows, how: Normalization, had_gaps: bool
) -> NumberPredictor:
    mean, sd, lowest, highest = spread = _spread(values, rows)
    center, scale = _center_and_scale(spread, how)
    return NumberPredictor(
        name=column.name,
        label=column.label,
        unit=column.unit,
        had_gaps=had_gaps,
        normalization=how,
        center=center,
        scale=scale,
        mean=mean,
        sd=sd,
        lowest=lowest,
        highest=highest,
        typical=_middle(values, rows),
    )


def _loses_digits(number: NumberPredictor, spec: Spec) -> bool:
    """Far from 0, a square or a product is nearly a multiple of its parts, unless it is centred."""
    in_product = any(number.name in pair for pair in spec.interactions)
    is_multiplied = in_product or spec.shape_of(number.name) is Shape.SQUARE
    return is_multiplied and abs(number.mean - number.center) > FAR_FROM_ZERO * number.sd


def _spread(values: Vector, rows: Rows) -> tuple[float, float, float, float]:
    lowest, highest = float(values.min()), float(values.max())
    mean, sd = mean_and_sd(values, rows.people) or (lowest, 0.0)
    return mean, sd if lowest < highest else 0.0, lowest, highest


def _center_and_scale(spread: tuple[float, ...], how: Normalization) -> tuple[float, float]:
    mean, sd, lowest, highest = spread
    return {
        Normalization.GAUSSIAN: (mean, sd or 1.0),
        Normalization.MIN_MAX: (lowest, highest - lowest or 1.0),
        Normalization.NONE: (0.0, 1.0),
    }[how]


def _middle(values: Vector, rows: Rows) -> float:
    """The median, but a value that occurs, so that a column of 0 and 1 is never held at a half."""
    return float(ranked(values, np.array([rows.count // 2]), rows.people)[0])


def _shaped(name: str, values: Vector, rows: Rows, spec: Spec) -> list[Factor]:
    match spec.shape_of(name):
        case Shape.SQUARE:
            return [Amount(name), Square(name)]
        case Shape.SPLINE:
            return [Amount(name), *spline_terms(name, values, rows.people, spec.knots)]
        case Shape.LOG:
            spread = _spread(np.log(values), rows)
            return [Log(name, *_center_and_scale(spread, spec.normalization_of(name)))]
    return [Amount(name)]


def _category(column: Column, rows: Rows, spec: Spec, had_gaps: bool) -> CategoryPredictor:
    """Keep the levels that these rows have. An absent reference gives way to the first."""
    known = column.categories.levels
    counts = np.bincount(column.categories.codes.take(rows.indices), rows.people, len(known))
    levels = tuple(level for level, count in zip(known, counts, strict=True) if count)
    reference = spec.references.get(column.name, "")
    return CategoryPredictor(
        name=column.name,
        label=column.label,
        had_gaps=had_gaps,
        levels=levels,
        reference=reference if reference in levels else levels[0],
        commonest=known[counts.argmax()],
    )


def _coded(category: CategoryPredictor, coding: Coding) -> list[Factor]:
    at_reference = -1 if coding is Coding.EFFECT else 0
    others = (level for level in category.levels if level != category.reference)
    return [Level(category.name, level, at_reference) for level in others]
