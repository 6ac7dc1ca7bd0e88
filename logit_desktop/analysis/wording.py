"""A model and its results in plain sentences."""

import math

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.attempt import Attempt
from logit_desktop.data.summary import Summary
from logit_desktop.digits import brief, duration, percent
from logit_desktop.engine import StopReason
from logit_desktop.messages import counted, listed, quoted
from logit_desktop.model.decision import NOT_RECOGNIZED, Rule
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import AnyPredictor, CategoryPredictor
from logit_desktop.model.spec import Kind
from logit_desktop.model.terms import AnyTerm, Level, Square

# The printed equation gives z to within this, for each term, anywhere in the training range.
EQUATION_TOLERANCE = 5e-4


def headline(analysis: Analysis) -> str:
    model = analysis.model
    judged = analysis.test or analysis.training
    which = "that it had not seen" if analysis.test else "that it was trained on"
    commonest = analysis.commonest_class
    return (
        f"Right for {judged.right:,} of {counted(judged.count, model.noun)} {which} "
        f"({percent(judged.accuracy)}); always answering {quoted(model.classes[commonest])} "
        f"gets {judged.class_counts[commonest]:,}."
    )


def basis(analysis: Analysis) -> str:
    """What the model answers, from which rows, and by which rule."""
    model = analysis.model
    text = f"{aim(model)}, learned from {counted(model.training_rows, model.noun)}. {rule(model)}"
    if analysis.test is None:
        text += " No rows were held out, so these figures flatter the model."
    return text


def aim(model: Model) -> str:
    if model.kind is Kind.BINARY:
        return f"The probability that {model.outcome} = {model.classes[1]}"
    return f"One yes/no model for each class of {model.outcome}"


def rule(model: Model) -> str:
    decision = model.decision
    if model.kind is Kind.BINARY:
        upper = f"{brief(100 * (decision.cutoff + decision.band))} %"
        text = f"The answer is {quoted(model.classes[1])} at {upper} or more"
        if decision.band:
            text += f", and undecided from {brief(100 * (decision.cutoff - decision.band))} %"
        return text + "."
    if decision.rule is Rule.HIGHEST:
        return "The class with the highest probability is the answer."
    order = " → ".join(model.classes[at] for at in decision.asking_order(model.classes))
    return (
        f"The models are asked in turn ({order}), and the first above 50 % is the answer. "
        f"If none is, the answer is {quoted(NOT_RECOGNIZED)}."
    )


def ending(attempt: Attempt) -> str:
    """As in "converged in 6 steps, 2 ms"."""
    link = "in" if attempt.reason is StopReason.CONVERGED else "after"
    return f"{attempt.reason} {link} {counted(attempt.steps, 'step')}, {duration(attempt.seconds)}"


def held_at(model: Model, values: dict[str, float]) -> str:
    """As in "age = 58 and sex = male"."""
    by_name = model.encoder.by_name
    return listed(f"{name} = {by_name[name].value_text(value)}" for name, value in values.items())


def column_facts(summary: Summary) -> list[str]:
    missing = f"{summary.missing:,}" if summary.missing else "none"
    facts = [f"{counted(summary.count, 'value')}, {missing} missing"]
    if numbers := summary.numbers:
        facts.append(f"Mean {brief(numbers.mean)}, SD {brief(numbers.sd)}")
        facts.append(f"Median {brief(numbers.median)}")
        facts.append(f"From {brief(numbers.minimum)} to {brief(numbers.maximum)}")
    if dates := summary.first_and_last_date:
        facts.append(f"From {dates[0]} to {dates[1]}")
    return facts


def equations(model: Model) -> list[str]:
    """The whole calculation in original units, a line for each step."""
    encoder = model.encoder
    lines = []
    for equation, weights in zip(model.equations, model.weights, strict=True):
        intercept, *slopes = (encoder.to_original_units @ weights).tolist()
        z = "z" if model.kind is Kind.BINARY else f"z({equation.event})"
        line = f"{z} = {_enough_digits(intercept, 1)}"
        for term, slope in zip(encoder.terms, slopes, strict=True):
            predictor = encoder.by_name[term.column]
            size = _enough_digits(abs(slope), _largest(term, predictor))
            line += f" {'−' if slope < 0 else '+'} {size} × {_symbol(term, predictor)}"
        lines.append(line)
    event = model.classes[1] if model.kind is Kind.BINARY else "that class"
    lines.append(f"Probability that {model.outcome} = {event}:  1 / (1 + exp(−z))")
    if any(isinstance(term, Level) for term in encoder.terms):
        lines.append("A condition in square brackets counts 1 if it holds, and otherwise 0.")
    return lines


def _symbol(term: AnyTerm, predictor: AnyPredictor) -> str:
    if isinstance(term, Level) and isinstance(predictor, CategoryPredictor):
        symbol = f"[{term.column} = {term.level}]"
        if term.at_reference:
            return f"({symbol} − [{term.column} = {predictor.reference}])"
        return symbol
    return f"{term.column}²" if isinstance(term, Square) else term.column


def _largest(term: AnyTerm, predictor: AnyPredictor) -> float:
    if isinstance(predictor, CategoryPredictor):
        return 1
    largest = max(abs(predictor.lowest), abs(predictor.highest))
    return largest**2 if isinstance(term, Square) else largest


def _enough_digits(weight: float, largest_value: float) -> str:
    """Large terms that nearly cancel, as a year and its square do, need many digits."""
    effect = max(abs(weight) * largest_value, EQUATION_TOLERANCE)
    digits = min(max(math.ceil(math.log10(effect / EQUATION_TOLERANCE)), 4), 17)
    return brief(weight, digits).replace(",", "")
