"""Odds ratios, each the contrast between two cases that differ in one predictor."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np

from logit_desktop.analysis.estimator import Estimator, Inference
from logit_desktop.analysis.problem import Problem
from logit_desktop.arrays import Matrix, Vector
from logit_desktop.digits import brief
from logit_desktop.jobs import Job
from logit_desktop.messages import listed
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.predictors import AnyPredictor, CategoryPredictor
from logit_desktop.model.spec import Kind
from logit_desktop.model.terms import AnyTerm, Level, Product, Spline, Square, WasMissing

MOST_SETTINGS = 12


@dataclass(frozen=True, eq=False)
class Contrast:
    predictor: AnyPredictor
    # Empty for "one unit more", which the user may want for another step.
    comparison: str
    # Under an interaction, the other predictors' values that it holds at.
    setting: str
    # Of an equation's weights.
    combination: Vector
    is_about_gaps: bool = False


@dataclass(frozen=True, eq=False)
class Effect:
    # Empty in an ordinal model, where it holds for being above any threshold.
    event: str
    contrast: Contrast
    # Of the log of the odds ratio.
    per_unit: Inference

    def describe(self, per: Mapping[str, float]) -> str:
        contrast = self.contrast
        step, unit = per.get(contrast.predictor.name, 1), contrast.predictor.unit
        amount = f"per {brief(step)} {unit}".strip() if step != 1 else "per unit"
        amount += f" ({unit})" if unit and step == 1 else ""
        return ", at ".join(filter(None, [contrast.comparison or amount, contrast.setting]))

    def log_odds(self, per: Mapping[str, float]) -> Inference:
        step = 1 if self.contrast.comparison else per.get(self.contrast.predictor.name, 1)
        return self.per_unit.times(step)


def effects(problem: Problem, estimator: Estimator) -> Job[list[Effect]]:
    if estimator.class_run.is_unbounded:
        return []
    blocks, found = problem.layout.blocks(estimator.class_run.event), []
    is_ordinal, asked = problem.layout.kind is Kind.ORDINAL, list(contrasts(problem.encoder))
    for block, contrast in product(blocks[:1] if is_ordinal else blocks, asked):
        direction = block.direction(contrast.combination, len(estimator.weights))
        inference = yield from estimator.infer(direction)
        found.append(Effect("" if is_ordinal else block.event, contrast, inference))
    return found


def contrasts(encoder: Encoder) -> Iterator[Contrast]:
    """None for a curve, whose odds ratio depends on where it starts."""
    touching: dict[str, dict[int, AnyTerm]] = {name: {} for name in encoder.by_name}
    for place, term in enumerate(encoder.terms, start=1):
        for name in term.columns:
            touching[name][place] = term
    for name, terms in touching.items():
        predictor = encoder.by_name[name]
        partners = {c: None for t in terms.values() if isinstance(t, Product) for c in t.columns}
        partners.pop(name, None)
        choices = [telling_values(encoder.by_name[partner]) for partner in partners]
        is_curved = any(isinstance(term, Square | Spline) for term in terms.values())
        if not is_curved and math.prod(map(len, choices)) <= MOST_SETTINGS:
            for values in product(*choices):
                yield from _at_setting(
                    encoder, predictor, terms, dict(zip(partners, values, strict=True))
                )
        for place, term in terms.items():
            if isinstance(term, WasMissing):
                combination = np.zeros(len(encoder.terms) + 1)
                combination[place] = 1
                comparison = f"missing against {predictor.value_text(predictor.typical)}"
                yield Contrast(predictor, comparison, "", combination, is_about_gaps=True)


def _at_setting(
    encoder: Encoder, predictor: AnyPredictor, terms: dict[int, AnyTerm], held: dict[str, float]
) -> Iterator[Contrast]:
    def design(values: Vector) -> Matrix:
        inputs = {name: np.full(len(values), value) for name, value in held.items()}
        rows = np.zeros((len(values), len(encoder.terms) + 1))
        for place, term in terms.items():
            rows[:, place] = term.evaluate(encoder.by_name, {**inputs, predictor.name: values})
        return rows

    setting = listed(f"{n} = {encoder.by_name[n].value_text(value)}" for n, value in held.items())
    if isinstance(predictor, CategoryPredictor):
        rows = design(np.arange(len(predictor.levels), dtype=np.float64))
        for term in terms.values():
            if isinstance(term, Level):
                reference = rows[predictor.levels.index(predictor.reference)]
                base = rows.mean(axis=0) if term.at_reference else reference
                against = "the levels' average" if term.at_reference else predictor.reference
                combination = rows[predictor.levels.index(term.level)] - base
                yield Contrast(predictor, f"{term.level} against {against}", setting, combination)
    elif predictor.name in encoder.logged:
        start, end = design(np.array([1.0, 2.0]) * predictor.typical)
        yield Contrast(predictor, "per doubling", setting, end - start)
    elif span := predictor.highest - predictor.lowest:
        start, end = design(np.array([predictor.lowest, predictor.highest]))
        yield Contrast(predictor, "", setting, (end - start) / span)


def telling_values(predictor: AnyPredictor) -> list[float]:
    """Every level; or the typical value, and one about a standard deviation to either side."""
    if isinstance(predictor, CategoryPredictor):
        return list(predictor.positions.values())
    if (predictor.lowest, predictor.highest) == (0, 1):
        return [0, 1]
    decimals = -math.floor(math.log10(predictor.sd or 1))
    values = predictor.typical + round(predictor.sd, decimals) * np.array([-1, 0, 1])
    return list(dict.fromkeys(values.clip(predictor.lowest, predictor.highest).tolist()))
