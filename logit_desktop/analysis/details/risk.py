"""Predicted risk along one predictor, with the others held at their typical values."""

import math
from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.validity import first_obstacle, sentences
from logit_desktop.analysis.effects import telling_values
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.arrays import Indices, Vector
from logit_desktop.digits import chance, chances, round_values
from logit_desktop.jobs import Job, Progress
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import AnyPredictor, CategoryPredictor, Inputs
from logit_desktop.model.spec import Kind
from logit_desktop.model.terms import Product

POINTS = 80
MOST_STATED = 10
MOST_LEVELS = 40
MOST_PARTNER_LEVELS = 8
MOST_HELD_NAMED = 20


@dataclass(frozen=True, eq=False)
class Curve:
    event: str
    # The interaction partner's value, as in "smoke = yes", or nothing.
    setting: str
    risks: Vector
    limits: tuple[Vector, Vector] | None
    # As shares of all classes' risks, which differ from `risks` under one-vs-all alone.
    rescaled: Vector

    def cells(self, place: int) -> tuple[str, str]:
        """The risk at one of the values, and its interval."""
        return chance(self.risks[place]), chances([limit[place] for limit in self.limits or ()])


@dataclass(frozen=True, eq=False)
class RiskCurves:
    predictor: AnyPredictor
    partner: AnyPredictor | None
    # Amounts, or positions among the levels.
    values: Vector
    # The places of the round ones, which the table gives.
    stated: Indices
    held: dict[str, float]
    curves: tuple[Curve, ...]


def partners(model: Model, name: str) -> list[str]:
    """The predictors that interact with this one."""
    pairs = (t.columns for t in model.encoder.terms if isinstance(t, Product) and name in t.columns)
    return list({other: None for pair in pairs for other in pair if other != name})


def risk_curves(model: Model, name: str, partner: str | None = None) -> Job[RiskCurves]:
    encoder = model.encoder
    curves: list[Curve] = []
    values, stated = values_along(encoder.by_name[name])
    inputs = encoder.typical_inputs(len(values)) | {name: values}
    other = encoder.by_name[partner] if partner else None
    for level in telling_values(other)[:MOST_PARTNER_LEVELS] if other else [math.nan]:
        yield Progress("Working out the risks")
        setting = ""
        if other:
            inputs[other.name] = np.full(len(values), float(level))
            setting = other.setting_text(level)
        curves += class_curves(model, inputs, setting)
    held = {p.name: p.typical for p in encoder.predictors if p.name not in (name, partner)}
    return RiskCurves(encoder.by_name[name], other, values, stated, held, tuple(curves))


def class_curves(model: Model, inputs: Inputs, setting: str = "") -> list[Curve]:
    """For each class that has a probability of its own, through these cases."""
    scores, limits = model.score(inputs), model.limits(inputs)
    return [
        Curve(
            event,
            setting,
            scores.own[at],
            limits and (limits[0][at], limits[1][at]),
            scores.probabilities[model.classes.index(event)],
        )
        for at, event in enumerate(model.events)
    ]


def values_along(predictor: AnyPredictor, reach: float = math.nan) -> tuple[Vector, Indices]:
    """Over the training range and on to `reach`, with the places of the round values."""
    if isinstance(predictor, CategoryPredictor):
        places = np.arange(min(len(predictor.levels), MOST_LEVELS))
        return places.astype(np.float64), places
    ends = [predictor.lowest, predictor.highest, *[reach] * math.isfinite(reach)]
    low, high = min(ends), max(ends)
    stated = np.union1d(round_values(low, high, MOST_STATED), [predictor.typical])
    values = np.union1d(np.linspace(low, high, POINTS), stated).astype(np.float64)
    return values, np.searchsorted(values, stated)


def risk_note(analysis: Analysis, found: RiskCurves) -> str:
    """What is held, and what is not shown."""
    model, notes = analysis.model, []
    held = [model.encoder.by_name[name].setting_text(value) for name, value in found.held.items()]
    if len(held) > MOST_HELD_NAMED:
        held[MOST_HELD_NAMED:] = [f"and {len(held) - MOST_HELD_NAMED:,} more"]
    if held:
        notes.append(f"The others are held at their median or commonest: {', '.join(held)}.")
    if reason := first_obstacle(analysis.attempt):
        notes.append(f"There are no intervals, because {reason}.")
    if model.kind is Kind.ONE_VS_ALL:
        notes.append("Each risk is from that class's own model, before rescaling to add up to 1.")
    for each, most in ((found.predictor, MOST_LEVELS), (found.partner, MOST_PARTNER_LEVELS)):
        if isinstance(each, CategoryPredictor) and len(each.levels) > most:
            notes.append(f"Only the first {most} levels of {each.shown_name} are shown.")
    return sentences(*notes)


def risk_table(analysis: Analysis, found: RiskCurves) -> ResultTable:
    model, predictor = analysis.model, found.predictor
    name, has_classes = predictor.shown_name, model.kind is not Kind.BINARY
    is_rescaled = model.kind is Kind.ONE_VS_ALL
    rows = tuple(
        (
            *[curve.event] * has_classes,
            *filter(None, [curve.setting]),
            predictor.value_text(found.values[place]),
            *curve.cells(place),
            *[chance(curve.rescaled[place])] * is_rescaled,
        )
        for curve in found.curves
        for place in found.stated.tolist()
    )
    words = (*["Class"] * has_classes, *["At"] * bool(found.partner), name)
    headers = (*words, "Risk", "95 % interval", *["Rescaled"] * is_rescaled)
    of = "each class" if has_classes else f"{model.outcome} = {model.classes[1]}"
    note = risk_note(analysis, found)
    return ResultTable(f"Risk of {of}, by {name}", headers, rows, note, len(words))
