"""How each predictor moves one case's odds away from those of a typical case."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Vector
from logit_desktop.digits import chance
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import AnyPredictor
from logit_desktop.model.spec import Kind
from logit_desktop.model.terms import Product


@dataclass(frozen=True)
class Push:
    predictor: AnyPredictor
    value: float
    log_odds: float


@dataclass(frozen=True)
class Pushes:
    # What a push up is towards, and what a push down is towards.
    towards: str
    away: str
    summary: str
    # The strongest first. They add up to the whole difference in log odds.
    each: tuple[Push, ...]


def pushes(model: Model, values: Mapping[str, float]) -> Pushes:
    encoder = model.encoder
    # Two cases: the typical one, and this one.
    both = {name: np.array([each.typical, values[name]]) for name, each in encoder.by_name.items()}
    scores = model.score(both)
    answer = int(model.answer(scores)[1])
    ranked = np.argsort(-scores.standing[:, 1], kind="stable").tolist()
    leader = answer if answer < len(model.classes) else ranked[0]
    weights, towards, away = _question(model, leader, [at for at in ranked if at != leader])
    moves = dict.fromkeys(encoder.by_name, 0.0)
    for weight, term in zip(weights[1:].tolist(), encoder.terms, strict=True):
        if isinstance(term, Product):
            # Shapley's split: each factor's change, at the mean of the other's two values.
            left, right = (f.evaluate(encoder.by_name, both) for f in (term.left, term.right))
            moves[term.left.column] += weight * (left[1] - left[0]) * right.mean()
            moves[term.right.column] += weight * (right[1] - right[0]) * left.mean()
        else:
            typical, this = term.evaluate(encoder.by_name, both).tolist()
            moves[term.column] += weight * (this - typical)
    shown = 0 if model.kind is Kind.BINARY else leader
    typical, this = model.deciding_probabilities(scores)[shown].tolist()
    return Pushes(
        towards,
        away,
        f"Why: from {chance(typical)} “{model.events[shown]}” for a typical {model.noun} "
        f"to {chance(this, model.threshold)} for this one",
        tuple(
            Push(encoder.by_name[name], values[name], float(move))
            for name, move in sorted(moves.items(), key=lambda pair: -abs(pair[1]))
        ),
    )


def _question(model: Model, leader: int, others: list[int]) -> tuple[Vector, str, str]:
    """The weights of the log odds that decide this case, and its two sides."""
    classes, weights = model.classes, model.weights
    if model.kind is Kind.BINARY:
        return weights[0], classes[1], classes[0]
    if model.kind is Kind.ORDINAL:
        return weights[0], classes[-1], classes[0]
    if model.kind is Kind.ONE_VS_ALL:
        return weights[leader], classes[leader], "the others"
    weights = np.vstack([np.zeros(weights.shape[1]), weights])
    return weights[leader] - weights[others[0]], classes[leader], classes[others[0]]
