"""One case's probability, if one of its values were different."""

import math
from collections.abc import Mapping

import numpy as np

from logit_desktop.analysis.details.risk import MOST_LEVELS, POINTS, Curve, RiskCurves
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import NumberPredictor

MARKED = 8


def what_if(model: Model, case: Mapping[str, float], name: str) -> RiskCurves:
    """Along the training range, and on to the case's own value. The risks are those of the form."""
    predictor, own = model.encoder.by_name[name], case[name]
    if isinstance(predictor, NumberPredictor):
        ends = [predictor.lowest, predictor.highest, *[own] * math.isfinite(own)]
        values = np.linspace(min(ends), max(ends), POINTS)
    else:
        values = np.arange(min(len(predictor.levels), MOST_LEVELS), dtype=np.float64)
    inputs = {each: np.full(len(values), value) for each, value in case.items()} | {name: values}
    scores = model.score(inputs)
    risks = model.deciding_probabilities(scores)
    # Limits are of each model's own probability, which one-vs-all may go on to rescale.
    limits = model.limits(inputs) if risks is scores.own else None
    curves = tuple(
        Curve(event, "", risks[at], limits and (limits[0][at], limits[1][at]), risks[at])
        for at, event in enumerate(model.events)
    )
    held = {each: value for each, value in case.items() if each != name}
    return RiskCurves(predictor, None, values, np.arange(0, POINTS, MARKED), held, curves)
