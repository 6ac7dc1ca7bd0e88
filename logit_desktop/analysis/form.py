"""What a model makes of the text typed so far into its form."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from logit_desktop.digits import exact
from logit_desktop.messages import UserError, listed
from logit_desktop.model.model import Model, Prediction
from logit_desktop.model.predictors import AnyPredictor, NumberPredictor
from logit_desktop.model.scores import Scores

# A typical value is filled in to this many digits beyond the first of its SD.
SD_DIGITS = 5


@dataclass(frozen=True, eq=False)
class Form:
    # By column: what could be read, why the rest could not, and what deserves a second look.
    values: dict[str, float]
    errors: dict[str, str]
    cautions: dict[str, str]
    # There is an answer only once every field is valid. Until then, `waiting` says why not.
    prediction: Prediction | None = None
    scores: Scores | None = None
    waiting: str = ""


@dataclass(frozen=True)
class KeptCase:
    """As it was typed, so that any later model can answer for it."""

    name: str
    typed: dict[str, str]


def read_form(model: Model, typed: Mapping[str, str]) -> Form:
    values, errors, cautions, empty = {}, {}, {}, []
    for name, predictor in model.encoder.by_name.items():
        if not typed.get(name, "").strip() and not predictor.had_gaps:
            empty.append(predictor.shown_name)
            continue
        try:
            values[name] = model.encoder.read_value(name, typed.get(name))
        except UserError as error:
            errors[name] = str(error)
        else:
            if isinstance(predictor, NumberPredictor) and (text := predictor.caution(values[name])):
                cautions[name] = text
    if errors:
        names = (model.encoder.by_name[name].shown_name for name in errors)
        return Form(values, errors, cautions, waiting=f"Correct {listed(names, most=4)}.")
    if empty:
        return Form(values, errors, cautions, waiting=f"Fill in {listed(empty, most=4)}.")
    if not any(typed.get(name, "").strip() for name in values):
        return Form(values, errors, cautions, waiting="Fill in what is known.")
    inputs = {name: np.array([value]) for name, value in values.items()}
    scores = model.score(inputs)
    try:
        prediction = model.prediction_for(inputs, scores)
    except UserError as error:
        return Form(values, errors, cautions, waiting=str(error))
    return Form(values, errors, cautions, prediction, scores)


def field_hint(predictor: AnyPredictor, typed: str, form: Form) -> str:
    """The value that was read, in a form that cannot be misread, and the range in training."""
    if not isinstance(predictor, NumberPredictor):
        return ""
    seen = f"{predictor.range_text} in training"
    if not typed.strip() or predictor.name not in form.values:
        return seen
    read = f"Read as {exact(form.values[predictor.name])} {predictor.unit}".strip()
    return f"{read}\n{seen}"


def _typical_text(predictor: NumberPredictor) -> str:
    """Without the trail of digits that a computed column has, as in 0.320000000000164."""
    decimals = SD_DIGITS - math.floor(math.log10(predictor.sd or 1))
    short = round(predictor.typical, max(decimals, 0))
    is_usable = predictor.sd and predictor.lowest <= short <= predictor.highest
    return exact(short if is_usable else predictor.typical)


def typical_case(model: Model) -> dict[str, str]:
    return {
        each.name: _typical_text(each) if isinstance(each, NumberPredictor) else each.commonest
        for each in model.encoder.predictors
    }
