"""One case's probability, if one of its values were different."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from logit_desktop.analysis.details.risk import RiskCurves, class_curves, values_along
from logit_desktop.model.decision import Rule
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind


def what_if(model: Model, case: Mapping[str, float], name: str) -> RiskCurves:
    """Along the training range, and on to the case's own value. The risks are those of the form."""
    predictor = model.encoder.by_name[name]
    values, stated = values_along(predictor, case[name])
    inputs = {each: np.full(len(values), value) for each, value in case.items()} | {name: values}
    curves = class_curves(model, inputs)
    if model.kind is Kind.ONE_VS_ALL and model.rule is Rule.HIGHEST:
        # The limits are of each model's own probability, and do not hold once it is rescaled.
        curves = [replace(each, risks=each.rescaled, limits=None) for each in curves]
    held = {each: value for each, value in case.items() if each != name}
    return RiskCurves(predictor, None, values, stated, held, tuple(curves))
