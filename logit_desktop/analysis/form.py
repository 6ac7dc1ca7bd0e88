"""What a model makes of the text typed so far into its form."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from logit_desktop.digits import exact
from logit_desktop.messages import UserError, listed
from logit_desktop.model.model import Model, Prediction
from logit_desktop.model.predictors import NumberPredictor
from logit_desktop.model.scores import Scores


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
    try:
        prediction = model.predict({name: typed.get(name) for name in values})
    except UserError as error:
        return Form(values, errors, cautions, waiting=str(error))
    scores = model.score({name: np.array([value]) for name, value in values.items()})
    return Form(values, errors, cautions, prediction, scores)


def typical_case(model: Model) -> dict[str, str]:
    return {
        each.name: exact(each.typical) if isinstance(each, NumberPredictor) else each.commonest
        for each in model.encoder.predictors
    }
