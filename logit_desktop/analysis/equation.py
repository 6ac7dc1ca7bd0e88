"""A model's whole calculation in original units, written out."""

import math

from logit_desktop.digits import brief
from logit_desktop.model import terms
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import CategoryPredictor
from logit_desktop.model.spec import Kind

# The printed equation gives z to within this, for each term, anywhere in the training range.
TOLERANCE = 5e-4


def equation_lines(model: Model) -> list[str]:
    encoder = model.encoder
    weights = (model.weights @ encoder.to_original_units.T).tolist()
    if model.kind is Kind.ORDINAL:
        lines = [f"z = {_sum(encoder, 0, weights[0][1:]).removeprefix('0 + ').removeprefix('0 ')}"]
        lines += [
            f"Probability that {model.outcome} is {name} or lower:  "
            f"1 / (1 + exp(z{_signed(intercept, 1)}))"
            for name, (intercept, *_) in zip(model.classes, weights, strict=False)
        ]
    else:
        names = ["z"] if model.kind is Kind.BINARY else [f"z({e.event})" for e in model.equations]
        lines = [
            f"{name} = {_sum(encoder, first, rest)}"
            for name, (first, *rest) in zip(names, weights, strict=True)
        ]
        event = model.classes[1] if model.kind is Kind.BINARY else "that class"
        formula = "1 / (1 + exp(−z))"
        if model.kind is Kind.MULTINOMIAL:
            formula = f"exp(z) / (the sum of all classes' exp(z)), with z({model.classes[0]}) = 0"
        lines.append(f"Probability that {model.outcome} = {event}:  {formula}")
    return lines + _explanations(encoder)


def _sum(encoder: Encoder, intercept: float, slopes: list[float]) -> str:
    parts = (
        f"{_signed(slope, _largest(term, encoder))} × {symbol(term, encoder)}"
        for term, slope in zip(encoder.terms, slopes, strict=True)
        if slope
    )
    return enough_digits(intercept, 1) + "".join(parts)


def _explanations(encoder: Encoder) -> list[str]:
    splines = [term for term in encoder.terms if isinstance(term, terms.Spline)]
    lines = [f"{term.name} ={_cubes(term)}".replace("= +", "=") for term in splines]
    if splines:
        lines.append("(x)₊ is x where that is above 0, and otherwise 0.")
    if any(isinstance(term, terms.Level | terms.WasMissing) for term in encoder.terms):
        lines.append("A condition in square brackets counts 1 if it holds, and otherwise 0.")
    if filled := [each for each in encoder.predictors if each.had_gaps]:
        fills = (f"{each.name} = {each.value_text(each.typical)}" for each in filled)
        lines.append(f"A missing value counts as: {', '.join(fills)}.")
    return lines


def _cubes(spline: terms.Spline) -> str:
    return "".join(
        f"{_signed(multiple, 0, 9)} × ({spline.column}{_signed(-knot, 0, 12) * bool(knot)})₊³"
        for multiple, knot in spline.cubes
    )


def symbol(term: terms.AnyTerm, encoder: Encoder) -> str:
    if isinstance(term, terms.Product):
        return f"{symbol(term.left, encoder)} × {symbol(term.right, encoder)}"
    name = term.column
    match term, encoder.by_name[name]:
        case terms.Level(level=level, at_reference=0), _:
            return f"[{name} = {level}]"
        case terms.Level(level=level), CategoryPredictor(reference=reference):
            return f"([{name} = {level}] − [{name} = {reference}])"
        case terms.WasMissing(), _:
            return f"[{name} is missing]"
        case terms.Square(), _:
            return f"{name}²"
        case terms.Log(), _:
            return f"ln({name})"
    return term.name


def _largest(term: terms.AnyTerm, encoder: Encoder) -> float:
    if isinstance(term, terms.Product):
        return _largest(term.left, encoder) * _largest(term.right, encoder)
    if isinstance(term, terms.Level | terms.WasMissing):
        return 1
    number = term.number(encoder.by_name)
    if isinstance(term, terms.Log):
        return max(abs(math.log(number.lowest)), abs(math.log(number.highest)))
    if isinstance(term, terms.Spline):
        return 3 * (number.highest - number.lowest)
    largest = max(abs(number.lowest), abs(number.highest))
    return largest**2 if isinstance(term, terms.Square) else largest


def _signed(weight: float, largest_value: float, fewest: int = 4) -> str:
    return f" {'−' if weight < 0 else '+'} {enough_digits(abs(weight), largest_value, fewest)}"


def enough_digits(weight: float, largest_value: float, fewest: int = 4) -> str:
    """Large terms that nearly cancel, as a year and its square do, need many digits."""
    effect = max(abs(weight) * largest_value, TOLERANCE)
    digits = min(max(math.ceil(math.log10(effect / TOLERANCE)), fewest), 17)
    return brief(weight, digits).replace(",", "")
